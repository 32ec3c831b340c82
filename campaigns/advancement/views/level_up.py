"""The level-up form: for new picks, for changing a proposal, and for a counter-offer."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.advancement.forms import DraftForm
from campaigns.advancement.level_up_form import LevelUpForm
from campaigns.advancement.outcomes import show_outcome
from campaigns.approvals.access import proposal_for
from campaigns.approvals.models import Proposal
from campaigns.approvals.negotiation import send_draft
from campaigns.approvals.submission import submit_draft
from campaigns.campaign.access import require_unarchived
from campaigns.characters.access import CharacterAccess, character_for
from campaigns.characters.ledger import require_active
from campaigns.common.forms import MAX_STORY, cleaned_data_or_refuse, post_data
from campaigns.common.htmx import refusal_as_message, render_partial
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


def level_up(request: Request, character_id: int) -> HttpResponse:
    return _form_or_redirect(request, character_for(request.user, character_id, change=True), None)


def revise(request: Request, proposal_id: int) -> HttpResponse:
    proposal, access = proposal_for(request.user, proposal_id)
    require_unarchived(access.seat.campaign)
    return _form_or_redirect(request, access, proposal)


def _form_or_redirect(request: Request, access: CharacterAccess, about: Proposal | None) -> HttpResponse:
    with refusal_as_message(request):
        return _handle_form(request, access, about)
    # Show the unsent story, since the form is no longer available.
    if story := request.POST.get("story", "").strip():
        messages.info(request, f"This was not sent: “{story[:MAX_STORY]}”")
    return redirect(about or access.character)


def _handle_form(request: Request, access: CharacterAccess, about: Proposal | None) -> HttpResponse:
    require_active(access.character)
    form = LevelUpForm(access, request.user, about, post_data(request))
    error_context: dict[str, object] = {}
    try:
        form.save_story()
        if "submit" in request.POST:
            return _submit(request, form)
        form.change_picks()
    except Refusal as refusal:
        error_context = {
            "error": refusal,
            "typed_story": request.POST["story"] if form.story_was_edited else "",
        }
    part = "story_shown" if request.htmx.target == "story-shown" else "form"
    return render_partial(request, "advancement/level_up.html", part, form.context() | error_context)


def _submit(request: Request, form: LevelUpForm) -> HttpResponse:
    shown = cleaned_data_or_refuse(DraftForm(request.POST))
    if form.about:
        send_draft(proposal=form.about, author=request.user, **shown)
        messages.success(request, "Sent.")
        return redirect(form.about)
    show_outcome(request, submit_draft(character=form.character, author=request.user, **shown))
    return redirect(form.character)
