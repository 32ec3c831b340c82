"""Importing a character. It waits in the GM's queue with its history, and its rolls are kept."""

from hashlib import sha256
from uuid import UUID, uuid5

from django.db import transaction

from campaigns.advancement.models import KeptRoll
from campaigns.approvals import new_characters, transitions
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import lock_campaign
from campaigns.campaign.models import Campaign
from campaigns.players.models import User
from campaigns.transfer import imported_character


def import_character(
    *,
    campaign: Campaign,
    actor: User,
    data: bytes,
    idempotency_key: UUID,
    name: str = "",
    for_guest: bool = False,
) -> Proposal:
    """Create a character from a file. Even a GM's import is queued, so that they review its house rules."""
    # Before the transaction, so that no one waits for a long history to replay.
    imported = imported_character.read_character(campaign, data, name)
    character = imported.character
    character.player = None if for_guest else actor
    # The same form sent again with another file is a new import, not a repeat.
    character.idempotency_key = uuid5(idempotency_key, sha256(data).hexdigest())

    with transaction.atomic():
        new_characters.require_may_add_character(lock_campaign(campaign.pk), actor, for_guest=for_guest)
        if earlier := Proposal.objects.filter(
            character__campaign=campaign, idempotency_key=character.idempotency_key
        ).first():
            return earlier
        new_characters.require_room_for_character(campaign, character.idempotency_key)
        imported_character.save(imported)
        KeptRoll.objects.bulk_create(
            KeptRoll(character=character, occasion=occasion, entry=entry)
            for occasion, entry in imported.rolls.items()
        )
        proposal = character.proposals.create(
            author=actor, status=Proposal.Status.WAITING, idempotency_key=character.idempotency_key
        )
        transitions.notify_other_side(proposal, actor, "imported it")
    return proposal
