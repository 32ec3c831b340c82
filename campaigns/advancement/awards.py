"""Recording a GM's awards and corrections, for one character or a whole party."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import transaction

from campaigns.advancement.change_previews import Awards, ChangePreview, prefix_refusals
from campaigns.advancement.renames import follow_renames
from campaigns.campaign.access import require_gm
from campaigns.campaign.models import GameSession
from campaigns.characters import ledger
from campaigns.characters.models import Character, Entry
from campaigns.characters.renames import renames_among
from campaigns.library.loading import ruleset_with_library
from campaigns.library.write_ins import WriteIn
from campaigns.players.models import User
from rules.engine.known_names import KnownNames
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet, AnyStep, Correct


@transaction.atomic
def award(
    *,
    awards: Awards,
    gm: User,
    idempotency_key: UUID,
    story: str = "",
    seen: str | None = None,
    close_out_of: GameSession | None = None,
    write_ins: Sequence[WriteIn] = (),
) -> list[Entry]:
    """Give each character an entry, all or nothing. Waiting proposals never block an award."""
    entries = []
    for character, steps in awards.items():
        require_gm(gm, character.campaign_id)
        with prefix_refusals(character):
            entry = ledger.append(
                character=character,
                author=gm,
                steps=steps,
                story=story,
                idempotency_key=idempotency_key,
                seen=seen,
                close_out_of=close_out_of,
                write_ins=write_ins,
            )
        follow_renames(character, renames_among(steps))
        entries.append(entry)
    return entries


def same_for_each(characters: Iterable[Character], step: AnyStep) -> Awards:
    """Return the step for each character, with its names spelled as that character's sheet has them."""
    return {
        each: [KnownNames(ruleset_with_library(each.campaign), for_gm=True).respell_step(step, each.sheet)]
        for each in characters
    }


def is_recorded(characters: Iterable[Character], idempotency_key: UUID) -> bool:
    return Entry.objects.filter(character__in=list(characters), idempotency_key=idempotency_key).exists()


def needs_confirming(step: AnyStep, previews: Iterable[ChangePreview]) -> bool:
    """Return whether the GM must confirm this award, because it would break a waiting proposal.

    A one-tap step never needs it: it sets a temporary state, such as a hold for a roll.
    """
    return not step.one_tap and any(preview.broken_proposals for preview in previews)


def correction_for(character: Character, base: AnySheet, corrected: AnySheet) -> Awards:
    if base != character.sheet:
        raise ledger.StaleSheet
    if corrected == base:
        raise Refusal("Nothing differs from the present sheet.")
    return {character: [Correct.between(base, corrected)]}
