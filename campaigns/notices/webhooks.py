"""Connecting, testing and disconnecting a campaign's Discord channel."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign
from campaigns.notices import outbox
from campaigns.notices.hosts import check_webhook_url
from campaigns.notices.models import Webhook
from campaigns.players.models import User
from rules.engine.refusals import Refusal


@transaction.atomic
def connect(*, campaign: Campaign, gm: User, url: str) -> None:
    """Save the webhook URL. Messages queued for an earlier URL go to the new one."""
    campaign = lock_as_gm(campaign.pk, gm)
    check_webhook_url(url, settings.WEBHOOK_HOSTS)
    # A pause belongs to the URL that Discord paused.
    Webhook.objects.filter(campaign=campaign).exclude(url=url).update(paused_until=timezone.now())
    reset = {"is_gone": False, "delivered_at": None, "failure": "", "failed_at": None}
    webhook, _ = Webhook.objects.update_or_create(campaign=campaign, defaults={"url": url, **reset})
    outbox.retry_now(webhook.messages.all())
    campaign.count_change()


@transaction.atomic
def send_test(*, campaign: Campaign, gm: User) -> None:
    """Queue a test message, and retry the messages ahead of it now."""
    campaign = lock_as_gm(campaign.pk, gm)
    webhook = Webhook.objects.filter(campaign=campaign, is_gone=False).first()
    if webhook is None:
        raise Refusal("Save a webhook's URL first.")
    webhook.messages.get_or_create(
        is_test=True,
        defaults={
            "subjects": [campaign.name],
            "text": "This is a test from Levelbook. The party's news will appear here.",
            "url": campaign.get_absolute_url(),
        },
    )
    outbox.retry_now(webhook.messages.all())
    campaign.count_change()


@transaction.atomic
def set_posts_rolls(*, campaign: Campaign, gm: User, posts_rolls: bool) -> None:
    campaign = lock_as_gm(campaign.pk, gm)
    Webhook.objects.filter(campaign=campaign).update(posts_rolls=posts_rolls)
    campaign.count_change()


@transaction.atomic
def disconnect(*, campaign: Campaign, gm: User) -> None:
    """Delete the webhook and its queued messages."""
    campaign = lock_as_gm(campaign.pk, gm)
    Webhook.objects.filter(campaign=campaign).delete()
    campaign.count_change()
