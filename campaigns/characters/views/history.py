"""A character's history, and mending a story in it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns.characters import ledger
from campaigns.characters.access import character_for
from campaigns.characters.forms import StoryForm
from campaigns.players.requests import Request

PAGE = 20


@require_safe
def history(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    character = access.character
    latest = character.entry_count - 1
    asked = request.GET.get("from", "")
    first = min(int(asked), latest) if asked.isdecimal() and len(asked) < 10 else latest
    entries = character.entries.select_related("author", "approver").defer("steps", "sheet_json")
    context = {
        "entries": entries.filter(number__lte=first).order_by("-number")[:PAGE],
        "newer": min(first + PAGE, latest) if first < latest else None,
        "older": first - PAGE if first >= PAGE else None,
    }
    return render(request, "characters/history.html", access.context() | context)


def mend_story(request: Request, character_id: int, number: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    entry = get_object_or_404(access.character.entries, number=number)
    if entry.author_id != request.user.pk:
        raise PermissionDenied("Only its author can mend a story.")
    form = StoryForm(request.POST if request.method == "POST" else None, initial={"story": entry.story})
    if form.is_valid():
        ledger.mend_story(entry=entry, author=request.user, story=form.cleaned_data["story"])
        messages.success(request, "Story saved.")
        return redirect(entry)
    return render(request, "characters/mend_story.html", access.context() | {"entry": entry, "form": form})
