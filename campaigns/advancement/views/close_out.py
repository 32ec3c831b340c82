"""Closing out a game session, catching someone up on one, and mending one."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.advancement import change_previews, close_out, mending
from campaigns.advancement.close_out_form import AwardsForm, CatchUpForm
from campaigns.advancement.forms import CloseOutForm, MendReasonForm
from campaigns.advancement.given_awards import given_awards
from campaigns.advancement.mend_form import MendForm
from campaigns.advancement.reviews import review_change
from campaigns.campaign.access import seat_for
from campaigns.characters.access import active_characters, active_shared_sheets
from campaigns.common.forms import IdempotentForm, post_data, refusal_on_form
from campaigns.common.request_checks import allow_long_form
from campaigns.players.requests import Request
from rules.engine.history import UndoBlocked
from rules.engine.refusals import Refusal


@allow_long_form
def close(request: Request, campaign_id: int, planned_id: int | None = None) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign, rules = seat.campaign, seat.campaign.system.extras.close_out
    data = post_data(request)
    since = close_out.game_sessions_since_pace(campaign)
    today, number = datetime.now(ZoneInfo(campaign.time_zone)).date(), campaign.game_session_count + 1
    form = CloseOutForm(data, initial={"played_on": today, "number": number})
    sheets = [*active_characters(seat), *active_shared_sheets(seat)]
    awards_form = AwardsForm(campaign, sheets, data, initial=rules.initial(since))
    context = seat.context() | {"form": form, "awards": awards_form, "advice": rules.advice(since)}

    if form.is_valid() and (
        earlier := campaign.game_sessions.filter(idempotency_key=form.cleaned_data["idempotency_key"]).first()
    ):
        return redirect(earlier)
    if data is not None and (cleaned := awards_form.read()) and form.is_valid():
        answers, awards = cleaned
        try:
            review = review_change(request, lambda: change_previews.preview_awards(awards))
            close_out.require_next_number(campaign, form.cleaned_data["number"])
            if review.is_confirmed:
                game_session = close_out.close_out(
                    campaign=campaign,
                    gm=request.user,
                    answers=answers,
                    present=awards_form.present,
                    awards=awards,
                    **form.cleaned_data,
                )
                messages.success(request, f"You closed out game session {game_session.number}.")
                return redirect(game_session)
            context |= review.context
        except Refusal as refusal:
            awards_form.party.refuse(refusal)
            form.renumber(number)
    return render(request, "advancement/close_out.html", context)


@allow_long_form
def catch_up(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    game_session = get_object_or_404(seat.campaign.closed_out_game_sessions, number=number)
    data = post_data(request)
    awarded = set(close_out.active_awards(game_session).values_list("character", flat=True))
    party = [character for character in active_characters(seat) if character.pk not in awarded]
    form = IdempotentForm(data)
    awards_form = CatchUpForm(seat.campaign, party, data, initial=game_session.answers)
    context = seat.context() | {
        "form": form,
        "awards": awards_form,
        "game_session": game_session,
        "catching_up": True,
    }

    if form.is_valid() and close_out.is_recorded_for(game_session, form.cleaned_data["idempotency_key"]):
        return redirect(game_session)
    if form.is_valid() and (cleaned := awards_form.read()):
        answers, awards = cleaned
        with refusal_on_form(awards_form.party):
            if not (awards or awards_form.present):
                raise Refusal("Nothing would change. Tick who was there, or who can use these awards.")
            review = review_change(request, lambda: change_previews.preview_awards(awards))
            if review.is_confirmed:
                close_out.catch_up(
                    game_session=game_session,
                    answers=answers,
                    gm=request.user,
                    present=awards_form.present,
                    awards=awards,
                    **form.cleaned_data,
                )
                messages.success(request, f"You caught them up on game session {number}.")
                return redirect(game_session)
            context |= review.context
    return render(request, "advancement/close_out.html", context)


@allow_long_form
def mend(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    game_session = get_object_or_404(seat.campaign.closed_out_game_sessions, number=number)
    awarded = close_out.award_entries(game_session)
    shared = [each for each in active_shared_sheets(seat) if awarded.filter(character=each).exists()]
    data, given = post_data(request), given_awards(game_session, [*active_characters(seat), *shared])
    form = MendReasonForm(data)
    awards_form = MendForm(seat.campaign, given, data, initial=game_session.answers)
    context = seat.context() | {"form": form, "awards": awards_form, "game_session": game_session}

    if form.is_valid() and close_out.is_recorded_for(game_session, form.cleaned_data["idempotency_key"]):
        return redirect(game_session)
    if form.is_valid() and (cleaned := awards_form.read()):
        answers, awards = cleaned
        mends = awards_form.mends(awards)
        try:
            if not mends and answers.party == game_session.answers:
                raise Refusal("Nothing differs from what was recorded.")
            review = review_change(request, lambda: [mending.preview_mend(each) for each in mends])
            if review.is_confirmed:
                mending.mend_close_out(
                    game_session=game_session,
                    gm=request.user,
                    answers=answers,
                    mends=mends,
                    is_left_out={row.character: row.is_left_out for row in awards_form.lines},
                    **form.cleaned_data,
                )
                messages.success(request, f"You mended game session {number}.")
                return redirect(game_session)
            context |= review.context
        except UndoBlocked:
            context["blocked"] = mending.blocked_mends(mends)
        except Refusal as refusal:
            awards_form.party.refuse(refusal)
    return render(request, "advancement/mend.html", context)
