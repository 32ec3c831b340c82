"""Editing a game session's page in the journal."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import edit_form_for
from campaigns.campaign.operations import edit_game_session
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.players.requests import Request


def edit(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    session = get_object_or_404(seat.campaign.game_sessions, number=number)
    form = edit_form_for(session, post_data(request))
    if form.is_valid():
        with refusal_on_form(form):
            edit_game_session(game_session=session, gm=request.user, edits=form.edits())
            messages.success(request, "Saved.")
            session.refresh_from_db()
            return redirect(session)
    return render(
        request, "campaign/edit_game_session.html", seat.context() | {"game_session": session, "form": form}
    )
