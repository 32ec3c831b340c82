"""The pages for the items on a sheet: their whole descriptions, and the short notes beside them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.characters.access import character_for
from campaigns.characters.item_notes import notes_to_read
from campaigns.characters.own_lines import OwnLinesForm, edit_own_lines
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.players.requests import Request

PAGE_SIZE = 10


@require_safe
def descriptions(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    notes = [note for note in notes_to_read(access.character) if note.description]
    page = Paginator(notes, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "characters/descriptions.html", access.context() | {"page": page})


def own_lines(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    form = OwnLinesForm(access, post_data(request))
    if form.is_valid():
        with refusal_on_form(form):
            edit_own_lines(character=access.character, actor=request.user, edits=form.edits_by_item())
            messages.success(request, "Saved.")
            for line in form.lines_for_missing_items():
                messages.warning(
                    request, f"This wasn't saved, since the sheet changed meanwhile: “{line[:300]}”"
                )
            return redirect(access.character)
    return render(request, "characters/own_lines.html", access.context() | {"form": form})
