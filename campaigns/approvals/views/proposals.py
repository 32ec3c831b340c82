"""A proposal's page, and the actions on it."""

from collections.abc import Callable

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import claims, decisions, forms, negotiation, picking_again, transitions
from campaigns.approvals.access import proposal_for
from campaigns.approvals.cards import ProposalCard, comments_on
from campaigns.approvals.queue_filters import QueuePlace
from campaigns.common.forms import cleaned_data_or_refuse
from campaigns.common.htmx import refusal_as_message
from campaigns.common.repeated_posts import run_once
from campaigns.notices.live import ids_in_use, live
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal

# By URL name: the operation, the form of its arguments, and whether only a GM may call it.
ACTIONS: dict[str, tuple[Callable[..., object], type[Form], bool]] = {
    "approve": (decisions.approve, forms.ApproveForm, True),
    "reject": (decisions.reject, forms.RejectForm, True),
    "ask": (negotiation.ask, forms.CommentForm, True),
    "claim": (claims.claim, forms.ClaimForm, True),
    "release": (claims.release, Form, True),
    "comment": (negotiation.comment, forms.CommentForm, False),
    "accept": (negotiation.accept_counter_offer, forms.AcceptForm, False),
    "withdraw": (decisions.withdraw, forms.RevisionForm, False),
    "send_again": (negotiation.send_again, forms.SendAgainForm, False),
}
CLAIMS = {"claim": "claimed", "release": "released"}


@require_safe
@live
def show(request: Request, proposal_id: int) -> HttpResponse:
    return _render(request, proposal_id, with_typed_reason=ids_in_use(request, "reason"))


@require_POST
def pick_again(request: Request, proposal_id: int) -> HttpResponse:
    proposal, _ = proposal_for(request.user, proposal_id)
    with refusal_as_message(request):
        if reply := forms.read_reply(request.POST.get("text", "")):
            transitions.add_comment(proposal=proposal, author=request.user, text=reply)
        picking_again.pick_again(proposal=proposal, author=request.user)
        return redirect("edit_start" if proposal.is_starting_sheet else "level_up", proposal.character_id)
    return redirect(proposal)


@require_POST
def answer(request: Request, proposal_id: int, action: str) -> HttpResponse:
    """Call the action's operation with its form's values. For htmx, draw the updated proposal in place."""
    operation, form, gm = ACTIONS[action]
    proposal, _ = proposal_for(request.user, proposal_id, gm=gm)

    def act() -> None:
        # If the form has a `text` field, the operation saves the text itself.
        reply = "" if "text" in form.base_fields else forms.read_reply(request.POST.get("text", ""))
        with transitions.with_reply(proposal=proposal, author=request.user, text=reply):
            actor = {"gm" if gm else "author": request.user}
            operation(proposal=proposal, **actor, **cleaned_data_or_refuse(form(request.POST)))

    try:
        run_once(request, act)
    except Refusal as refusal:
        return _render(request, proposal_id, error=refusal, typed=request.POST)
    if request.htmx:
        # What was typed but not used, such as a reason or the library's wording, stays in its box.
        unused = request.POST.copy()
        for name in ("text", *form.base_fields):
            unused.pop(name, None)
        return _render(request, proposal_id, typed=unused)
    if action in CLAIMS:
        messages.success(request, f"You {CLAIMS[action]} {proposal.subject}.")
    elif gm:
        proposal.refresh_from_db(fields=["status"])
        messages.success(request, proposal.status_in_words)
    is_for_queue = "in_queue" in request.POST or (gm and action not in CLAIMS)
    return redirect(QueuePlace.read(request.POST).url if is_for_queue else proposal)


def _render(request: Request, proposal_id: int, **context: object) -> HttpResponse:
    proposal, access = proposal_for(request.user, proposal_id)
    template = "approvals/proposal.html#answered" if request.htmx else "approvals/proposal.html"
    card = ProposalCard(
        proposal,
        request.user,
        for_gm=access.is_gm,
        comments=comments_on([proposal])[proposal.pk],
        has_other_gms=access.is_gm and access.seat.campaign.has_several_gms,
        needs_another_gm=access.needs_another_gm,
        typed=request.POST,
    )
    place = QueuePlace.read(request.POST or request.GET)
    context |= {"card": card, "proposal": proposal, "is_gm": access.is_gm, "place": place}
    return render(request, template, access.context() | context)
