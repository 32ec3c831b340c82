"""The list of a campaign's members, and the page for leaving or removing one."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns.campaign import seats
from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import InviteForm
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


@require_safe
def people(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    campaign = seat.campaign
    all_seats = list(campaign.seats.select_related("user").order_by("role", "user__username"))
    context = seat.context() | {
        "seats": all_seats,
        "is_only_gm": [each for each in all_seats if each.is_gm] == [seat],
        "invitations": campaign.invitations.open().order_by("-pk") if seat.is_gm else (),
        "form": InviteForm(),
    }
    return render(request, "campaign/people.html", context)


def remove_seat(request: Request, campaign_id: int, seat_id: int) -> HttpResponse:
    seat = own = seat_for(request.user, campaign_id)
    leaving = seat_id == own.pk
    if not leaving:
        seat = get_object_or_404(seat_for(request.user, campaign_id, gm=True).campaign.seats, pk=seat_id)
    if request.method != "POST":
        context = {"seat": own, "campaign": own.campaign, "other": None if leaving else seat.user}
        return render(request, "campaign/remove_seat.html", context)
    try:
        seats.remove_seat(seat=seat, actor=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("people", campaign_id)
    messages.success(request, f"You have left {own.campaign}." if leaving else f"{seat.user} was removed.")
    return redirect("home") if leaving else redirect("people", campaign_id)
