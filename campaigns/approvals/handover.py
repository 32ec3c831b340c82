"""Handing a character to another player."""

from django.db import transaction

from campaigns.approvals import moves
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import require_gm, role_of
from campaigns.characters.access import lock
from campaigns.characters.ledger import require_active
from campaigns.characters.models import Character
from campaigns.notices.operations import tell_player
from campaigns.players.models import User
from rules.engine.refusals import Refusal

Status = Proposal.Status


@transaction.atomic
def hand_over(*, character: Character, gm: User, player: User | None) -> None:
    """The former player could no longer answer for their open proposals, so those are withdrawn."""
    character = lock(character.pk)
    require_gm(gm, character.campaign_id)
    require_active(character)
    if player == character.player:
        return
    if player and not role_of(player, character.campaign_id):
        raise Refusal(f"{player} has no seat in this campaign.")
    for proposal in character.proposals.filter(status__in=Proposal.UNDECIDED):
        moves.move(proposal, Status.WITHDRAWN, gm, "withdrew it", f"{character} has a new player.")
    character.proposals.filter(status=Status.DRAFT, author=character.player).delete()
    moves.forget_notices(character)
    for person, whom, url in (
        (character.player, "another player" if player else "a guest", character.url_in_party),
        (player, "you", character.get_absolute_url()),
    ):
        if person:
            text = f"{gm} handed {character} to {whom}."
            tell_player(campaign_id=character.campaign_id, player_id=person.pk, actor=gm, text=text, url=url)
    character.player = player
    character.save(update_fields=["player"])
    character.campaign.touch()
