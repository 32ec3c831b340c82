"""Importing a character. It waits in the GM's queue with its history, and its rolls are kept."""

from functools import partial
from hashlib import sha256
from uuid import UUID, uuid5

from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.approvals import new_characters, transitions
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import lock_campaign
from campaigns.campaign.models import Campaign, HouseRulesVersion
from campaigns.characters.models import Entry, KeptRoll, LogLine, Portrait
from campaigns.characters.namesakes import label_namesakes
from campaigns.characters.refitting import refit_sheets
from campaigns.common.child_process import run_in_child_process
from campaigns.common.prepared_rows import PreparedRows
from campaigns.play.models import GearItem
from campaigns.players.models import User
from campaigns.transfer.imported_character import ImportedCharacter, read_character, require_same_game


def import_character(
    *,
    campaign: Campaign,
    actor: User,
    data: bytes,
    idempotency_key: UUID,
    name: str = "",
    for_guest: bool = False,
    from_any_game: bool = False,
) -> Proposal:
    """Create a character from a file. Even a GM's import is queued, so that they review its house rules."""
    call = partial(_import, campaign.pk, actor.pk, data, idempotency_key, name, for_guest, from_any_game)
    return Proposal.objects.get(pk=run_in_child_process(call))


def _import(
    campaign_id: int,
    actor_id: int,
    data: bytes,
    idempotency_key: UUID,
    name: str,
    for_guest: bool,
    from_any_game: bool,
) -> int:
    """Do the slow work, then save its result under the lock. Return the proposal's id."""
    campaign, actor = get_object_or_404(Campaign, pk=campaign_id), get_object_or_404(User, pk=actor_id)
    imported = read_character(campaign, data, name)
    if not from_any_game:
        require_same_game(imported)
    character = imported.character
    character.player = None if for_guest or character.is_shared else actor
    # The same form sent again with another file is a new import, not a repeat.
    character.idempotency_key = uuid5(idempotency_key, sha256(data).hexdigest())
    entry_rows = PreparedRows(Entry, imported.entries, later=["character", "house_rules"])

    with transaction.atomic():
        locked = lock_campaign(campaign.pk)
        new_characters.require_may_add_character(locked, actor, for_guest=for_guest)
        if earlier := Proposal.objects.filter(
            character__campaign=campaign, idempotency_key=character.idempotency_key
        ).first():
            return earlier.pk
        new_characters.require_room_for_character(campaign, character.idempotency_key)
        new_characters.require_kind(locked, character.shared_as)
        _save(imported, entry_rows)
        label_namesakes(campaign, [character])
        if imported.portrait:
            Portrait.store(character, imported.portrait)
        if locked.house_rules_number != campaign.house_rules_number:
            refit_sheets(locked)
        proposal = character.proposals.create(
            author=actor, status=Proposal.Status.WAITING, idempotency_key=character.idempotency_key
        )
        transitions.notify_other_side(proposal, actor, "imported it")
    return proposal.pk


def _save(imported: ImportedCharacter, entry_rows: PreparedRows) -> None:
    character, entries = imported.character, imported.entries
    character.save()
    GearItem.objects.bulk_create(imported.gear)
    LogLine.objects.bulk_create(imported.log_lines)
    if imported.goal:
        imported.goal.save()
    HouseRulesVersion.objects.bulk_create(imported.house_rules)
    entry_rows.insert((character.pk, entry.house_rules.pk) for entry in entries)
    ids = dict(character.entries.values_list("number", "pk"))
    undone = [
        Entry(pk=ids[number], undone_by_id=ids[each.number]) for each in entries for number in each.undo
    ]
    Entry.objects.bulk_update(undone, ["undone_by"], batch_size=200)
    KeptRoll.objects.bulk_create(
        KeptRoll(character=character, occasion=occasion, entry_id=ids[entry.number])
        for occasion, entry in imported.rolls.items()
    )
