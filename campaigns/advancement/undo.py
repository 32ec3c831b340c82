"""Undoing entries: a player's own latest one, any that a GM chooses, or a whole close-out."""

from collections import defaultdict
from collections.abc import Mapping
from uuid import UUID

from django.db import transaction

from campaigns.advancement.change_previews import Undos, preview_undos
from campaigns.advancement.close_out import active_awards
from campaigns.advancement.renames import follow_renames
from campaigns.campaign.models import GameSession
from campaigns.characters import ledger
from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character, Entry, KeptRoll
from campaigns.characters.prepared_entries import SheetChange
from campaigns.players.models import User
from rules.engine.holds import HeldByProposal


def undo(
    *,
    undos: Undos,
    author: User,
    idempotency_key: UUID,
    reason: str = "",
    fresh_roll: bool = False,
    seen: Mapping[Character, str] | None = None,
) -> list[Entry]:
    """Undo the entries, all or nothing. Undone dice are reused, unless a GM grants a `fresh_roll`.

    `seen` has each character's version that was previewed.
    """
    changes = {
        each: SheetChange(undo=numbers, seen=(seen or {}).get(each)) for each, numbers in undos.items()
    }
    prepared = ledger.prepare_all(changes, idempotency_key)
    with transaction.atomic():
        _require_nothing_held(undos, author, idempotency_key)
        entries = ledger.append(prepared, author=author, idempotency_key=idempotency_key, story=reason)
        follow_renames(prepared)
        if fresh_roll:
            KeptRoll.objects.filter(entry__undone_by__in=[each for each in entries if each.by_gm]).delete()
    return entries


def _require_nothing_held(undos: Undos, author: User, idempotency_key: UUID) -> None:
    """Refuse a player's undo that would break a waiting proposal. A GM's may."""
    for character, numbers in undos.items():
        access = lock_to_change(character, author)
        if access.is_gm and not access.character.campaign.own_characters_need_another_gm:
            return
        if not access.acts_as_gm and not Entry.for_key(character, idempotency_key):
            for proposal, _ in preview_undos({access.character: numbers})[0].broken_proposals:
                raise HeldByProposal(proposal.pk)


def close_out_entries(game_session: GameSession) -> Undos:
    numbers: dict[Character, list[int]] = defaultdict(list)
    for entry in active_awards(game_session).select_related("character__player").order_by("pk"):
        entry.character.campaign = game_session.campaign
        numbers[entry.character].append(entry.number)
    return dict(numbers)
