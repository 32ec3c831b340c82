"""The GM's queue, and reading, approving and rejecting a proposal."""

from django.http import HttpResponse
from ninja import Router

from campaigns.api import answers, bodies, presenting
from campaigns.api.access import ANY_TOKEN
from campaigns.api.idempotency import OptionalKey, answer_once
from campaigns.approvals import decisions
from campaigns.approvals.access import proposal_for
from campaigns.approvals.queue import queue_of
from campaigns.players.requests import Request

router = Router(tags=["Proposals"])

PROPOSAL = "/proposals/{id:proposal_id}"


@router.get("/queue", response=answers.Queue, auth=ANY_TOKEN, summary="Read your queue")
def get_queue(request: Request) -> answers.Queue:
    """List the waiting proposals of all the campaigns where you are a GM."""
    waiting = queue_of(request.user).select_related("author", "character__player", "claimant__user")
    waiting = waiting.prefetch_related("character__campaign")
    return answers.Queue(proposals=[presenting.proposal(each, for_gm=True) for each in waiting])


@router.get(PROPOSAL, response=answers.Proposal, auth=ANY_TOKEN, summary="Read a proposal")
def get_proposal(request: Request, proposal_id: int) -> answers.Proposal:
    """Return a proposal. Only its author, or a shared sheet's players, and the GMs can read it."""
    proposal, access = proposal_for(request.user, proposal_id)
    return presenting.proposal(proposal, for_gm=access.is_gm)


@router.post(f"{PROPOSAL}/approve", response=answers.Proposal, summary="Approve a proposal")
def approve(
    request: Request, proposal_id: int, body: bodies.Approval, idempotency_key: OptionalKey = None
) -> HttpResponse:
    """Approve it, as a GM. Check `status`: one whose price has risen is `returned` to its author instead."""
    proposal, _ = proposal_for(request.user, proposal_id, gm=True)

    def decide() -> answers.Proposal:
        decided = decisions.approve(proposal=proposal, gm=request.user, **body.model_dump())
        decided.character.reload()
        return presenting.proposal(decided, for_gm=True)

    return answer_once(request, idempotency_key, body, decide)


@router.post(f"{PROPOSAL}/reject", response=answers.Proposal, summary="Reject a proposal")
def reject(
    request: Request, proposal_id: int, body: bodies.Rejection, idempotency_key: OptionalKey = None
) -> HttpResponse:
    """Reject it, as a GM. This costs its author nothing."""
    proposal, _ = proposal_for(request.user, proposal_id, gm=True)

    def decide() -> answers.Proposal:
        decided = decisions.reject(proposal=proposal, gm=request.user, **body.model_dump())
        return presenting.proposal(decided, for_gm=True)

    return answer_once(request, idempotency_key, body, decide)
