"""A person's notices, and the poll behind live pages."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.notices.live import pulse_of
from campaigns.notices.operations import notices_of
from campaigns.players.requests import Request

SHOWN = 50


@require_safe
def notices(request: Request) -> HttpResponse:
    latest = list(notices_of(request.user).select_related("seat__campaign").order_by("-pk")[:SHOWN])
    if latest:
        notices_of(request.user).filter(is_read=False, pk__lte=latest[0].pk).update(is_read=True)
    return render(request, "notices/notices.html", {"notices": latest})


@require_safe
@never_cache
def pulse(request: Request) -> HttpResponse:
    now = pulse_of(request.user)
    return HttpResponse(status=204) if now == request.GET.get("seen") else HttpResponse(now, "text/plain")
