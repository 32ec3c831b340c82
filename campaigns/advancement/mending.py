"""Mending a close-out: changing its attendance and awards, and recording only what differs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from campaigns.advancement.change_previews import (
    ChangePreview,
    preview_awards,
    preview_undos,
)
from campaigns.advancement.close_out import Answers, keep_for_mend
from campaigns.advancement.mend_requests import close_requests, request_mend
from campaigns.advancement.renames import follow_renames
from campaigns.advancement.waiting_awards import give_awards, withdraw_awards
from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import GameSession
from campaigns.characters import ledger
from campaigns.characters.another_gm import needs_another_gm
from campaigns.characters.ledger import CharacterUndoBlocked
from campaigns.characters.models import Character
from campaigns.characters.prepared_entries import SheetChange
from campaigns.players.models import User
from rules.engine.ruleset import EntrySummary
from rules.engine.step import AnyStep


@dataclass(frozen=True)
class Mend:
    """The change that a mend makes to one character's attendance and awards."""

    character: Character
    # None if its attendance stays as it is.
    is_present: bool | None = None
    # The entries to undo: its wrong awards, and any that were built on them.
    undo: Collection[int] = ()
    # The awards that it should have had, if they differ from those that it got.
    steps: Sequence[AnyStep] = ()
    # Whether other awards wait for it in the queue, and are to be withdrawn.
    withdraws: bool = False

    @property
    def changes_anything(self) -> bool:
        return self.is_present is not None or bool(self.undo or self.steps or self.withdraws)


def without_own_undos(mends: Sequence[Mend], gm: User) -> tuple[list[Mend], list[Character]]:
    """Return the mends that this GM may make, and the characters whose awards another GM has to mend."""
    own = [mend.character for mend in mends if mend.undo and needs_another_gm(mend.character, gm.pk)]
    allowed = (Mend(each.character, each.is_present) if each.character in own else each for each in mends)
    return [mend for mend in allowed if mend.changes_anything], own


def preview_mend(mend: Mend) -> ChangePreview:
    """Return what the mend would do. Raise UndoBlocked if a later entry needs the awards as they are."""
    if mend.undo:
        [preview] = preview_undos({mend.character: mend.undo}, instead=mend.steps)
    elif mend.steps:
        [preview] = preview_awards({mend.character: mend.steps})
    else:
        preview = ChangePreview(mend.character, EntrySummary(lines=[], changes=[], price=""), [])
    if mend.withdraws:
        preview.summary["lines"].insert(0, "Withdraw the awards that wait in the queue")
    if mend.is_present is not None:
        preview.summary["lines"].insert(0, "Mark as present" if mend.is_present else "Mark as absent")
    return preview


def blocked_mends(mends: Sequence[Mend]) -> list[CharacterUndoBlocked]:
    """Return a refusal for each mend that a later entry blocks."""
    blocked = []
    for mend in mends:
        try:
            preview_mend(mend)
        except CharacterUndoBlocked as refusal:
            blocked.append(refusal)
    return blocked


def mend_close_out(
    *,
    game_session: GameSession,
    gm: User,
    answers: Answers,
    mends: Sequence[Mend],
    idempotency_key: UUID,
    is_left_out: Mapping[Character, bool] | None = None,
    reason: str = "",
) -> None:
    """Record the mends, all or nothing, and keep the answers for a catch-up or another mend.

    Each mend's character must be as it was loaded for the preview: a sheet that has changed is refused.
    """
    awarded = {mend.character for mend in mends if mend.steps}
    mends, own = without_own_undos(mends, gm)
    changes = {
        mend.character: SheetChange(
            steps=mend.steps, undo=mend.undo, seen=mend.character.version, late_awards_of=game_session
        )
        for mend in mends
        if mend.undo or mend.steps
    }
    prepared = ledger.prepare_all(changes, idempotency_key)
    with transaction.atomic():
        campaign = lock_as_gm(game_session.campaign_id, gm)
        keep_for_mend(game_session, answers, {**(is_left_out or {}), **dict.fromkeys(own, True)})
        game_session.answers = answers.party
        game_session.save(update_fields=["answers"])
        game_session.characters.add(*(mend.character for mend in mends if mend.is_present))
        game_session.characters.remove(*(mend.character for mend in mends if mend.is_present is False))
        replaced = [mend.character for mend in mends if mend.steps or mend.withdraws]
        withdraw_awards(replaced, game_session=game_session, gm=gm, idempotency_key=idempotency_key)
        give_awards(prepared, game_session=game_session, gm=gm, idempotency_key=idempotency_key, story=reason)
        close_requests(is_left_out or {}, game_session=game_session, gm=gm)
        for each in own:
            request_mend(each, game_session=game_session, gm=gm, is_awarded=each in awarded, reason=reason)
        follow_renames(prepared)
        campaign.count_change()
