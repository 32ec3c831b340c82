"""Reading a character's wishes, which are its goal in a game that has no planner."""

from typing import cast

from django.core.cache import caches

from campaigns.characters.models import Character
from campaigns.common.fingerprints import fingerprint
from rules.engine.draft import AnyDraft, Draft
from rules.engine.wishes import Wish, WishStatus, read_wishes


def wishes_of(character: Character) -> list[Wish]:
    has_wishes = character.system.extras.wishing and hasattr(character, "goal")
    return read_wishes(character.goal.json) if has_wishes else []


def wish_statuses(character: Character, draft: AnyDraft) -> list[WishStatus]:
    """Return how each wish stands for the character's player, whoever's empty draft this is.

    It is cached, as a route is: a sheet is shown more often than it changes.
    """
    if not (wishes := wishes_of(character)):
        return []
    waiting, campaign = draft.holds.applicable, character.campaign

    def work_out() -> list[WishStatus]:
        as_player = Draft(draft.ruleset, character.sheet, waiting=waiting)
        return [character.system.require_wishing().status(as_player, wish) for wish in wishes]

    steps = [[step.to_json() for step in each] for each in waiting.values()]
    key = fingerprint(
        [character.cache_key, campaign.gates, campaign.library_version, steps, character.goal.json]
    )
    return cast(list[WishStatus], caches["large_values"].get_or_set(key, work_out))
