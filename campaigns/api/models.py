"""Personal tokens, and an index of the people and characters that each saved API answer names."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.common.models import Receipt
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


class Mention(models.Model):
    """A character, a campaign or a person that the answer on a receipt names. See `idempotency.py`."""

    # With a cascade, Django would delete a form's receipt in two queries, and a change could come between.
    receipt = models.ForeignKey(Receipt, models.DO_NOTHING, related_name="mentions")
    # `delete_receipts` must run first, since the answer describes the character or the campaign.
    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Mention of {self.character or self.campaign or self.user}"
