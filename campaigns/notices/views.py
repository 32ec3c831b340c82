"""A person's notices, and the GM's Discord page."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.campaign.access import seat_for
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.common.htmx import refusal_as_message
from campaigns.common.optional_writes import optional_write
from campaigns.notices import webhooks
from campaigns.notices.forms import WebhookForm
from campaigns.notices.live import live
from campaigns.notices.models import Webhook
from campaigns.notices.operations import notices_of
from campaigns.players.requests import Request

MAX_SHOWN = 50


@require_safe
def notices(request: Request) -> HttpResponse:
    # A campaign's row may hold a whole game, so it is read once and not joined to each notice.
    own = notices_of(request.user).select_related("seat").prefetch_related("seat__campaign")
    latest = list(own.order_by("-pk")[:MAX_SHOWN])
    if latest:
        with optional_write():
            notices_of(request.user).filter(is_read=False, pk__lte=latest[0].pk).update(is_read=True)
    return render(request, "notices/notices.html", {"notices": latest})


@live
def discord(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    form = WebhookForm(post_data(request))
    if form.is_valid():
        with refusal_on_form(form, "url"):
            webhooks.connect(campaign=seat.campaign, gm=request.user, url=form.cleaned_data["url"])
            messages.success(request, "Webhook saved. Send a test to see that it works.")
            return redirect("discord", campaign_id)
    webhook = Webhook.objects.filter(campaign=campaign_id).annotate(waiting=Count("messages")).first()
    return render(request, "notices/discord.html", seat.context() | {"form": form, "webhook": webhook})


@require_POST
def send_test(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    with refusal_as_message(request):
        webhooks.send_test(campaign=seat.campaign, gm=request.user)
    return redirect("discord", campaign_id)


@require_POST
def disconnect(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    webhooks.disconnect(campaign=seat.campaign, gm=request.user)
    messages.success(request, "Disconnected. Nothing more goes to Discord.")
    return redirect("discord", campaign_id)


@require_POST
def choose_rolls(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    webhooks.set_posts_rolls(campaign=seat.campaign, gm=request.user, posts_rolls="send" in request.POST)
    return redirect("discord", campaign_id)
