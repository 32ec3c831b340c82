"""Starting a campaign, changing its settings, and archiving it."""

from collections.abc import Mapping

from django.db import transaction

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign, HouseRulesVersion, Role
from campaigns.players.models import User
from campaigns.widgets.editing import Edits, apply_edits
from rules.engine import limits
from rules.engine.house_rules import describe_change
from rules.engine.refusals import Refusal
from rules.engine.sheet import BaseHouseRules
from rules.systems import SYSTEMS

MAX_CAMPAIGNS = 200
MAX_HOUSE_RULE_ITEMS = 200


@transaction.atomic
def start_campaign(*, gm: User, name: str, game: str, time_zone: str = "UTC") -> Campaign:
    if gm.seats.filter(role=Role.GM).count() >= MAX_CAMPAIGNS:
        raise Refusal(f"You run {MAX_CAMPAIGNS} campaigns, which is the most. Hand one over first.")
    house_rules = SYSTEMS[game].rules.house_rules().to_json()
    campaign = Campaign.objects.create(name=name, game=game, time_zone=time_zone, house_rules=house_rules)
    campaign.house_rules_versions.create(number=1, values=house_rules, author=gm)
    campaign.seats.create(user=gm, role=Role.GM)
    return campaign


@transaction.atomic
def change_details(*, campaign: Campaign, gm: User, edits: Edits) -> None:
    campaign = lock_as_gm(campaign.pk, gm)
    apply_edits(campaign, edits)
    campaign.touch()


@transaction.atomic
def change_house_rules(
    *, campaign: Campaign, gm: User, house_rules: BaseHouseRules, seen: int
) -> HouseRulesVersion | None:
    """Make a new version for later entries. `seen` is the number of the version that the GM's form showed."""
    campaign = lock_as_gm(campaign.pk, gm)
    if house_rules == campaign.ruleset.house:
        return None
    if seen != campaign.house_rules_number:
        raise Refusal("The house rules changed while this form was open. Saving again replaces that change.")
    for key, value in house_rules:
        if isinstance(value, dict | tuple):
            title = type(house_rules).model_fields[key].title
            limits.require_at_most(MAX_HOUSE_RULE_ITEMS, len(value), f"“{title}”", "items")
    lines = describe_change(campaign.ruleset.house, house_rules)
    campaign.house_rules = house_rules.to_json()
    campaign.house_rules_number += 1
    campaign.save(update_fields=["house_rules", "house_rules_number"])
    campaign.touch()
    return campaign.house_rules_versions.create(
        number=campaign.house_rules_number, values=campaign.house_rules, lines=lines, author=gm
    )


@transaction.atomic
def change_gates(*, campaign: Campaign, gm: User, gates: Mapping[str, str]) -> None:
    """Set the gates of the kinds of step given, and leave the others."""
    campaign = lock_as_gm(campaign.pk, gm)
    kinds = campaign.system.rules.step_types
    campaign.gates = {
        key: gate for key, gate in {**campaign.gates, **gates}.items() if gate != kinds[key].gate
    }
    campaign.save(update_fields=["gates"])
    campaign.touch()


@transaction.atomic
def set_archived(*, campaign: Campaign, gm: User, archived: bool) -> None:
    """Proposals, drafts and invitations are left as they are, for the day that it is brought back."""
    campaign = lock_as_gm(campaign.pk, gm, even_archived=True)
    campaign.is_archived = archived
    campaign.save(update_fields=["is_archived"])
    campaign.touch()
