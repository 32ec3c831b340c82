"""Claims. A GM who claims a proposal is the only one to decide it, until they release it or lose it."""

from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import require_gm
from campaigns.campaign.models import Campaign, Role
from campaigns.characters import ledger
from campaigns.characters.another_gm import needs_another_gm, require_not_own
from campaigns.common.stale_forms import Stale
from campaigns.notices.operations import notify
from campaigns.players.models import User
from rules.engine.refusals import Refusal


@transaction.atomic
def claim(*, proposal: Proposal, gm: User, taken_from: int | None = None) -> None:
    """Claim the proposal. To take it over, name in `taken_from` the id of the seat that has it."""
    proposal = transitions.lock_proposal(proposal)
    campaign = proposal.character.campaign
    require_gm(gm, campaign.pk)
    require_not_own(proposal.character, gm)
    transitions.require_status(proposal, *Proposal.UNDECIDED)
    if not campaign.has_several_gms:
        raise Refusal("You run this campaign alone, so its proposals are all yours.")
    if proposal.claimant_id != taken_from:
        _require_no_other_claim(proposal, gm)
    text = f"{gm} took over {proposal.subject} from you."
    notify(campaign.seats.filter(claims=proposal), actor=gm, text=text, url=proposal.get_absolute_url())
    proposal.claimant = campaign.seats.get(user=gm)
    proposal.save(update_fields=["claimant"])
    campaign.count_change()


@transaction.atomic
def release(*, proposal: Proposal, gm: User) -> None:
    """Give up a claim, and tell the other GMs, who may have missed what happened while it was claimed."""
    proposal = transitions.lock_proposal(proposal)
    campaign = proposal.character.campaign
    require_gm(gm, campaign.pk)
    if proposal.claimant is None:
        return
    if proposal.is_claimed_by_other_than(gm):
        raise Stale(f"{proposal.claimant.user} has taken this proposal over, so it isn't yours to release.")
    proposal.claimant = None
    proposal.save(update_fields=["claimant"])
    text = f"{gm} released {proposal.subject}."
    notify(campaign.seats.filter(role=Role.GM), actor=gm, text=text, url=proposal.get_absolute_url())
    campaign.count_change()


def require_may_decide(proposal: Proposal, gm: User) -> None:
    """Refuse unless this person may approve, reject, return or counter the locked proposal."""
    ledger.check_approver(gm, proposal.character, proposal.author)
    _require_no_other_claim(proposal, gm)


def _require_no_other_claim(proposal: Proposal, gm: User) -> None:
    if proposal.claimant and proposal.is_claimed_by_other_than(gm):
        raise Stale(f"{proposal.claimant.user} has claimed this proposal. To decide it, take it over first.")


def end_lapsed_claims(campaign: Campaign) -> None:
    """End the claims of those who can no longer decide, and a lone GM's. Lock the campaign first."""
    claimed = Proposal.objects.filter(claimant__campaign=campaign)
    for proposal in claimed.select_related("claimant", "character__campaign"):
        seat = proposal.claimant
        is_gm = seat is not None and seat.is_gm and not needs_another_gm(proposal.character, seat.user_id)
        if not (is_gm and proposal.character.campaign.has_several_gms):
            proposal.claimant = None
            proposal.save(update_fields=["claimant"])
