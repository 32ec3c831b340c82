"""The page on which a GM edits a sheet, reviews the difference and gives a reason."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.advancement import awards, change_previews
from campaigns.advancement.awards import correction_for
from campaigns.advancement.forms import CorrectionForm
from campaigns.advancement.reviews import review_change
from campaigns.characters.access import character_for
from campaigns.characters.another_gm import NeedsAnotherGM
from campaigns.characters.ledger import recorded_with
from campaigns.characters.sheet_form import SheetForm
from campaigns.characters.sheet_page import is_submitted, render_sheet_form
from campaigns.common.confirmation import asks_to_record
from campaigns.common.forms import form_with_input, post_data
from campaigns.common.request_checks import allow_long_form
from campaigns.common.stale_forms import Stale
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


@allow_long_form
def correct(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, gm=True)
    character = access.character
    data = post_data(request)
    if data is None and access.needs_another_gm:
        messages.info(request, str(NeedsAnotherGM(character)))
        return redirect(character)
    form = SheetForm(access.seat, character.sheet, data, shared_as=character.shared_as)
    reason = form_with_input(CorrectionForm, data, check=asks_to_record(request))
    context = access.context() | {"reason": reason, "from_paper": True}

    if is_submitted(request, form) and (sheet := form.sheet()):
        if reason.is_valid() and recorded_with([character], reason.cleaned_data["idempotency_key"]):
            return redirect(character)
        try:
            review = review_change(
                request, lambda: change_previews.preview_awards(correction_for(character, form.base, sheet))
            )
            if review.is_confirmed and reason.is_valid():
                correction = correction_for(character, form.base, sheet)
                awards.award(
                    awards=correction, gm=request.user, seen=character.version, **reason.cleaned_data
                )
                messages.success(request, f"You corrected {character}'s sheet.")
                return redirect(character)
            context |= review.context
        except Stale:
            character.reload()
            form = form.merged_with(sheet, character.sheet)
        except Refusal as refusal:
            form.refuse(refusal)
    return render_sheet_form(request, "advancement/correct.html", form, context)
