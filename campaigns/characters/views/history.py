"""Looking back: a character's entries, and its sheet as it was."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import require_unarchived
from campaigns.campaign.models import GameSession
from campaigns.characters import operations
from campaigns.characters.access import Access, character_for, require_author
from campaigns.characters.forms import StoryForm
from campaigns.characters.models import Entry
from campaigns.characters.timeline import timeline
from campaigns.characters.undoing import is_slip
from campaigns.notices.live import live
from campaigns.players.requests import Request
from campaigns.speed.prepared import Prepared
from campaigns.web.posts import posted

PAGE = 20
SHOWN = (
    *("character", "number", "steps", "telling", "story", "story_edited", "dice", "hearsay", "created_at"),
    *("by_gm", "is_quiet", "is_close_out", "author__username", "approver__username"),
    *("game_session__campaign", "game_session__number", "game_session__title"),
    *("undone_by__character", "undone_by__number"),
)


def _entries(character_id: int, first: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(character=character_id, number__lte=first).order_by("-number")
    return entries.select_related("author", "approver", "game_session", "undone_by").only(*SHOWN)


@Prepared
def _page(character_id: int, first: int) -> QuerySet[Entry]:
    return _entries(character_id, first)[: PAGE + 1]


@require_safe
@live
def history(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    character = access.character
    balance = request.GET.get("balance", "")
    balances = character.campaign.system.rules.sheet.BALANCES
    typed = request.GET.get("from", "")
    first = int(typed) if typed.isdecimal() and len(typed) < 10 else character.entry_count
    if balance in balances:
        page = list(_entries(character.pk, first).filter(moves__has_key=balance)[: PAGE + 1])
    else:
        page = list(_page(character.pk, first))
    context: dict[str, object] = {
        "entries": page[:PAGE],
        "older": page[PAGE].number if len(page) > PAGE else None,
        "slip": page[0] if page and is_slip(page[0], character, request.user) else None,
    }
    if balance in balances:
        start = character.load(character.start_json)
        context |= {"balance": balance, "began_with": start.amount(start.balances()[balance], balance)}
    return render(request, "characters/history.html", access.context() | context)


@require_safe
def sheet_at_entry(request: Request, character_id: int, number: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    return _sheet_then(request, access, get_object_or_404(access.character.entries, number=number))


@require_safe
def sheet_at_game_session(request: Request, character_id: int, number: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    session = get_object_or_404(access.character.campaign.game_sessions, number=number)
    here = access.character.entries.filter(hearsay__isnull=True)
    entry = here.filter(created_at__lte=session.closed_at).order_by("number").last()
    return _sheet_then(request, access, entry, session)


def _sheet_then(
    request: Request, access: Access, entry: Entry | None, session: GameSession | None = None
) -> HttpResponse:
    character, system = access.character, access.character.campaign.system
    context = access.context() | {"entry": entry, "game_session": session, "timeline": timeline(character)}
    if entry:
        context |= {
            "sheet": character.load(entry.sheet_json),
            "house": system.read_house_rules(entry.house_rules.values),
        }
    return render(request, "characters/sheet_then.html", context)


def mend_story(request: Request, character_id: int, number: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    entry = get_object_or_404(access.character.entries, number=number)
    require_author(entry, request.user)
    require_unarchived(access.seat.campaign)
    form = StoryForm(posted(request), initial={"story": entry.story})
    if form.is_valid():
        operations.mend_story(entry=entry, author=request.user, story=form.cleaned_data["story"])
        messages.success(request, "Story saved.")
        return redirect(entry)
    return render(request, "characters/mend_story.html", access.context() | {"entry": entry, "form": form})
