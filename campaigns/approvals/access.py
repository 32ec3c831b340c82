"""Access to a proposal. Those to whom it belongs and the GMs can see it, and anyone else gets a 404."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import with_details
from campaigns.campaign.access import GM_ONLY
from campaigns.campaign.models import Seat
from campaigns.characters.access import CharacterAccess, character_for
from campaigns.characters.models import Character, is_played_by
from campaigns.players.models import User


def proposal_for(user: User, proposal_id: int, *, gm: bool = False) -> tuple[Proposal, CharacterAccess]:
    proposal = get_object_or_404(
        with_details(Proposal.objects.exclude(status=Proposal.Status.DRAFT)), pk=proposal_id
    )
    access = character_for(user, proposal.character_id)
    proposal.character = access.character
    if not (access.is_gm or (access.can_change and proposal.belongs_to(user))):
        raise Http404
    if gm and not access.is_gm:
        raise PermissionDenied(GM_ONLY)
    return proposal, access


def visible_proposals(seat: Seat) -> QuerySet[Proposal]:
    """Return the campaign's proposals that `proposal_for` would show to this seat."""
    sent = Proposal.objects.filter(character__campaign=seat.campaign_id).exclude(status=Proposal.Status.DRAFT)
    if seat.is_gm:
        return sent
    played = Character.objects.filter(is_played_by(seat.user_id), campaign=seat.campaign_id)
    return sent.filter(Q(author=seat.user_id) | ~Q(character__shared_as=""), character__in=played)
