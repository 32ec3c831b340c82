"""The getting-started checklist that leads a new campaign's GM to the first award."""

from collections.abc import Sequence
from enum import IntEnum

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character


class FirstStep(IntEnum):
    INVITE = 1
    ACCEPT = 2
    AWARD = 3


def next_first_step(campaign: Campaign, characters: Sequence[Character]) -> FirstStep | None:
    """Return what the GM should do next, or None once play has begun."""
    if campaign.closed_out_count or any(each.entry_count > 1 and not each.is_imported for each in characters):
        return None
    if any(each.is_new for each in characters):
        return FirstStep.ACCEPT
    return FirstStep.AWARD if characters else FirstStep.INVITE
