"""Showing a campaign's picture, and editing the picture and the journal's pages."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaigns.campaign import operations
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Picture
from campaigns.common import pictures
from campaigns.common.request_checks import allow_upload
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal

MAX_PICTURE_SIDE = 1280


@require_safe
@cache_control(private=True, max_age=24 * 60 * 60)
def picture(request: Request, campaign_id: int) -> HttpResponse:
    return Picture.response(seat_for(request.user, campaign_id).campaign)


@allow_upload(pictures.MAX_BYTES)
def change_picture(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    context = seat.context() | {"limits": pictures.LIMITS_IN_WORDS}
    if request.method == "POST":
        try:
            operations.set_picture(campaign=seat.campaign, gm=request.user, webp=_chosen_picture(request))
        except Refusal as refusal:
            context["error"] = refusal
        else:
            messages.success(request, "You changed the campaign's picture.")
            return redirect(seat.campaign)
    return render(request, "campaign/picture.html", context)


def _chosen_picture(request: Request) -> bytes | None:
    """Return the upload as a WebP, or None for the game's own picture."""
    if "remove" in request.POST:
        return None
    if (upload := request.FILES.get("picture")) is None:
        raise Refusal("Choose a picture first.")
    return pictures.read_upload(upload, MAX_PICTURE_SIDE)
