"""Deleting a character."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.characters.access import character_for
from campaigns.common.forms import post_data
from campaigns.deletion.forms import ConfirmNameForm
from campaigns.deletion.operations import delete_character, require_may_delete
from campaigns.players.requests import Request


def delete(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    require_may_delete(access)
    character = access.character
    form = ConfirmNameForm(character.name, post_data(request))
    if form.is_valid():
        delete_character(character=character, actor=request.user)
        messages.success(request, f"{character} was deleted.")
        return redirect(character.campaign)
    return render(request, "deletion/delete_character.html", access.context() | {"form": form})
