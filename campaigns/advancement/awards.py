"""Recording a GM's awards and corrections, for one character or a whole party."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import transaction

from campaigns.advancement.change_previews import Awards, ChangePreview
from campaigns.advancement.renames import follow_renames
from campaigns.campaign.access import lock_as_gm
from campaigns.characters import ledger
from campaigns.characters.another_gm import require_not_own
from campaigns.characters.models import Character, Entry
from campaigns.characters.prepared_entries import SheetChange
from campaigns.common.stale_forms import require_unchanged
from campaigns.library.write_ins import WriteIn
from campaigns.players.models import User
from rules.engine.known_names import KnownNames
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet, AnyStep, Correct


def award(
    *,
    awards: Awards,
    gm: User,
    idempotency_key: UUID,
    story: str = "",
    seen: str | None = None,
    write_ins: Sequence[WriteIn] = (),
) -> list[Entry]:
    """Give each character an entry, all or nothing. Waiting proposals never block an award."""
    changes = {character: SheetChange(steps=steps, seen=seen) for character, steps in awards.items()}
    prepared = ledger.prepare_all(changes, idempotency_key)
    with transaction.atomic():
        for campaign_id in {character.campaign_id for character in awards}:
            lock_as_gm(campaign_id, gm)
        for character in awards:
            require_not_own(character, gm)
        entries = ledger.append(
            prepared, author=gm, idempotency_key=idempotency_key, story=story, write_ins=write_ins
        )
        follow_renames(prepared)
    return entries


def same_for_each(characters: Iterable[Character], step: AnyStep) -> Awards:
    """Return the step for each character, with its names spelled as that character's sheet has them."""
    return {
        each: [KnownNames(each.ruleset_with_library, for_gm=True).respell_step(step, each.sheet)]
        for each in characters
    }


def needs_confirming(step: AnyStep, previews: Iterable[ChangePreview]) -> bool:
    """Return whether the GM must confirm this award, because it would break a waiting proposal.

    A one-tap step never needs it: it sets a temporary state, such as a hold for a roll.
    """
    return not step.one_tap and any(preview.broken_proposals for preview in previews)


def correction_for(character: Character, base: AnySheet, corrected: AnySheet) -> Awards:
    require_unchanged(base, character.sheet, ledger.STALE_SHEET)
    if corrected == base:
        raise Refusal("Nothing differs from the present sheet.")
    return {character: [Correct.between(base, corrected)]}
