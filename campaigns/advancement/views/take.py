"""One step taken straight from the sheet, with no draft."""

import uuid

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.advancement.forms import StepForm, TakeForm, read_pick
from campaigns.advancement.outcomes import show_outcome
from campaigns.approvals.queue import try_steps
from campaigns.approvals.submission import submit
from campaigns.characters.access import character_for
from campaigns.common.forms import cleaned_data_or_refuse
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


@require_POST
def take(request: Request, character_id: int) -> HttpResponse:
    """Submit one step. If it is refused, show why, with the input, so that it can be sent again."""
    access = character_for(request.user, character_id, change=True)
    character, system = access.character, access.character.campaign.system
    step_type = system.rules.picks.get(request.POST.get("add", ""))
    form = step = error = None
    if step_type:
        form = StepForm(step_type, request.POST, system.presentation.suggestions(character.sheet))
    try:
        step = form.step() if form else read_pick(system, request.POST.get("pick", ""))
        if step:
            values = cleaned_data_or_refuse(TakeForm(request.POST))
            show_outcome(request, submit(character=character, author=request.user, steps=[step], **values))
            return redirect(character)
    except Refusal as refusal:
        error = refusal
    context = {
        "form": form,
        "error": error,
        "draft": step and try_steps(access, [step]),
        "idempotency_key": uuid.uuid4(),
    }
    return render(request, "advancement/take.html", access.context() | context)
