"""The schedule, a planned game session's page, and the GM's forms for it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.campaign.access import seat_for
from campaigns.common.forms import post_data, read_id, refusal_on_form
from campaigns.common.htmx import refusal_as_message
from campaigns.notices.live import live
from campaigns.players.requests import Request
from campaigns.schedule import answering, planning
from campaigns.schedule.cards import cards_of
from campaigns.schedule.forms import CancelForm, EditPlanForm, NewPlanForm
from campaigns.schedule.listing import characters_to_add, not_answered, other_plans, upcoming_plans
from campaigns.schedule.tables import planned_for
from rules.engine.names import MAX_NAME

PLANS_A_PAGE = 10


@require_safe
@live
def schedule(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    query = request.GET.get("q", "")[:MAX_NAME]
    page = Paginator(upcoming_plans(seat, query), PLANS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "cards": cards_of(page, [seat]), "query": query, "others": other_plans(seat)}
    return render(request, "schedule/schedule.html", seat.context() | context)


@require_safe
@live
def planned_game_session(request: Request, campaign_id: int, planned_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    planned = planned_for(seat, planned_id)
    if planned.game_session:
        return redirect(planned.game_session)
    [card] = cards_of([planned], [seat])
    context = {
        "card": card,
        "planned": planned,
        "not_answered": not_answered(planned),
        "to_add": card.can_change and planned.starts_at and characters_to_add(seat, planned, request.GET),
    }
    return render(request, "schedule/planned.html", seat.context() | context)


def new_plan(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    last = seat.campaign.planned_game_sessions.filter(gm=request.user).order_by("pk").last()
    form = NewPlanForm(seat, post_data(request), like=last)
    if form.is_valid():
        with refusal_on_form(form):
            planned = planning.plan_game_session(campaign=seat.campaign, gm=request.user, **form.arguments())
            messages.success(request, "You planned it, and the party has been told.")
            return redirect(planned)
    return render(request, "schedule/plan_form.html", seat.context() | {"form": form})


def edit_plan(request: Request, campaign_id: int, planned_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    planned = planned_for(seat, planned_id)
    form = EditPlanForm(seat, planned, post_data(request))
    if form.is_valid():
        with refusal_on_form(form):
            planning.edit_plan(planned=planned, gm=request.user, **form.arguments())
            messages.success(request, "Saved.")
            return redirect(planned)
    return render(request, "schedule/plan_form.html", seat.context() | {"form": form, "planned": planned})


def cancel_plan(request: Request, campaign_id: int, planned_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    planned = planned_for(seat, planned_id)
    form = CancelForm(planned, post_data(request))
    if form.is_valid():
        with refusal_on_form(form):
            planning.cancel(planned=planned, gm=request.user, **form.cleaned_data)
            return redirect(planned)
    context = {"form": form, "card": cards_of([planned], [seat])[0]}
    return render(request, "schedule/cancel.html", seat.context() | context)


@require_POST
def arrange(request: Request, campaign_id: int, planned_id: int) -> HttpResponse:
    """Do what one of the GM's buttons on a planned game session's page asks."""
    planned = planned_for(seat_for(request.user, campaign_id, gm=True), planned_id)
    data, gm = request.POST, request.user
    with refusal_as_message(request):
        if "fix" in data:
            planning.choose_date(planned=planned, gm=gm, date_id=read_id(data.get("fix")))
            messages.success(request, "You chose the date. Those who ticked it are down as coming.")
        elif "withdraw" in data:
            planning.withdraw_date(planned=planned, gm=gm, date_id=read_id(data.get("withdraw")))
        elif "take_off" in data:
            answering.take_off_table(planned=planned, gm=gm, answer_id=read_id(data.get("take_off")))
        elif "bring_back" in data:
            planning.bring_back(planned=planned, gm=gm, with_later=data["bring_back"] == "later")
        else:
            answering.add_to_table(planned=planned, gm=gm, character_id=read_id(data.get("character")))
    return redirect(planned)
