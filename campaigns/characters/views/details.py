"""Renaming, retiring and discarding a character."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.characters import operations
from campaigns.characters.access import character_for
from campaigns.characters.forms import NameForm
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


def details(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    form = NameForm(
        request.POST if request.method == "POST" else None, initial={"name": access.character.name}
    )
    if form.is_valid():
        operations.rename(character=access.character, actor=request.user, name=form.cleaned_data["name"])
        messages.success(request, "Saved.")
        return redirect(access.character)
    return render(request, "characters/details.html", access.context() | {"form": form})


@require_POST
def retire(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, change=True).character
    try:
        operations.set_retired(
            character=character, actor=request.user, retired="bring_back" not in request.POST
        )
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(character)


@require_POST
def discard(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, change=True).character
    try:
        operations.discard(character=character, actor=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(character)
    messages.success(request, f"{character} was discarded.")
    return redirect(character.campaign)
