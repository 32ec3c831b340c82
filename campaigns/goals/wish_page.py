"""The goal's page in a game that has wishes: seeing them, finding one to pin, and acting on one."""

import json

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.approvals.queue import open_proposals, try_steps
from campaigns.characters.access import CharacterAccess
from campaigns.common.htmx import refusal_as_message
from campaigns.goals import operations
from campaigns.goals.wishes import wish_statuses, wishes_of
from campaigns.players.requests import Request
from rules.engine.names import MAX_NAME
from rules.engine.wishes import MAX_WISHES, Wish

PAGE_SIZE = 10


def show(request: Request, access: CharacterAccess) -> HttpResponse:
    character, proposals = access.character, open_proposals(access.character)
    wishing, draft = character.system.require_wishing(), try_steps(access, (), proposals)
    search = " ".join(request.GET.get("search", "").split())[:MAX_NAME]
    found = wishing.options(draft, search, wishes_of(character))
    context = {
        "wishes": wish_statuses(character, draft, proposals),
        "max_wishes": MAX_WISHES,
        "search": search,
        "page": Paginator(found, PAGE_SIZE).get_page(request.GET.get("page")),
        "write_ins": wishing.write_ins(draft, search) if search else (),
    }
    return render(request, "goals/wishes.html", access.context() | context)


def pin(request: Request, access: CharacterAccess) -> HttpResponse:
    with refusal_as_message(request):
        wish = _posted_wish(request, access)
        operations.pin_wish(character=access.character, actor=request.user, wish=wish)
    return redirect("goal", access.character.pk)


def unpin(request: Request, access: CharacterAccess) -> HttpResponse:
    with refusal_as_message(request):
        wish = _posted_wish(request, access)
        operations.unpin_wish(character=access.character, actor=request.user, wish=wish)
    return redirect(access.character) if "on_sheet" in request.GET else redirect("goal", access.character.pk)


def follow(request: Request, access: CharacterAccess) -> HttpResponse:
    with refusal_as_message(request):
        wish = _posted_wish(request, access)
        operations.pick_wish(character=access.character, author=request.user, wish=wish)
        return redirect(reverse("level_up", args=[access.character.pk], query={"page": "review"}))
    return redirect("goal", access.character.pk)


def _posted_wish(request: Request, access: CharacterAccess) -> Wish:
    """Return the wish with its present names, since the page may be from before a rename."""
    try:
        data = json.loads(request.POST.get("wish", ""))
        data |= {"value": int(request.POST["value"])} if "value" in request.POST else {}
    except (TypeError, ValueError, RecursionError):
        data = None
    renames = access.character.ruleset.house.renames_since(None)
    return Wish.read(data, "That wish can't be read").after(renames)
