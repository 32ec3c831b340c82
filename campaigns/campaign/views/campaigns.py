"""The page that shows a campaign's house rules."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import seat_for
from campaigns.players.requests import Request


@require_safe
def house_rules(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    context = seat.context() | {
        "layout": seat.campaign.system.presentation.rules_layout(seat.campaign.ruleset.house),
        "gates": seat.campaign.ruleset.describe_gates(),
    }
    return render(request, "campaign/house_rules.html", context)
