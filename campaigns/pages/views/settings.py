from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.approvals.campaign_settings import change_settings, effects_on_proposals, merge_house_rules
from campaigns.campaign.access import seat_for
from campaigns.campaign.forms import DetailsForm, GatesForm, HouseRulesVersionForm
from campaigns.common.confirmation import reviewed_in
from campaigns.common.fingerprints import fingerprint
from campaigns.common.forms import post_data
from campaigns.common.stale_forms import Stale
from campaigns.common.widgets.forms import RulesForm
from campaigns.players.requests import Request
from rules.engine.house_rules import BaseHouseRules
from rules.engine.model import Model
from rules.engine.refusals import Refusal


def settings(request: Request, campaign_id: int) -> HttpResponse:
    """Edit the details, house rules and gates in one form, so that saving one never loses another's input."""
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign = seat.campaign
    data = post_data(request)
    details = DetailsForm(campaign, data)
    # A game that its house rules define has an editor, and no fields here.
    is_editable = campaign.system.is_editable
    rules = RulesForm(
        Model if is_editable else campaign.system.rules.house_rules,
        "house",
        data,
        initial=campaign.ruleset.house.to_json(),
    )
    gates = GatesForm(campaign, data)
    seen = HouseRulesVersionForm(data, initial={"seen": campaign.house_rules_number})

    context = seat.context() | {"details": details, "rules": rules, "gates": gates, "seen": seen}
    context["budget_keys"] = campaign.ruleset.house.budget_keys()

    is_submitted = data is not None and not rules.is_redraw
    read = (lambda typed: campaign.ruleset.house) if is_editable else campaign.system.read_house_rules
    house = rules.read(read) if is_submitted else None
    if house is not None and details.is_valid() and gates.is_valid() and seen.is_valid():
        version = campaign.house_rules_number if is_editable else seen.cleaned_data["seen"]
        try:
            merged, _ = merge_house_rules(campaign, house, version)
            effects = list(effects_on_proposals(campaign, merged))
            reviewed = fingerprint([(proposal.pk, effect) for proposal, effect in effects])
            if effects and reviewed_in(request) != reviewed:
                return render(
                    request, "pages/settings.html", context | {"effects": effects, "reviewed": reviewed}
                )
            change_settings(
                campaign=campaign,
                gm=request.user,
                house_rules=house,
                seen=version,
                gates=gates.changed_gates(),
                edits=details.edits(),
            )
        except Stale as stale:
            if isinstance(stale.present, BaseHouseRules):
                # The form starts again from the current version, with this GM's edits on top.
                rules = RulesForm(campaign.system.rules.house_rules, "house", initial=merged.to_json())
                rules.refuse(stale)
                seen = HouseRulesVersionForm(initial={"seen": campaign.house_rules_number})
                context |= {"rules": rules, "seen": seen}
            else:
                details.refuse(stale)
        except Refusal as refusal:
            rules.refuse(refusal)
        else:
            messages.success(request, "Settings saved.")
            return redirect("settings", campaign.pk)
    return render(request, "pages/settings.html", context)
