"""The page for editing the short notes beside the items on a sheet."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.characters.access import character_for
from campaigns.characters.own_lines import OwnLinesForm, edit_own_lines
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.players.requests import Request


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
