"""The GM corrects a sheet: the character form, then the difference and a reason."""

import json

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.advancement import awards
from campaigns.advancement.forms import CorrectionForm
from campaigns.characters.access import character_for
from campaigns.characters.ledger import Stale
from campaigns.characters.models import Character
from campaigns.characters.sheet_form import SheetForm
from campaigns.characters.sheet_page import is_sent, render_sheet_form
from campaigns.players.requests import Request
from campaigns.widgets.plain import bind
from rules.engine.refusals import Refusal
from rules.engine.step import Correct


def correct(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, gm=True)
    character = access.character
    data = request.POST if request.method == "POST" else None
    form = SheetForm(character.campaign.ruleset, character.sheet, data)
    confirming = "reviewed" in request.POST and "review" not in request.POST and not form.edited_rows
    reason = bind(CorrectionForm, data, check=confirming)
    review: dict[str, object] = {}

    if is_sent(request, form) and (sheet := form.sheet()):
        if reason.is_valid() and awards.is_recorded([character], reason.cleaned_data["key"]):
            return redirect(character)
        step = Correct.between(character.sheet, sheet)
        reviewed = json.dumps(step.sheet, sort_keys=True)
        try:
            if form.base != character.sheet:
                raise Stale
            if not step.sheet:
                raise Refusal("Nothing differs from the present sheet.")
            outlook = awards.look_ahead(character, [step])
            if request.POST.get("reviewed") == reviewed and reason.is_valid():
                return _record(request, character, step, outlook, reason)
            review = {"outlook": outlook, "reviewed": reviewed}
        except Stale:
            form = form.carried_over(sheet, character_for(request.user, character_id).character.sheet)
        except Refusal as refusal:
            form.refuse(refusal)
    context = access.context() | review | {"reason": reason, "from_paper": True}
    return render_sheet_form(request, "advancement/correct.html", form, context)


def _record(
    request: Request, character: Character, step: Correct, outlook: awards.Outlook, reason: CorrectionForm
) -> HttpResponse:
    if "approve_first" in request.POST:
        # Approving changes the sheet, so the correction is carried over to it and reviewed again.
        awards.approve_first(outlooks=[outlook], gm=request.user, shown=request.POST.getlist("shown"))
        raise Stale
    awards.award(awards={character: [step]}, gm=request.user, seen=character.version, **reason.cleaned_data)
    messages.success(request, "Corrected.")
    return redirect(character)
