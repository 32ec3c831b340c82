"""Views for a character's entries and past sheets."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import require_unarchived
from campaigns.campaign.models import GameSession
from campaigns.characters import operations
from campaigns.characters.access import CharacterAccess, character_for, require_author
from campaigns.characters.brief_descriptions import in_brief
from campaigns.characters.forms import StoryForm
from campaigns.characters.item_notes import notes_to_read
from campaigns.characters.mended_sheets import mended_sheet_at
from campaigns.characters.models import Entry
from campaigns.characters.timeline import timeline_page, undo_since, undos_of
from campaigns.characters.undoing import is_self_undoable
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.notices.live import live
from campaigns.players.requests import Request
from rules.engine.renames import former_names

PAGE_SIZE = 10
LOG_PAGE_SIZE = 50
SHOWN_FIELDS = (
    *("character", "number", "steps", "summary", "story", "story_edited", "dice"),
    *("imported_metadata", "created_at", "idempotency_key"),
    *("by_gm", "is_quiet", "is_close_out"),
    *("author__username", "author__first_name", "approver__username", "approver__first_name"),
    *("game_session__campaign", "game_session__number", "game_session__title"),
    *("undone_by__character", "undone_by__number", "undone_by__steps"),
)


@require_safe
@live
def history(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    character = access.character
    balance = request.GET.get("balance", "")
    ruleset = character.ruleset
    balances = ruleset.rules.balance_names
    start_at = request.GET.get("from", "")
    first = int(start_at) if start_at.isdecimal() and len(start_at) < 10 else character.entry_count
    entries = character.entries.filter(number__lte=first).order_by("-number")
    if balance in balances:
        names = former_names(ruleset.house.renames_since(None), "balance", balance)
        entries = entries.filter(balance_changes__has_any_keys=[balance, *names])
    entries = entries.select_related("author", "approver", "game_session", "undone_by").only(*SHOWN_FIELDS)
    page = list(entries[: PAGE_SIZE + 1])
    undoable = page[0] if page and is_self_undoable(page[0], character, request.user) else None
    context: dict[str, object] = {
        "entries": page[:PAGE_SIZE],
        "older": page[PAGE_SIZE].number if len(page) > PAGE_SIZE else None,
        "later": max(0, character.entry_count - 1 - first),
        "self_undoable_entry": undoable,
        "balance": balance if balance in balances else "",
    }
    if len(page) <= PAGE_SIZE and balance not in balances:
        context["log"] = Paginator(character.log_lines.reverse(), LOG_PAGE_SIZE).get_page(
            request.GET.get("page")
        )
    if balance in balances:
        start = character.load(character.start_json).fitted_to(ruleset.house).balances()[balance]
        context |= {
            "balance_name": balances[balance],
            "began_with": ruleset.rules.amount(start, balance),
        }
    return render(request, "characters/history.html", access.context() | context)


@require_safe
def sheet_at_entry(request: Request, character_id: int, number: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    return _render_past_sheet(request, access, get_object_or_404(access.character.entries, number=number))


@require_safe
def sheet_at_game_session(request: Request, character_id: int, number: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    session = get_object_or_404(access.character.campaign.closed_out_game_sessions, number=number)
    not_imported = access.character.entries.filter(imported_metadata__isnull=True).select_related(
        "house_rules"
    )
    entry = not_imported.filter(created_at__lte=session.closed_at).order_by("number").last()
    return _render_past_sheet(request, access, entry, session)


def _render_past_sheet(
    request: Request, access: CharacterAccess, entry: Entry | None, session: GameSession | None = None
) -> HttpResponse:
    character = access.character
    shown_at = session.closed_at if session else entry.created_at if entry else None
    undos = undos_of(character)
    timeline = timeline_page(character, undos, request.GET.get("page"), around=shown_at)
    context = access.context() | {"entry": entry, "game_session": session, "timeline": timeline}
    if entry:
        mended = mended_sheet_at(character, session) if session else None
        context |= {
            "sheet": character.load((mended or entry).sheet_json),
            "mended_by": mended and mended.entry,
            "changes": () if mended else entry.changes,
            "notes": in_brief(notes_to_read(character)),
            "later_undo": undo_since(undos, entry.created_at, mended.entry.number if mended else 0),
            "house": character.house_rules_in((mended or entry).house_rules),
        }
    return render(request, "characters/past_sheet.html", context)


def edit_story(request: Request, character_id: int, number: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    entry = get_object_or_404(access.character.entries, number=number)
    require_author(entry, request.user)
    require_unarchived(access.seat.campaign)
    form = StoryForm(entry, post_data(request))
    if form.is_valid():
        with refusal_on_form(form):
            operations.edit_story(entry=entry, author=request.user, edits=form.edits())
            messages.success(request, "Story saved.")
            return redirect(entry)
    return render(request, "characters/edit_story.html", access.context() | {"entry": entry, "form": form})
