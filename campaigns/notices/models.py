"""Notices, campaigns' webhooks, and the outbox's messages."""

from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.campaign.models import Campaign, Seat
from campaigns.common.json_field import OrderedJSONField

MAX_WEBHOOK_URL = 500


class Notice(models.Model):
    # A notice belongs to a seat, so that someone who leaves a campaign loses its notices too.
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="notices")
    # The only user whom the text may name, so that deleting their account removes their name.
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    text = models.TextField()
    # What the actor wrote with it, such as a comment or a reason.
    quote = models.TextField(blank=True)
    url = models.CharField(max_length=200)
    is_read = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["seat"], condition=models.Q(is_read=False), name="unread_notices")]

    def __str__(self) -> str:
        return self.text


class Webhook(models.Model):
    """A campaign's Discord channel."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    # A secret: whoever has it can post to the channel.
    url = models.CharField(max_length=MAX_WEBHOOK_URL)
    posts_rolls = models.BooleanField(default=False)
    # Discord answered 401 or 404, after which it asks clients to stop sending.
    is_gone = models.BooleanField(default=False)
    # The end of Discord's rate limit.
    paused_until = models.DateTimeField(default=timezone.now)
    delivered_at = models.DateTimeField(null=True, blank=True)
    failure = models.TextField(blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        """Return the host and the end of the secret path. A short path is hidden completely."""
        parts = urlsplit(self.url)
        return f"{parts.netloc}/…{parts.path[-4:] if len(parts.path) > 40 else ''}"

    @property
    def is_paused(self) -> bool:
        return self.paused_until > timezone.now()

    @property
    def is_failing(self) -> bool:
        return self.failed_at is not None and (
            self.delivered_at is None or self.delivered_at < self.failed_at
        )


class Message(models.Model):
    """An outbox row: a notice or a reset link to email, or a post for a webhook. Once sent, it is deleted."""

    notice = models.ForeignKey(Notice, models.CASCADE, null=True, blank=True, related_name="+")
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, blank=True, related_name="messages")
    # The link is made when it is sent, so the database never holds one. `url` is the site's address for it.
    password_reset_for = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    # A webhook post, as plain text: whom or what it is about, what happened, why, and the page that shows it.
    subjects = OrderedJSONField(default=list)
    text = models.TextField(blank=True)
    story = models.TextField(blank=True)
    url = models.CharField(max_length=200, blank=True)
    # The key of the form that caused the post, used to merge identical posts.
    idempotency_key = models.UUIDField(null=True, blank=True)
    is_test = models.BooleanField(default=False)
    # A webhook's rolls wait behind its news, and go out several to a post.
    is_roll = models.BooleanField(default=False)
    # Why the last attempt failed.
    failure = models.TextField(blank=True)
    # Incremented by each claim, so a worker can also use it to check that it still holds the claim.
    attempts = models.PositiveIntegerField(default=0)
    claimed_until = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(notice__isnull=False, webhook=None, password_reset_for=None)
                | models.Q(notice=None, webhook__isnull=False, password_reset_for=None)
                | models.Q(notice=None, webhook=None, password_reset_for__isnull=False),
                name="one_receiver_a_message",
            )
        ]

    def __str__(self) -> str:
        receiver = f"webhook {self.webhook_id}" if self.webhook_id else "the mail server"
        return f"message {self.pk} to {receiver}"
