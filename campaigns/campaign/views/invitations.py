"""Creating, showing, revoking and accepting invitations."""

from functools import partial

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.campaign import seats
from campaigns.campaign.access import role_of, seat_for
from campaigns.campaign.forms import InviteForm
from campaigns.campaign.models import Invitation
from campaigns.common import rate_limits
from campaigns.common.htmx import refusal_as_message
from campaigns.players.addresses import is_local_only, link_to_share
from campaigns.players.models import User
from campaigns.players.requests import Request
from campaigns.players.signup import sign_up_by_link
from rules.engine.refusals import Refusal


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
def show(request: Request, campaign_id: int, invitation_id: int) -> HttpResponse:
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


@login_not_required
@rate_limits.limit_wrong_links
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.open().select_related("campaign").filter(token=token).first()
    if invitation is None:
        return render(request, "campaign/invitation_closed.html", status=404)
    campaign = invitation.campaign
    first_page = reverse("new_character", args=[campaign.pk])
    if request.user.is_authenticated and role_of(request.user, campaign.pk):
        return redirect(campaign)
    if seats.is_full(campaign):
        return render(request, "campaign/invitation_closed.html", {"reason": seats.FULL}, status=409)
    if not request.user.is_authenticated:
        on_signup = partial(_join_after_signup, request, invitation)
        return sign_up_by_link(
            request, "campaign/join.html", on_signup=on_signup, next=first_page, campaign=campaign
        )
    if request.method != "POST":
        return render(request, "campaign/join.html", {"campaign": campaign})
    try:
        seats.join(invitation=invitation, user=request.user)
    except Refusal:
        return render(request, "campaign/invitation_closed.html", status=404)
    return redirect(first_page)


def _join_after_signup(request: HttpRequest, invitation: Invitation, user: User) -> None:
    """Seat the new user, unless the campaign filled up or the link was revoked during sign-up."""
    with refusal_as_message(request):
        seats.join(invitation=invitation, user=user)
