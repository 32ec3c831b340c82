"""Flagging the characters of a campaign who share a name, so that each is shown with its player."""

from collections import Counter

from campaigns.campaign.models import Campaign
from rules.engine.spelling import match_key


def flag_namesakes(campaign: Campaign) -> None:
    """Update `has_namesake`, under the campaign's lock, after a name or a character's visibility changes.

    A character that the party can see is flagged only for another that it can see, so that no flag gives
    a hidden one away. The hidden one's own flag tells the two apart.
    """
    characters = list(campaign.characters.only("campaign", "name", "status", "is_private", "has_namesake"))
    among_all = Counter(match_key(each.name) for each in characters)
    among_shown = Counter(match_key(each.name) for each in characters if each.is_public)
    for character in characters:
        has_namesake = (among_shown if character.is_public else among_all)[match_key(character.name)] > 1
        if has_namesake != character.has_namesake:
            campaign.characters.filter(pk=character.pk).update(has_namesake=has_namesake)
