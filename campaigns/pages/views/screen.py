"""The GM's screen, and its button that approves what a roll or draw earned."""

from collections.abc import Iterable
from urllib.parse import urlencode

from django.db.models import Q, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals import decisions
from campaigns.approvals.forms import RevisionForm
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Seat
from campaigns.characters.access import visible_characters
from campaigns.characters.another_gm import needing_another_gm
from campaigns.characters.models import Character, CharacterQuerySet
from campaigns.characters.roster import one_page_of
from campaigns.common.forms import cleaned_data_or_refuse, read_id
from campaigns.common.htmx import fetched_forms, refusal_as_message
from campaigns.common.repeated_posts import run_once
from campaigns.notices.live import live
from campaigns.pages.screen import screens_of
from campaigns.play.roll_boxes import blank_formula_form, latest_rolls_context
from campaigns.play.screen_urls import screen_at
from campaigns.play.table_rolls import is_playing, rolls_at
from campaigns.players.requests import Request
from campaigns.schedule.models import PlannedGameSession
from campaigns.schedule.tables import characters_at, planned_for, seats_at
from campaigns.schedule.times import time_in_words
from rules.engine.names import MAX_NAME
from rules.engine.spelling import in_dictionary_order

MAX_WAITING = 5
MAX_TABLES_OFFERED = 5


@require_safe
@live
def screen(request: Request, campaign_id: int, planned_id: int | None = None) -> HttpResponse:
    """Show one table's sheets, or the party's. A large campaign's are shown a page at a time."""
    seat = seat_for(request.user, campaign_id, gm=True, even_archived=True)
    form = blank_formula_form(request, seat)
    if planned_id is not None:
        table = planned_for(seat, planned_id)
        rolls = latest_rolls_context(seat, form, str(table.pk), rolls_at(table))
        return _page(request, seat, in_dictionary_order(_sheets_at(seat, table)), table, rolls)
    in_play, rolls = visible_characters(seat).active(), latest_rolls_context(seat, form)
    if not (roster := one_page_of(in_play, seat.user_id, request.GET)):
        return _page(request, seat, in_dictionary_order(in_play), None, rolls)
    own = seat.campaign.planned_game_sessions.filter(gm=request.user).soonest_first()
    if not request.GET and (present := own.filter(is_playing(timezone.now())).last()):
        return redirect("table_screen", campaign_id, present.pk)
    offered = own.upcoming().exclude(starts_at=None)[:MAX_TABLES_OFFERED]
    context = {"roster": roster, "own_tables": [(each, _when(seat, each)) for each in offered]}
    return _page(request, seat, roster.load(in_play), None, rolls | context)


@require_POST
def confirm(request: Request, campaign_id: int, proposal_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    proposal = get_object_or_404(Proposal, pk=proposal_id, character__campaign=campaign_id)
    table = planned_for(seat, read_id(request.POST.get("table"))) if "table" in request.POST else None
    screen_url = screen_at(campaign_id, request.POST.get("on_screen", ""))
    with refusal_as_message(request):
        revision = cleaned_data_or_refuse(RevisionForm(request.POST))["revision"]
        run_once(request, decisions.approve, proposal=proposal, gm=request.user, revision=revision)
        if request.htmx:
            earned = _earned_by_rolls(seat, _sheets_at(seat, table) if table else None)
            context = {"earned": earned, "table": table, "screen_url": screen_url}
            return render(request, "pages/screen.html#earned", seat.context() | context)
    return redirect(screen_url)


def _page(
    request: Request,
    seat: Seat,
    sheets: list[Character],
    table: PlannedGameSession | None,
    more: dict[str, object],
) -> HttpResponse:
    query, shared = request.GET.get("q", "")[:MAX_NAME], [each for each in sheets if each.is_shared]
    prefetch_related_objects(sheets, "gear")
    prefetch_related_objects(shared, "shared_players")
    characters = [each for each in sheets if not each.is_shared]
    screens = screens_of(characters, shared, query)
    context = {
        "characters": characters,
        "table": table,
        "when": table and _when(seat, table),
        "parent_tab": "screen",
        "screen_url": request.get_full_path(),
        "characters_shown": [each.pk for each in sheets],
        "screens": [each for each in screens if each.party],
        "is_for_hurt": screens[0].is_for_hurt,
        "has_harm": any(each.has_harm for each in screens),
        "hurt": [pair for each in screens for pair in each.hurt],
        "query": query,
        "open_url": _open_url(request),
        "fetched": fetched_forms(request),
        "earned": _earned_by_rolls(seat, sheets if table else None),
    }
    return render(request, "pages/screen.html", seat.context() | context | more)


def _open_url(request: Request) -> str:
    """Return the query that opens a row on this page, but for the row's id at its end."""
    kept = {name: request.GET[name] for name in request.GET if name != "open"}
    return "?" + urlencode(kept | {"open": ""})


def _when(seat: Seat, table: PlannedGameSession) -> str:
    return time_in_words(table.starts_at, seat.zone) if table.starts_at else "No date yet"


def _sheets_at(seat: Seat, table: PlannedGameSession) -> CharacterQuerySet:
    """Return the table's characters, and the shared sheets that anyone there plays."""
    is_there = Q(pk__in=characters_at(table))
    if seat.campaign.ruleset.house.shared_kinds:
        shared = Character.shared_players.through.objects.filter(user__in=seats_at(table).values("user"))
        is_there |= Q(is_shared_by_all=True) | Q(pk__in=shared.values("character"))
    return visible_characters(seat).active().filter(is_there)


def _earned_by_rolls(seat: Seat, sheets: Iterable[Character] | None) -> list[Proposal]:
    """Return what waits for one tap, for these sheets or else for all."""
    waiting = Proposal.objects.filter(character__campaign=seat.campaign_id, status=Proposal.Status.WAITING)
    if sheets is not None:
        waiting = waiting.filter(character__in=sheets)
    if seat.campaign.own_characters_need_another_gm:
        waiting = waiting.annotate(needs_another_gm=Q(character__in=needing_another_gm(seat.user_id)))
    # There is seldom any, and joining these would take longer than the rest of the query.
    waiting = waiting.prefetch_related("character__campaign", "character__player", "claimant__user")
    return list(waiting.exclude(roll_url="")[:MAX_WAITING])
