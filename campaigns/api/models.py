"""Personal tokens, and the saved responses for repeated requests."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.campaign.models import Campaign
from rules.engine.names import MAX_NAME


class Token(models.Model):
    """A token that lets a script act as its owner. Revoking one deletes it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_NAME)
    # The secret itself is never stored.
    digest = models.CharField(max_length=64, unique=True)
    can_write = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_a_name")]

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """The response to a successful request that had an Idempotency-Key."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    idempotency_key = models.CharField(max_length=255, db_column="key")
    # So that deleting a campaign deletes its receipts.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    request_digest = models.CharField(max_length=64)
    # As text, because a database may reorder JSON.
    answer = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "idempotency_key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return f"Receipt for {self.idempotency_key}"
