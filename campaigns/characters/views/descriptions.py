"""The page with the whole descriptions of the things on a sheet."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.characters.access import character_for
from campaigns.characters.item_notes import notes_to_read
from campaigns.players.requests import Request

PAGE_SIZE = 10


@require_safe
def descriptions(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    notes = [note for note in notes_to_read(access.character) if note.description]
    page = Paginator(notes, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "characters/descriptions.html", access.context() | {"page": page})
