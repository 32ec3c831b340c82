"""The GM's settings pages, and the house rules as players read them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.campaign import operations
from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import DetailsForm, GatesForm, SeenForm
from campaigns.campaign.models import Campaign
from campaigns.players.requests import Request
from campaigns.widgets.forms import RulesForm
from rules.engine.house_rules import explain
from rules.engine.refusals import Refusal


@require_safe
def house_rules(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "rules": explain(seat.campaign.ruleset.house),
        "gates": seat.campaign.ruleset.gated_kinds(),
    }
    return render(request, "campaign/house_rules.html", context)


def settings(request: Request, campaign_id: int) -> HttpResponse:
    """One form in three parts, so that saving one part never loses what was typed in another."""
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign = seat.campaign
    data = request.POST if request.method == "POST" else None
    details = DetailsForm(campaign, data)
    rules = RulesForm(campaign.system.house_rules, "house", data, initial=campaign.house_rules)
    gates = GatesForm(campaign, data)
    seen = SeenForm(data, initial={"seen": campaign.house_rules_number})

    if data is not None and not rules.edited_rows:
        try:
            if _save(request, campaign, details, rules, gates, seen):
                messages.success(request, "Settings saved.")
                return redirect("settings", campaign.pk)
        except Refusal as refusal:
            rules.refuse(refusal)
            seen = SeenForm(initial={"seen": campaign.house_rules_number})
    context = {
        "seat": seat,
        "campaign": campaign,
        "details": details,
        "rules": rules,
        "gates": gates,
        "seen": seen,
    }
    return render(request, "campaign/settings.html", context)


def _save(
    request: Request,
    campaign: Campaign,
    details: DetailsForm,
    rules: RulesForm,
    gates: GatesForm,
    seen: SeenForm,
) -> bool:
    house = rules.read(campaign.system.read_house_rules)
    if not (details.is_valid() & gates.is_valid() & seen.is_valid()) or house is None:
        return False
    operations.change_house_rules(campaign=campaign, gm=request.user, house_rules=house, **seen.cleaned_data)
    operations.change_gates(campaign=campaign, gm=request.user, gates=gates.changed_gates())
    operations.change_details(campaign=campaign, gm=request.user, **details.cleaned_data)
    return True
