"""Undoing entries: a player's own latest one, any that a GM chooses, or a whole close-out."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from uuid import UUID

from django.db import transaction

from campaigns.advancement.change_previews import Undos, prefix_refusals, preview_undos
from campaigns.advancement.close_out import active_awards
from campaigns.advancement.models import KeptRoll
from campaigns.advancement.renames import follow_renames
from campaigns.campaign.models import GameSession
from campaigns.characters import ledger
from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character, Entry
from campaigns.characters.renames import renames_undone
from campaigns.players.models import User
from rules.engine.holds import HeldByProposal
from rules.engine.step import AnyStep


@transaction.atomic
def undo(
    *, undos: Undos, author: User, idempotency_key: UUID, reason: str = "", fresh_roll: bool = False
) -> list[Entry]:
    """Undo the entries, all or nothing. Undone dice are reused, unless a GM grants a `fresh_roll`."""
    entries = []
    for character, numbers in undos.items():
        access = lock_to_change(character, author)
        if earlier := character.entry_for_key(idempotency_key):
            entries.append(earlier)
            continue
        if not access.is_gm:
            for proposal, _ in preview_undos({access.character: numbers})[0].broken_proposals:
                raise HeldByProposal(proposal.pk)
        entries.append(
            record_undo(
                character=character,
                author=author,
                numbers=numbers,
                reason=reason,
                idempotency_key=idempotency_key,
            )
        )
        if fresh_roll and access.is_gm:
            KeptRoll.objects.filter(character=character, entry__number__in=numbers).delete()
    return entries


def record_undo(
    *,
    character: Character,
    author: User,
    numbers: Collection[int],
    reason: str,
    idempotency_key: UUID,
    instead: Sequence[AnyStep] = (),
    seen: str | None = None,
    close_out_of: GameSession | None = None,
) -> Entry:
    """Append one character's undo, and take back its renames outside the ledger. Call it in a transaction."""
    with prefix_refusals(character):
        entry = ledger.append(
            character=character,
            author=author,
            undo=numbers,
            steps=instead,
            story=reason,
            idempotency_key=idempotency_key,
            seen=seen,
            close_out_of=close_out_of,
        )
    undone = character.entries.filter(number__in=numbers).order_by("number")
    follow_renames(character, renames_undone(character, undone, numbers))
    return entry


def close_out_entries(game_session: GameSession) -> Undos:
    numbers: dict[Character, list[int]] = defaultdict(list)
    for entry in (
        active_awards(game_session).select_related("character__campaign", "character__player").order_by("pk")
    ):
        numbers[entry.character].append(entry.number)
    return dict(numbers)
