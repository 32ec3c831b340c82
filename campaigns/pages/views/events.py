from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaigns.common.forms import read_id
from campaigns.pages.live_events import CHANGED, HOLD_OPEN, PlayShown, listener_for, next_events
from campaigns.players.requests import Request

EVENT_STREAM = "text/event-stream"


@login_not_required
@require_GET
@never_cache
def events(request: Request) -> HttpResponse:
    """Hand the page's listener to `serve` to hold open, or else answer at once, so the page asks again."""
    if not request.user.is_authenticated:
        # The page then finds that it has been signed out.
        return HttpResponse(CHANGED, EVENT_STREAM)
    campaign_id, played = (read_id(request.GET.get(name)) for name in ("campaign", "played"))
    after = read_id(request.GET["after"]) if "after" in request.GET else None
    character_ids = {read_id(each) for each in request.GET.get("character", "").split(",") if each}
    shown = PlayShown(campaign_id, after, played, character_ids, request.GET.get("table", ""))
    listener = listener_for(request.user, request.GET.get("seen", ""), shown)
    if listener is None:
        return HttpResponse(CHANGED, EVENT_STREAM)
    hold_open = request.META.get("asgi.scope", {}).get(HOLD_OPEN)
    if hold_open and hold_open(listener, request.session.session_key):
        return HttpResponse(status=204)
    return HttpResponse(next_events([listener]).get(listener, ""), EVENT_STREAM)
