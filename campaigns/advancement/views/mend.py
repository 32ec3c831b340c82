"""Mending a close-out, in its own form as it was filled in."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.advancement import close_out, mending
from campaigns.advancement.forms import MendReasonForm
from campaigns.advancement.given_awards import given_awards
from campaigns.advancement.mend_form import MendForm
from campaigns.advancement.reviews import review_change
from campaigns.campaign.access import seat_for
from campaigns.characters.access import active_characters
from campaigns.common.forms import post_data
from campaigns.common.request_checks import allow_long_form
from campaigns.players.requests import Request
from rules.engine.history import UndoBlocked
from rules.engine.refusals import Refusal


@allow_long_form
def mend(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    game_session = get_object_or_404(seat.campaign.closed_out_game_sessions, number=number)
    data, given = post_data(request), given_awards(game_session, active_characters(seat))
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
                    answers=answers.party,
                    own_answers=answers.own,
                    mends=mends,
                    is_left_out={row.character: row.is_left_out for row in awards_form.rows},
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
