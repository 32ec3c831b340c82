"""The GM's settings pages, and the house rules as players read them."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.approvals.rule_changes import effects_of
from campaigns.campaign import operations
from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import DetailsForm, GatesForm, SeenForm
from campaigns.notices.operations import announce_house_rules
from campaigns.players.requests import Request
from campaigns.web.posts import posted
from campaigns.widgets.editing import EditConflict
from campaigns.widgets.forms import RulesForm
from rules.engine.house_rules import describe_house_rules
from rules.engine.refusals import Refusal


@require_safe
def house_rules(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    context = seat.context() | {
        "rules": describe_house_rules(seat.campaign.ruleset.house),
        "gates": seat.campaign.ruleset.describe_gates(),
    }
    return render(request, "campaign/house_rules.html", context)


def settings(request: Request, campaign_id: int) -> HttpResponse:
    """One form in three parts, so that saving one part never loses what was typed in another."""
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign = seat.campaign
    data = posted(request)
    details = DetailsForm(campaign, data)
    rules = RulesForm(campaign.system.rules.house_rules, "house", data, initial=campaign.house_rules)
    gates = GatesForm(campaign, data)
    seen = SeenForm(data, initial={"seen": campaign.house_rules_number})

    context = seat.context() | {"details": details, "rules": rules, "gates": gates, "seen": seen}

    is_sent = data is not None and not rules.edited_rows
    house = rules.read(campaign.system.read_house_rules) if is_sent else None
    if house is not None and details.is_valid() and gates.is_valid() and seen.is_valid():
        effects = list(effects_of(campaign, house))
        reviewed = " ".join(f"{proposal.pk}: {effect}" for proposal, effect in effects)
        if effects and request.POST.get("reviewed") != reviewed:
            return render(
                request, "campaign/settings.html", context | {"effects": effects, "reviewed": reviewed}
            )
        try:
            with transaction.atomic():
                if version := operations.change_house_rules(
                    campaign=campaign, gm=request.user, house_rules=house, **seen.cleaned_data
                ):
                    announce_house_rules(version)
                operations.change_gates(campaign=campaign, gm=request.user, gates=gates.changed_gates())
                operations.change_details(campaign=campaign, gm=request.user, edits=details.edits())
        except EditConflict as conflict:
            details.refuse(conflict)
        except Refusal as refusal:
            rules.refuse(refusal)
            context["seen"] = SeenForm(initial={"seen": campaign.house_rules_number})
        else:
            messages.success(request, "Settings saved.")
            return redirect("settings", campaign.pk)
    return render(request, "campaign/settings.html", context)
