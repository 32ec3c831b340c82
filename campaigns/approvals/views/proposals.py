"""One proposal, and the moves made on it. Each answers with the proposal as it then stands."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import decisions, drafts, negotiation
from campaigns.approvals.access import proposal_for
from campaigns.approvals.forms import AcceptForm, ApproveForm, CommentForm, RejectForm, SendAgainForm
from campaigns.approvals.models import Proposal
from campaigns.approvals.previews import preview
from campaigns.notices.live import live
from campaigns.players.requests import Request
from campaigns.web.htmx import refusal_as_message
from campaigns.widgets.plain import cleaned
from rules.engine.refusals import Refusal


@require_safe
@live
def show(request: Request, proposal_id: int) -> HttpResponse:
    return _render(request, proposal_id)


@require_POST
def approve(request: Request, proposal_id: int) -> HttpResponse:
    return _move(request, proposal_id, decisions.approve, ApproveForm, gm=True)


@require_POST
def reject(request: Request, proposal_id: int) -> HttpResponse:
    return _move(request, proposal_id, decisions.reject, RejectForm, gm=True)


@require_POST
def ask(request: Request, proposal_id: int) -> HttpResponse:
    return _move(request, proposal_id, negotiation.ask, CommentForm, gm=True)


@require_POST
def comment(request: Request, proposal_id: int) -> HttpResponse:
    return _move(request, proposal_id, negotiation.comment, CommentForm)


@require_POST
def withdraw(request: Request, proposal_id: int) -> HttpResponse:
    return _move(request, proposal_id, decisions.withdraw, forms.Form)


@require_POST
def send_again(request: Request, proposal_id: int) -> HttpResponse:
    return _move(request, proposal_id, negotiation.send_again, SendAgainForm)


@require_POST
def accept(request: Request, proposal_id: int) -> HttpResponse:
    return _move(request, proposal_id, negotiation.accept_counter_offer, AcceptForm)


@require_POST
def pick_again(request: Request, proposal_id: int) -> HttpResponse:
    proposal, _ = proposal_for(request.user, proposal_id)
    with refusal_as_message(request):
        _keep_reply(request, proposal)
        drafts.pick_again(proposal=proposal, author=request.user)
        return redirect("edit_start" if proposal.is_start else "level_up", proposal.character_id)
    return redirect(proposal)


def _move(
    request: Request, proposal_id: int, move: Callable[..., Any], form: type[forms.Form], *, gm: bool = False
) -> HttpResponse:
    """Call a move with the form's values. htmx shows the result in place."""
    proposal, _ = proposal_for(request.user, proposal_id, gm=gm)
    try:
        with transaction.atomic():
            if "text" not in form.base_fields:
                _keep_reply(request, proposal)
            actor = {"gm" if gm else "author": request.user}
            proposal = move(proposal=proposal, **actor, **cleaned(form(request.POST)))
    except Refusal as refusal:
        return _render(request, proposal_id, error=refusal, typed=request.POST)
    if request.htmx:
        return _render(request, proposal_id)
    if gm:
        messages.success(request, f"{proposal.character}'s proposal is {proposal.status}.")
    return redirect("queue" if gm else proposal)


def _keep_reply(request: Request, proposal: Proposal) -> None:
    """A reply that was typed before another button was pressed joins the thread."""
    if request.POST.get("text", "").strip():
        negotiation.comment(proposal=proposal, author=request.user, **cleaned(CommentForm(request.POST)))


def _render(request: Request, proposal_id: int, **context: object) -> HttpResponse:
    proposal, access = proposal_for(request.user, proposal_id)
    template = "approvals/queue.html#answered" if request.htmx else "approvals/proposal.html"
    return render(
        request, template, access.context() | {"preview": preview(proposal), "is_gm": access.is_gm} | context
    )
