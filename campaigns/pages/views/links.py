"""Following a [[link]]."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import seat_for
from campaigns.pages.link_targets import targets_of
from campaigns.players.requests import Request
from rules.engine.names import MAX_NAME


@require_safe
def follow_link(request: Request, campaign_id: int) -> HttpResponse:
    """Go to the one thing that has `name`, list several, or offer to make a page."""
    seat = seat_for(request.user, campaign_id)
    name = " ".join(request.GET.get("name", "").split())[:MAX_NAME]
    if not name:
        return redirect("pages", campaign_id)
    targets = targets_of(seat, name)
    if len(targets) == 1:
        return redirect(targets[0].url)
    context = {"name": name, "targets": targets, "parent_tab": "pages"}
    return render(request, "pages/link.html", seat.context() | context)
