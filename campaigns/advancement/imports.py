"""Importing a character: it waits in the queue with its history, and its dice stay rolled."""

from hashlib import sha256
from uuid import UUID, uuid5

from django.db import transaction

from campaigns.advancement.models import KeptRoll
from campaigns.approvals import moves, newcomers
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import lock_campaign
from campaigns.campaign.models import Campaign
from campaigns.characters import importing
from campaigns.players.models import User


def import_character(
    *, campaign: Campaign, actor: User, data: bytes, key: UUID, name: str = "", for_guest: bool = False
) -> Proposal:
    """Make a new character from a file's bytes. Even a GM's waits, so that they see its house rules first."""
    # Before the transaction, so that no one waits for a long history to replay.
    newcomer = importing.read_newcomer(campaign, data, name)
    character = newcomer.character
    character.player = None if for_guest else actor
    # The same form sent again with another file is no double tap.
    character.key = uuid5(key, sha256(data).hexdigest())

    with transaction.atomic():
        newcomers.require_maker(lock_campaign(campaign.pk), actor, for_guest=for_guest)
        if earlier := Proposal.objects.filter(character__campaign=campaign, key=character.key).first():
            return earlier
        newcomers.require_room(campaign, character.key)
        importing.save(newcomer)
        KeptRoll.objects.bulk_create(
            KeptRoll(character=character, occasion=occasion, entry=entry)
            for occasion, entry in newcomer.rolls.items()
        )
        proposal = character.proposals.create(author=actor, status=Proposal.Status.WAITING, key=character.key)
        moves.announce(proposal, actor, "imported it")
    return proposal
