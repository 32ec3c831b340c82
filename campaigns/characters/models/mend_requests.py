from django.db import models

from campaigns.campaign.models import Campaign
from campaigns.characters.models.history import Entry


class MendRequest(models.Model):
    """A close-out's entry that its character's player, a GM, needs another GM to mend."""

    # The entry's, so that a campaign's page finds its requests by an index.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="mend_request")
    # False if the character should have had no awards, as when it turned out to be absent.
    is_awarded = models.BooleanField()

    def __str__(self) -> str:
        return f"Request to mend {self.entry}"
