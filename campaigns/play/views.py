"""Changing a mark from the sheet, and a character's texts."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.characters.access import character_for
from campaigns.common.forms import cleaned_data_or_refuse, post_data
from campaigns.common.htmx import refusal_as_message
from campaigns.common.repeated_posts import run_once
from campaigns.play.forms import MarkForm, TextsForm
from campaigns.play.marks import change_mark, marks_of
from campaigns.play.texts import edit_texts
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


@require_POST
def mark(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    character = access.character
    with refusal_as_message(request):
        values = cleaned_data_or_refuse(MarkForm(request.POST))
        run_once(request, lambda: change_mark(character=character, actor=request.user, **values))
        if request.htmx:
            character.reload()
            return render(request, "play/marks.html", access.context() | {"marks": marks_of(character)})
    return redirect(character)


def texts(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    form = TextsForm(access.character, post_data(request))
    if form.is_valid():
        try:
            edit_texts(character=access.character, actor=request.user, edits=form.edits())
            return redirect(access.character)
        except Refusal as refusal:
            form.refuse(refusal)
    return render(request, "play/texts.html", access.context() | {"form": form})
