"""Reading a character's wishes, which are its goal in a game that has no planner."""

from collections.abc import Sequence
from typing import cast

from django.core.cache import caches

from campaigns.approvals.models import Proposal
from campaigns.characters.models import Character
from campaigns.common.fingerprints import fingerprint
from rules.engine.draft import AnyDraft, Draft
from rules.engine.wishes import Wish, WishStatus, read_wishes


def wishes_of(character: Character) -> list[Wish]:
    has_wishes = character.system.extras.wishing and hasattr(character, "goal")
    return read_wishes(character.goal.json) if has_wishes else []


def wish_statuses(character: Character, draft: AnyDraft, proposals: Sequence[Proposal]) -> list[WishStatus]:
    """Return how each wish stands for the character's player, whoever's empty draft this is.

    It is cached, as a route is: a sheet is shown more often than it changes.
    """
    if not (wishes := wishes_of(character)):
        return []
    waiting, campaign = draft.holds.applicable, character.campaign

    def work_out() -> list[WishStatus]:
        as_player = Draft(draft.ruleset, character.sheet, waiting=waiting)
        return [wish_status(character, as_player, wish, proposals) for wish in wishes]

    sent = [(each.status, each.steps_json) for each in proposals if not each.is_draft]
    key = fingerprint(
        [character.cache_key, campaign.gates, campaign.library_version, sent, character.goal.json]
    )
    return cast(list[WishStatus], caches["large_values"].get_or_set(key, work_out))


def wish_status(
    character: Character, draft: AnyDraft, wish: Wish, proposals: Sequence[Proposal]
) -> WishStatus:
    """Return how a wish stands. It isn't offered while a returned or stuck proposal asks for it."""
    wishing, holds = character.system.require_wishing(), draft.holds
    status, sheet = wishing.status(draft, wish), holds.sheet_if_approved
    stalled = (each for each in proposals if not each.is_draft and each.pk not in holds.applicable)
    asked = Draft(draft.ruleset, sheet, [step for each in stalled for step in each.steps], by_gm=True).sheet
    lack = wishing.lacking(sheet, draft.house, wish)
    if lack is None or lack == wishing.lacking(asked, draft.house, wish):
        return status
    text = f"An open proposal already asks for {lack.name}. Answer or withdraw that first."
    return WishStatus(wish, status.title, text)
