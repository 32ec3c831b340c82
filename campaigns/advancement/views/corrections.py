"""The GM corrects a sheet: the character form, then the difference and a reason."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.advancement import awards, outlooks, reviewing
from campaigns.advancement.forms import CorrectionForm
from campaigns.characters.access import character_for
from campaigns.characters.ledger import Stale
from campaigns.characters.models import Character
from campaigns.characters.sheet_form import SheetForm
from campaigns.characters.sheet_page import is_sent, render_sheet_form
from campaigns.players.requests import Request
from campaigns.web.posts import posted
from campaigns.widgets.plain import bind
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet, Correct


def correct(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, gm=True)
    character = access.character
    data = posted(request)
    form = SheetForm(character.campaign, character.sheet, data)
    reason = bind(CorrectionForm, data, check="record" in request.POST)
    context = access.context() | {"reason": reason, "from_paper": True}

    if is_sent(request, form) and (sheet := form.sheet()):
        if reason.is_valid() and awards.is_recorded([character], reason.cleaned_data["key"]):
            return redirect(character)
        try:
            preview = reviewing.look(
                request, lambda: outlooks.of_awards(_correction(character, form.base, sheet))
            )
            if reviewing.is_confirmed(request, preview) and reason.is_valid():
                correction = _correction(character, form.base, sheet)
                awards.award(
                    awards=correction, gm=request.user, seen=character.version, **reason.cleaned_data
                )
                messages.success(request, "Corrected.")
                return redirect(character)
            context |= reviewing.review(preview)
        except Stale:
            character.reload()
            form = form.carried_over(sheet, character.sheet)
        except Refusal as refusal:
            form.refuse(refusal)
    return render_sheet_form(request, "advancement/correct.html", form, context)


def _correction(character: Character, base: AnySheet, wanted: AnySheet) -> outlooks.Awards:
    if base != character.sheet:
        raise Stale
    if wanted == base:
        raise Refusal("Nothing differs from the present sheet.")
    return {character: [Correct.between(base, wanted)]}
