"""Telling apart the characters of a campaign who share a name. `Character.__str__` shows the result.

Each is shown with its player, as "Vesna (pat)". That player's second Vesna is "Vesna (pat, 2)".
What the party can see is labelled as if nothing were hidden, so that no label gives a hidden character away.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import count

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from rules.engine.spelling import match_key

LABEL_FIELDS = ("has_namesake", "namesake_number")


def label_namesakes(campaign: Campaign, changed: Collection[Character] = ()) -> None:
    """Update the labels, under the campaign's lock, after a character comes, goes or changes.

    Those whose name, player or visibility has `changed` are numbered afresh, and the objects are updated.
    """
    needed = "campaign", "name", "player", "shared_as", "status", "is_private", *LABEL_FIELDS
    characters = list(campaign.characters.only(*needed).order_by("pk"))
    among_all = Counter(match_key(each.name) for each in characters)
    among_shown = Counter(match_key(each.name) for each in characters if each.is_public)
    with_one_player = defaultdict(list)
    for each in characters:
        with_one_player[match_key(each.name), each.shared_as, each.player_id].append(each)
    for (key, *_), twins in with_one_player.items():
        for character, number in _numbered(twins, changed).items():
            has_namesake = (among_shown if character.is_public else among_all)[key] > 1
            if (has_namesake, number) != (character.has_namesake, character.namesake_number):
                character.has_namesake, character.namesake_number = has_namesake, number
                character.save(update_fields=LABEL_FIELDS)
    for each in changed:
        each.refresh_from_db(fields=LABEL_FIELDS)


def _numbered(twins: Sequence[Character], changed: Collection[Character]) -> dict[Character, int]:
    """Return the numbers of one player's namesakes. Each keeps its own if it can. Hidden ones go last."""
    numbers: dict[Character, int] = {}
    for is_public in (True, False):
        choosing = [each for each in twins if each.is_public == is_public]
        for each in choosing:
            if each not in changed and each.namesake_number not in numbers.values():
                numbers[each] = each.namesake_number
        taken = set(numbers.values())
        free = (number for number in count(1) if number not in taken)
        numbers |= {each: next(free) for each in choosing if each not in numbers}
    return numbers
