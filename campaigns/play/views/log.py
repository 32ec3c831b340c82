"""The log of rolls, where anyone in the party can also roll a formula."""

from functools import partial

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import seat_for
from campaigns.common.forms import refusal_on_form
from campaigns.common.repeated_posts import run_once
from campaigns.notices.live import live
from campaigns.play.forms.rolls import FormulaForm
from campaigns.play.log import visible_rolls
from campaigns.play.recording import ROLLS_KEPT
from campaigns.play.roll_boxes import blank_formula_form, latest_rolls_context, remember_secrecy
from campaigns.play.table_rolls import rolls_named
from campaigns.play.typed_rolls import roll_formula
from campaigns.players.requests import Request

PAGE_SIZE = 30


@live
def rolls(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, change=request.method == "POST")
    if request.method == "POST":
        form = FormulaForm(request.POST)
        remember_secrecy(request, seat.campaign, form)
    else:
        form = blank_formula_form(request, seat)
    if form.is_valid():
        roll = partial(roll_formula, campaign=seat.campaign, actor=request.user)
        with refusal_on_form(form, "formula"):
            run_once(request, roll, formula=form.cleaned_data["formula"], options=form.options())
            if not request.htmx:
                return redirect("rolls", campaign_id)
            form = blank_formula_form(request, seat)
    if request.htmx.target == "latest-rolls":
        table = request.GET.get("table", "")
        latest = latest_rolls_context(seat, form, table, rolls_named(seat, table))
        return render(request, "play/latest_rolls.html", seat.context() | latest)
    page = Paginator(visible_rolls(seat), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"formula_form": form, "page": page, "rolls_kept": ROLLS_KEPT}
    return render(request, "play/rolls.html", seat.context() | context)


@require_safe
def logged_roll(request: Request, campaign_id: int, roll_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    roll = get_object_or_404(visible_rolls(seat), pk=roll_id)
    return render(request, "play/logged_roll.html", seat.context() | {"roll": roll})
