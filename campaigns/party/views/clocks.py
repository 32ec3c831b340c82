"""Ticking a campaign's clocks, and the GM's page that sets them up."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Seat
from campaigns.common.forms import refusal_on_form
from campaigns.common.htmx import refusal_as_message
from campaigns.common.repeated_posts import run_once
from campaigns.party.clocks import (
    add_clock,
    can_tick,
    edit_clock,
    find_clock,
    move_clock_up,
    remove_clock,
    reveal_clock,
    tick_clock,
    visible_clocks,
)
from campaigns.party.forms import ClockForm, NewClockForm
from campaigns.party.models import Clock
from campaigns.play.forms.marks import MarkForm
from campaigns.play.screen_urls import screen_at
from campaigns.players.requests import Request
from rules.engine.marks import CLOCK

# The operation of each button that needs nothing typed, by the button's name.
BUTTONS = {"reveal": reveal_clock, "move_up": move_clock_up, "remove": remove_clock}
NEW_CLOCK = {"show": CLOCK, "maximum": 6, "audience": Clock.Audience.SHOWN}


@require_POST
def tick(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, change=True)
    form, key = MarkForm(request.POST), request.POST.get("key", "")
    with refusal_as_message(request):
        if not (request.htmx and form.has_error("amount")):
            run_once(
                request, tick_clock, campaign=seat.campaign, actor=request.user, key=key, change=form.change()
            )
        if request.htmx:
            clock = find_clock(visible_clocks(seat), key)
            context = {
                "clock": clock,
                "can_play": can_tick(seat, clock),
                "mark_url": request.get_full_path(),
                "amount": form["amount"] if form.errors else None,
            }
            return render(request, "party/clocks.html#mark", seat.context() | context)
    screen = request.GET.get("screen") if seat.is_gm else None
    page = screen_at(campaign_id, screen) if screen else seat.campaign.get_absolute_url()
    return redirect(f"{page}#clocks")


def clocks(request: Request, campaign_id: int) -> HttpResponse:
    """Add a clock, or else edit, reveal, move or remove the one whose key is `key`."""
    seat = seat_for(request.user, campaign_id, gm=True)
    if request.method != "POST":
        return _page(request, seat)
    campaign, key = seat.campaign, request.POST.get("key", "")
    if button := next((name for name in BUTTONS if name in request.POST), None):
        with refusal_as_message(request):
            BUTTONS[button](campaign=campaign, gm=request.user, key=key)
        return redirect("clocks", campaign_id)
    clock = next((each for each in campaign.clocks.all() if each.key.hex == key), None)
    # What was typed for a clock that is gone stays in the form for a new one.
    form = ClockForm(clock, request.POST) if clock else NewClockForm(request.POST)
    if form.is_valid():
        with refusal_on_form(form):
            if key:
                edits = form.edits() if isinstance(form, ClockForm) else {}
                edit_clock(campaign=campaign, gm=request.user, key=key, edits=edits)
            else:
                add_clock(campaign=campaign, gm=request.user, **form.cleaned_data)
            return redirect("clocks", campaign_id)
    return _page(request, seat, form, clock)


def _page(
    request: Request, seat: Seat, refused: forms.Form | None = None, refused_clock: Clock | None = None
) -> HttpResponse:
    context = {
        "clock_forms": [
            (each, refused if each == refused_clock else ClockForm(each)) for each in visible_clocks(seat)
        ],
        "new_form": refused if refused and not refused_clock else NewClockForm(initial=NEW_CLOCK),
    }
    return render(request, "party/clock_settings.html", seat.context() | context)
