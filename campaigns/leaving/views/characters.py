"""Deleting a character."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.characters.access import character_for
from campaigns.leaving.deleting import delete_character, require_deleter
from campaigns.leaving.forms import NameItForm
from campaigns.players.requests import Request
from campaigns.web.posts import posted


def delete(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    require_deleter(access)
    character = access.character
    form = NameItForm(character.name, posted(request))
    if form.is_valid():
        delete_character(character=character, actor=request.user)
        messages.success(request, f"{character} was deleted.")
        return redirect(character.campaign)
    return render(request, "leaving/delete_character.html", access.context() | {"form": form})
