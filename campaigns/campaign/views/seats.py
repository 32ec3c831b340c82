"""The list of a campaign's members."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import InviteForm
from campaigns.players.requests import Request
from rules.engine.spelling import in_dictionary_order


@require_safe
def people(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    campaign = seat.campaign
    by_name = in_dictionary_order(campaign.seats.select_related("user"), lambda each: each.user)
    all_seats = sorted(by_name, key=lambda each: not each.is_gm)
    context = seat.context() | {
        "seats": all_seats,
        "is_only_gm": [each for each in all_seats if each.is_gm] == [seat],
        "invitations": campaign.invitations.open().order_by("-pk") if seat.is_gm else (),
        "form": InviteForm(),
    }
    return render(request, "campaign/people.html", context)
