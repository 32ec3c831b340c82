"""Changing a mark from the sheet."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.characters.access import character_for
from campaigns.common.forms import cleaned_data_or_refuse
from campaigns.common.htmx import refusal_as_message
from campaigns.play.forms import MarkForm
from campaigns.play.marks import change_mark, marks_of
from campaigns.players.requests import Request


@require_POST
def mark(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    with refusal_as_message(request):
        values = cleaned_data_or_refuse(MarkForm(request.POST))
        character = change_mark(character=access.character, actor=request.user, **values)
        if request.htmx:
            mark_value = next(each for each in marks_of(character) if each.mark.key == values["key"])
            return render(request, "play/marks.html#mark", access.context() | {"mark_value": mark_value})
    return redirect(access.character)
