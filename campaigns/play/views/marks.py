"""Changing a mark, from a sheet or from the GM's screen, and a track's named copies."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.characters.access import character_for
from campaigns.characters.models import Character
from campaigns.common.forms import cleaned_data_or_refuse
from campaigns.common.htmx import refusal_as_message
from campaigns.common.repeated_posts import run_once
from campaigns.play.forms.marks import CopyForm, MarkForm
from campaigns.play.mark_copies import add_copy, remove_copy, rename_copy
from campaigns.play.marks import change_mark, find_mark
from campaigns.play.screen_urls import screen_at
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


@require_POST
def mark(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    character, form = access.character, MarkForm(request.POST)
    is_on_screen = access.is_gm and "on_screen" in request.POST
    screen = screen_at(character.campaign_id, request.POST.get("on_screen", "")) if is_on_screen else ""
    page = screen or character.get_absolute_url()
    with refusal_as_message(request):
        key = find_mark(character, request.POST.get("key", "")).mark.key
        if not (request.htmx and form.has_error("amount")):
            by, to, box = form.change()
            run_once(
                request, change_mark, character=character, actor=request.user, key=key, by=by, to=to, box=box
            )
        if not request.htmx:
            return redirect(f"{page}#mark-{character.pk}-{key}")
        character.reload()
        context = {
            "mark_value": find_mark(character, key),
            "can_play": True,
            "on_screen": screen,
            "amount": form["amount"] if form.errors else None,
        }
        return render(request, "play/mark.html", access.context() | context)
    return redirect(page)


@require_POST
def copies(request: Request, character_id: int) -> HttpResponse:
    """Add a copy of a track, or rename or remove the one whose key is `copy`."""
    access = character_for(request.user, character_id, change=True)
    character, context = access.character, access.context() | {"can_play": True}
    with refusal_as_message(request):
        key = find_mark(character, request.POST.get("key", "")).mark.key
        try:
            context["note"] = note = run_once(request, _change_copies, request, character, key)
        except Refusal as refusal:
            if not request.htmx:
                raise
            context |= {
                "error": str(refusal),
                "typed": request.POST.get("name", ""),
                "typed_for": request.POST.get("copy", ""),
            }
        if request.htmx:
            character.reload()
            context["mark_value"] = find_mark(character, key)
            return render(request, "play/mark_copies.html", context)
        if not note:
            return redirect(f"{character.get_absolute_url()}#copies-{key}")
        messages.success(request, note)
    return redirect(character)


def _change_copies(request: Request, character: Character, key: str) -> str:
    """Make the change that was posted. Return what to tell the player, if the page won't show it."""
    actor, copy = request.user, request.POST.get("copy", "")
    if "remove" in request.POST:
        removed = remove_copy(character=character, actor=actor, key=key, copy=copy)
        return f"You removed {removed.copy_name}, which was at {removed}."
    name = cleaned_data_or_refuse(CopyForm(request.POST))["name"]
    if copy:
        rename_copy(character=character, actor=actor, key=key, copy=copy, name=name)
    else:
        add_copy(character=character, actor=actor, key=key, name=name)
    return ""
