"""The forms for a person's own account of a game session."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Recollection
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.common.htmx import refusal_as_message
from campaigns.pages import recollections
from campaigns.players.requests import Request


def write(request: Request, campaign_id: int, number: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, change=True)
    game_session = get_object_or_404(seat.campaign.game_sessions, number=number)
    own = game_session.recollections.filter(author=request.user).first()
    form = recollections.RecollectionForm(own or Recollection(), post_data(request))
    if form.is_valid():
        with refusal_on_form(form):
            saved = recollections.write_recollection(
                game_session=game_session,
                author=request.user,
                text=form.cleaned_data["text"],
                edits=form.edits(),
            )
            return redirect(saved)
    context = {"game_session": game_session, "recollection": own, "form": form}
    return render(request, "pages/write_recollection.html", seat.context() | context)


def remove(request: Request, campaign_id: int, recollection_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, change=True)
    in_campaign = Recollection.objects.filter(game_session__campaign=campaign_id)
    recollection = get_object_or_404(in_campaign.select_related("game_session", "author"), pk=recollection_id)
    recollections.require_may_remove(seat, recollection)
    if request.method == "POST":
        with refusal_as_message(request):
            recollections.remove_recollection(
                recollection=recollection, actor=request.user, seen=request.POST.get("seen", "")
            )
            messages.success(request, f"You removed the account from {recollection.game_session}.")
            return redirect(recollection.game_session)
    return render(request, "pages/remove_recollection.html", seat.context() | {"recollection": recollection})
