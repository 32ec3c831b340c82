"""One proposal's page, and the moves that are its player's."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import decisions, drafts
from campaigns.approvals.access import proposal_for
from campaigns.approvals.previews import preview
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


@require_safe
def show(request: Request, proposal_id: int) -> HttpResponse:
    proposal, access = proposal_for(request.user, proposal_id)
    context = {"preview": preview(proposal), "is_gm": access.is_gm}
    return render(request, "approvals/proposal.html", access.context() | context)


@require_POST
def withdraw(request: Request, proposal_id: int) -> HttpResponse:
    proposal, _ = proposal_for(request.user, proposal_id)
    try:
        decisions.withdraw(proposal=proposal, author=request.user)
        messages.success(request, "Withdrawn. Nothing was spent.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(proposal)


@require_POST
def send_again(request: Request, proposal_id: int) -> HttpResponse:
    proposal, _ = proposal_for(request.user, proposal_id)
    try:
        decisions.send_again(proposal=proposal, author=request.user, seen=request.POST.get("seen", ""))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(proposal)


@require_POST
def pick_again(request: Request, proposal_id: int) -> HttpResponse:
    proposal, _ = proposal_for(request.user, proposal_id)
    try:
        drafts.pick_again(proposal=proposal, author=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(proposal)
    return redirect("edit_start" if proposal.is_start else "level_up", proposal.character_id)
