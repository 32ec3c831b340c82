"""Access to a proposal. Its author and the GMs can see it, and anyone else gets a 404."""

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import with_details
from campaigns.campaign.access import GM_ONLY
from campaigns.characters.access import CharacterAccess, character_for
from campaigns.players.models import User


def proposal_for(user: User, proposal_id: int, *, gm: bool = False) -> tuple[Proposal, CharacterAccess]:
    proposal = get_object_or_404(
        with_details(Proposal.objects.exclude(status=Proposal.Status.DRAFT)), pk=proposal_id
    )
    access = character_for(user, proposal.character_id)
    if not (access.is_gm or (access.can_change and proposal.author_id == user.pk)):
        raise Http404
    if gm and not access.is_gm:
        raise PermissionDenied(GM_ONLY)
    proposal.character = access.character
    return proposal, access
