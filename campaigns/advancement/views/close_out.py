"""Closing out a game session, catching someone up on one, and mending one."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.advancement import change_previews, close_out, evenings, mending
from campaigns.advancement.close_out_form import CatchUpForm, close_out_awards_form
from campaigns.advancement.forms import CloseOutForm, MendReasonForm
from campaigns.advancement.given_awards import given_awards
from campaigns.advancement.mend_form import MendForm
from campaigns.advancement.reviews import review_change
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Seat
from campaigns.characters.access import active_shared_sheets, party_of
from campaigns.characters.ticks import CharacterTicks
from campaigns.common.forms import IdempotentForm, form_with_input, post_data, refusal_on_form
from campaigns.common.htmx import refusal_as_message
from campaigns.common.request_checks import allow_long_form
from campaigns.players.requests import Request
from campaigns.schedule.models import PlannedGameSession
from campaigns.schedule.tables import planned_for
from rules.engine.history import UndoBlocked
from rules.engine.refusals import Refusal


@allow_long_form
def close(request: Request, campaign_id: int, planned_id: int | None = None) -> HttpResponse:
    """Close out a plan, or an evening that had none."""
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign, data = seat.campaign, post_data(request)
    planned = planned_for(seat, planned_id) if planned_id else None
    played = [] if planned else evenings.left_open(seat)
    if data is None and (elsewhere := _redirect_for_plan(request, seat, planned, played)):
        return elsewhere
    awards_form, pace = close_out_awards_form(seat, planned, data)
    ticks = awards_form.ticks
    if data is None:
        form = CloseOutForm(initial=evenings.first_details(seat, planned))
    else:
        form = form_with_input(CloseOutForm, data, check=not ticks.is_redraw)
    context = seat.context() | {
        "form": form,
        "awards": awards_form,
        "pace": pace,
        # An answer that the site filled in may have changed with the ticks, so the preview words the awards.
        "show_lines": bool(pace.initial),
        "planned": planned,
        "left_open": [each for each in played if each.gm_id == seat.user_id or not ticks.is_large],
    }

    if form.is_valid() and (
        earlier := campaign.game_sessions.filter(idempotency_key=form.cleaned_data["idempotency_key"]).first()
    ):
        return redirect(earlier)
    is_valid = form.is_valid_for(campaign, campaign.game_session_count + 1, is_close_out=True)
    if form.is_bound and (cleaned := awards_form.read()) and is_valid:
        (answers, awards), details = cleaned, form.cleaned_data
        evening = evenings.Evening(
            details["title"], details["played_on"], awards_form.present, awards, planned
        )
        try:
            if planned:
                evenings.require_open(planned)
            evenings.require_another_evening(campaign, details["number"], evening)
            review = review_change(
                request, lambda: change_previews.preview_awards(awards), shared_totals_matter=False
            )
            if review.is_confirmed:
                game_session = close_out.close_out(
                    campaign=campaign,
                    gm=request.user,
                    answers=answers,
                    present=awards_form.present,
                    awards=awards,
                    planned=planned,
                    **details,
                )
                messages.success(request, f"You closed out game session {game_session.number}.")
                return redirect(game_session)
            context |= review.context
        except Refusal as refusal:
            awards_form.party.refuse(refusal)
            if isinstance(refusal, evenings.MayBeRecorded):
                form.renumber(refusal.present)
    return render(request, "advancement/close_out.html", context)


def _redirect_for_plan(
    request: Request, seat: Seat, planned: PlannedGameSession | None, played: Sequence[PlannedGameSession]
) -> HttpResponse | None:
    """Lead away from a plan that can't be closed out, or to the one just played, unless `?unplanned`."""
    if planned:
        with refusal_as_message(request):
            evenings.require_open(planned)
            return None
        return redirect(planned.game_session or seat.campaign)
    if "unplanned" not in request.GET and (latest := evenings.just_played(played, seat)):
        return redirect("close_out_planned", seat.campaign_id, latest.pk)
    return None


@allow_long_form
def catch_up(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    game_session = get_object_or_404(seat.campaign.closed_out_game_sessions, number=number)
    data = post_data(request)
    lacking = party_of(seat).exclude(pk__in=close_out.active_awards(game_session).values("character"))
    ticks = CharacterTicks(
        lacking, data, name="awarded", at_first=(), scope="in play who still lacks these awards"
    )
    form = form_with_input(IdempotentForm, data, check=not ticks.is_redraw)
    awards_form = CatchUpForm(seat.campaign, ticks, data, initial=game_session.answers)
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
    data = post_data(request)
    present = set(game_session.characters.values_list("pk", flat=True))
    awarded = set(close_out.award_entries(game_session).values_list("character", flat=True))
    own = {*present, *awarded, *game_session.left_out, *map(int, game_session.own_answers)}
    ticks = CharacterTicks(party_of(seat), data, name="present", own=own, at_first=present)
    shared = [each for each in active_shared_sheets(seat) if each.pk in awarded]
    given = given_awards(game_session, [*ticks.listed, *ticks.dropped, *shared])
    form = form_with_input(MendReasonForm, data, check=not ticks.is_redraw)
    awards_form = MendForm(seat.campaign, ticks, given, data, initial=game_session.answers)
    context = seat.context() | {"form": form, "awards": awards_form, "game_session": game_session}

    if form.is_valid() and close_out.is_recorded_for(game_session, form.cleaned_data["idempotency_key"]):
        return redirect(game_session)
    if form.is_valid() and (cleaned := awards_form.read()):
        answers, awards = cleaned
        mends = awards_form.mends(awards)
        allowed, context["own_left_out"] = mending.without_own_undos(mends, request.user)
        try:
            if not (mends or awards_form.requested) and answers.party == game_session.answers:
                raise Refusal("Nothing differs from what was recorded.")
            review = review_change(request, lambda: [mending.preview_mend(each) for each in allowed])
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
            context["blocked"] = mending.blocked_mends(allowed)
        except Refusal as refusal:
            awards_form.party.refuse(refusal)
    return render(request, "advancement/mend.html", context)
