"""The one search of a campaign."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import seat_for
from campaigns.common.widgets.browsing import MAX_SEARCH
from campaigns.players.requests import Request
from campaigns.wiki.search import searching
from rules.engine.refusals import Refusal


@require_safe
def search(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    query = request.GET.get("q", "").strip()
    context = seat.context() | {"query": query, "max_length": MAX_SEARCH}
    if query:
        try:
            context["results"] = searching.search(seat, query, request.GET.get("page"))
        except Refusal as refusal:
            context["error"] = refusal
    return render(request, "pages/search.html", context)
