"""The GM's queue, and answering what is in it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import decisions
from campaigns.approvals.access import proposal_for
from campaigns.approvals.forms import ApproveForm, RejectForm
from campaigns.approvals.models import Proposal
from campaigns.approvals.previews import preview
from campaigns.approvals.queue import queue_of
from campaigns.players.requests import Request
from campaigns.widgets.plain import cleaned
from rules.engine.refusals import Refusal


@require_safe
def queue(request: Request) -> HttpResponse:
    proposals = queue_of(request.user).select_related("author").prefetch_related("character__campaign")
    return render(request, "approvals/queue.html", {"previews": [preview(each) for each in proposals]})


@require_POST
def approve(request: Request, proposal_id: int) -> HttpResponse:
    form = ApproveForm(request.POST)
    return _answer(
        request, proposal_id, lambda it: decisions.approve(proposal=it, gm=request.user, **cleaned(form))
    )


@require_POST
def reject(request: Request, proposal_id: int) -> HttpResponse:
    form = RejectForm(request.POST)
    return _answer(
        request, proposal_id, lambda it: decisions.reject(proposal=it, gm=request.user, **cleaned(form))
    )


def _answer(request: Request, proposal_id: int, decide: Callable[[Proposal], Proposal]) -> HttpResponse:
    """Make the move. htmx gets the item back to show in place; without it the queue is loaded again."""
    proposal, _ = proposal_for(request.user, proposal_id, gm=True)
    error = ""
    try:
        decide(proposal)
    except Refusal as refusal:
        error = str(refusal)
    proposal, access = proposal_for(request.user, proposal_id)
    if not (request.htmx or error):
        messages.success(request, f"{proposal.character}'s proposal is {proposal.status}. {proposal.reason}")
        return redirect("queue")
    context = {"preview": preview(proposal), "error": error, "typed": request.POST, "is_gm": True}
    template = "approvals/queue.html#answered" if request.htmx else "approvals/proposal.html"
    return render(request, template, access.context() | context)
