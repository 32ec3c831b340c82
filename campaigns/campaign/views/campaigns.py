"""The pages that start a campaign and show its house rules."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import StartForm
from campaigns.campaign.operations import start_campaign
from campaigns.common.forms import post_data
from campaigns.players.requests import Request
from rules.engine.house_rules import describe_house_rules
from rules.engine.refusals import Refusal


def start(request: Request) -> HttpResponse:
    form = StartForm(post_data(request))
    if form.is_valid():
        try:
            return redirect(start_campaign(gm=request.user, **form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "campaign/start.html", {"form": form})


@require_safe
def house_rules(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    context = seat.context() | {
        "rules": describe_house_rules(seat.campaign.ruleset.house),
        "gates": seat.campaign.ruleset.describe_gates(),
    }
    return render(request, "campaign/house_rules.html", context)
