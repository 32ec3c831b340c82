"""Archiving, restoring and deleting a campaign."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.campaign.access import seat_for
from campaigns.common.forms import post_data
from campaigns.deletion.forms import ConfirmNameForm
from campaigns.deletion.operations import delete_campaign, set_archived
from campaigns.players.requests import Request


def archive(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True, even_archived=True)
    if request.method == "POST":
        set_archived(campaign=seat.campaign, gm=request.user, archived="bring_back" not in request.POST)
        return redirect(seat.campaign)
    return render(request, "deletion/archive.html", seat.context())


def delete(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True, even_archived=True)
    form = ConfirmNameForm(seat.campaign.name, post_data(request))
    if form.is_valid():
        delete_campaign(campaign=seat.campaign, gm=request.user)
        messages.success(request, f"{seat.campaign} was deleted.")
        return redirect("home")
    return render(request, "deletion/delete_campaign.html", seat.context() | {"form": form})
