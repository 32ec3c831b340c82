"""The end of a campaign: archiving it, bringing it back, and deleting it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.campaign.access import seat_for
from campaigns.campaign.operations import set_archived
from campaigns.leaving.deleting import delete_campaign
from campaigns.leaving.forms import NameItForm
from campaigns.players.requests import Request
from campaigns.web.posts import posted


def archive(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True, even_archived=True)
    if request.method == "POST":
        set_archived(campaign=seat.campaign, gm=request.user, archived="bring_back" not in request.POST)
        return redirect(seat.campaign)
    return render(request, "leaving/archive.html", seat.context())


def delete(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True, even_archived=True)
    form = NameItForm(seat.campaign.name, posted(request))
    if form.is_valid():
        delete_campaign(campaign=seat.campaign, gm=request.user)
        messages.success(request, f"{seat.campaign} was deleted.")
        return redirect("home")
    return render(request, "leaving/delete_campaign.html", seat.context() | {"form": form})
