"""The list of a campaign's members, and its invitations."""

import segno
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.campaign import seats
from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import InviteForm
from campaigns.common import rate_limits
from campaigns.common.htmx import refusal_as_message
from campaigns.players.addresses import is_local_only, link_to_share
from campaigns.players.requests import Request
from rules.engine.names import MAX_NAME
from rules.engine.spelling import in_dictionary_order, search_by_words, whole_names_first

PEOPLE_A_PAGE = 20


@require_safe
def people(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    campaign = seat.campaign
    by_name = in_dictionary_order(campaign.seats.select_related("user"), lambda each: each.user)
    all_seats = sorted(by_name, key=lambda each: not each.is_gm)
    search = request.GET.get("search", "").strip()[:MAX_NAME]
    found = search_by_words(all_seats, search, lambda each: each.user.name_and_username, lambda _: "")
    found = whole_names_first(found, search, lambda each: (each.user.username, each.user.first_name))
    context = seat.context() | {
        "seats": Paginator(found, PEOPLE_A_PAGE).get_page(request.GET.get("page")),
        "search": search,
        "is_only_gm": [each for each in all_seats if each.is_gm] == [seat],
        "invitations": campaign.invitations.open().order_by("-pk") if seat.is_gm else (),
        "form": InviteForm(),
    }
    return render(request, "campaign/people.html", context)


@require_POST
def invite(request: Request, campaign_id: int) -> HttpResponse:
    campaign = seat_for(request.user, campaign_id, gm=True).campaign
    form = InviteForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Choose how long the link works for.")
        return redirect("people", campaign_id)
    rate_limits.INVITATIONS.consume(request)
    with refusal_as_message(request):
        invitation = seats.invite(campaign=campaign, gm=request.user, duration=form.duration())
        return redirect("invitation", campaign_id, invitation.pk)
    return redirect("people", campaign_id)


@require_safe
def show_invitation(request: Request, campaign_id: int, invitation_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    invitation = get_object_or_404(seat.campaign.invitations.open(), pk=invitation_id)
    link = link_to_share(request, invitation.get_absolute_url())
    context = seat.context() | {
        "invitation": invitation,
        "link": link,
        "is_local_only": is_local_only(link),
        "qr_code": segno.make(link, micro=False).svg_data_uri(scale=8, light="#fff"),
    }
    return render(request, "campaign/invitation.html", context)


@require_POST
def revoke(request: Request, campaign_id: int, invitation_id: int) -> HttpResponse:
    campaign = seat_for(request.user, campaign_id, gm=True).campaign
    seats.revoke(invitation=get_object_or_404(campaign.invitations, pk=invitation_id), gm=request.user)
    messages.success(request, "That link no longer works.")
    return redirect("people", campaign_id)
