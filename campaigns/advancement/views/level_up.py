"""The level-up form. It is one HTML form, so whichever button is pressed, all that was typed comes back."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.advancement.forms import DraftForm, StepForm, StoryForm, TakeBackForm, read_pick
from campaigns.advancement.level_up_page import level_up_context, step_forms
from campaigns.advancement.outcomes import announce
from campaigns.approvals import drafts
from campaigns.approvals.submission import submit_draft
from campaigns.characters.access import character_for
from campaigns.characters.ledger import require_active
from campaigns.characters.models import Character
from campaigns.players.requests import Request
from campaigns.widgets.htmx import render_part
from campaigns.widgets.plain import cleaned
from rules.engine.refusals import Refusal


def level_up(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    character = access.character
    try:
        require_active(character)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(character)

    posted = request.method == "POST"
    forms = step_forms(character.campaign.system, request.POST if posted else None)
    error, focus = None, request.POST.get("focus", request.POST.get("focus_shown", ""))
    if posted:
        try:
            if _story_was_edited(request):
                drafts.keep_story(
                    character=character, author=request.user, **cleaned(StoryForm(request.POST))
                )
            if "submit" in request.POST:
                draft = cleaned(DraftForm(request.POST))
                announce(request, submit_draft(character=character, author=request.user, **draft))
                return redirect(character)
            if _change_picks(request, character, forms):
                focus = ""
        except Refusal as refusal:
            error = refusal
    context = level_up_context(access, request.user, forms, focus, is_new_focus="focus" in request.POST)
    context["error"] = error
    if error and _story_was_edited(request):
        context["typed_story"] = request.POST["story"]
    part = "story_shown" if request.htmx.target == "story-shown" else "form"
    return render_part(request, "advancement/level_up.html", part, context)


def _story_was_edited(request: Request) -> bool:
    """Only a story that was edited in this form is saved, so that an old tab can't wipe a newer one."""
    return "story" in request.POST and request.POST["story"] != request.POST.get("story_shown", "")


def _change_picks(request: Request, character: Character, forms: dict[str, StepForm]) -> bool:
    """Do what the button that was pressed asks. Say whether the picks changed."""
    data, author = request.POST, request.user
    if "pick" in data:
        step = read_pick(character.campaign.system, data.get("pick", ""))
        drafts.pick(character=character, author=author, step=step)
    elif "index" in data:
        drafts.take_back(character=character, author=author, **cleaned(TakeBackForm(data)))
    elif "start_over" in data:
        drafts.start_over(character=character, author=author)
    elif (form := forms.get(data.get("add", ""))) and (typed := form.step()):
        try:
            drafts.pick(character=character, author=author, step=typed, refine=True)
        except Refusal as refusal:
            form.refuse(refusal)
            return False
        forms[form.key] = StepForm(form.kind, None)
    else:
        return False
    return True
