"""Changing a campaign's settings, and previewing the effect of new house rules on waiting proposals."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from django.db import transaction
from django.urls import reverse

from campaigns.approvals.claims import end_lapsed_claims
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import waiting_steps
from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign, Role
from campaigns.campaign.operations import change_details, change_gates
from campaigns.characters.merge import conflicts, merge
from campaigns.characters.refitting import refit_sheets, rename_shared_kinds
from campaigns.common.editing import Edits
from campaigns.common.stale_forms import Stale
from campaigns.notices.operations import notify, post_to_channel
from campaigns.players.models import User
from rules.engine import limits
from rules.engine.holds import Holds
from rules.engine.house_rules import BaseHouseRules
from rules.engine.names import normalize_name
from rules.engine.refusals import Refusal
from rules.engine.renames import keys_after, steps_after
from rules.engine.ruleset import Ruleset
from rules.engine.words import join_words

MAX_HOUSE_RULE_ITEMS = 200


def effects_on_proposals(campaign: Campaign, house_rules: BaseHouseRules) -> Iterator[tuple[Proposal, str]]:
    """Yield each proposal that would stop being legal or change its price, with a sentence that says how."""
    waiting = Proposal.objects.filter(character__campaign=campaign, status=Proposal.Status.WAITING)
    ordered = waiting.select_related("character__campaign").order_by("character", "sent_at", "pk")
    for character, group in groupby(ordered, key=lambda proposal: proposal.character):
        character.campaign, proposals = campaign, list(group)
        house = character.house_rules_after(house_rules)
        old, new = character.ruleset, Ruleset(campaign.system.for_house_rules(house).rules, house)
        renames = house.renames_since(old.house)
        steps = waiting_steps(proposals)
        before = Holds(old, character.sheet, steps)
        renamed = {pk: steps_after(renames, each) for pk, each in steps.items()}
        after = Holds(new, character.sheet.fitted_to(house), renamed)
        for proposal in (each for each in proposals if each.pk in before.prices):
            price = before.prices[proposal.pk]
            if proposal.pk in after.refusals:
                yield proposal, f"It would break the rules. {after.refusals[proposal.pk]}"
            elif _amounts(keys_after(renames, "balance", price)) != _amounts(after.prices[proposal.pk]):
                was, now = old.price_in_words(price), new.price_in_words(after.prices[proposal.pk])
                yield proposal, f"Its price would go from {was or 'nothing'} to {now or 'nothing'}."


def _amounts(price: Mapping[str, int]) -> dict[str, int]:
    return {normalize_name(balance): amount for balance, amount in price.items()}


def merge_house_rules(
    campaign: Campaign, edited: BaseHouseRules, seen: int
) -> tuple[BaseHouseRules, list[str]]:
    """Apply the edits of a form that showed version `seen` to the current house rules.

    Also return a phrase for each rule where that would overwrite someone else's change.
    """
    if seen == campaign.house_rules_number:
        return edited, []
    system, current = campaign.system, campaign.ruleset.house
    if (version := campaign.house_rules_versions.filter(number=seen).first()) is None:
        raise Refusal("This form is out of date. Reload the page.")
    sides = system.read_house_rules(version.values).to_json(), edited.to_json(), current.to_json()
    keys = {path[0] for path, _ in conflicts(*sides)}
    overwritten = [f"“{rule.title}” to: {rule.value}" for rule in current.describe() if rule.key in keys]
    return system.read_house_rules(merge(*sides)), overwritten


@transaction.atomic
def change_house_rules(*, campaign: Campaign, gm: User, house_rules: BaseHouseRules, seen: int) -> None:
    """Save a new version, which applies to later entries. `seen` is the version that the form showed."""
    campaign = lock_as_gm(campaign.pk, gm)
    house_rules, overwritten = merge_house_rules(campaign, house_rules, seen)
    if overwritten:
        message = f"Someone else has changed {join_words(overwritten)}. Save again to replace that."
        raise Stale(message, campaign.ruleset.house)
    if house_rules == campaign.ruleset.house:
        return
    for title, length in house_rules.list_lengths().items():
        limits.require_at_most(MAX_HOUSE_RULE_ITEMS, length, f"“{title}”", "items")
    lines = house_rules.describe_change_from(campaign.ruleset.house)
    rename_shared_kinds(campaign, house_rules)
    campaign.house_rules = house_rules.to_json()
    campaign.house_rules_number += 1
    campaign.save(update_fields=["house_rules", "house_rules_number"])
    campaign.forget_rules()
    refit_sheets(campaign)
    campaign.count_change()
    campaign.house_rules_versions.create(
        number=campaign.house_rules_number, values=campaign.house_rules, lines=lines, author=gm
    )
    url = reverse("house_rules", args=[campaign.pk])
    post_to_channel(
        campaign_id=campaign.pk, subject="The house rules changed", text="; ".join(lines), url=url
    )
    text = f"{gm} changed the house rules."
    notify(campaign.seats.all(), actor=gm, text=text, url=url, quote="\n".join(lines))


@transaction.atomic
def change_settings(
    *,
    campaign: Campaign,
    gm: User,
    house_rules: BaseHouseRules,
    seen: int,
    gates: Mapping[str, str],
    edits: Edits,
) -> None:
    """Save the three parts of the settings page, all or nothing."""
    needed_another_gm = lock_as_gm(campaign.pk, gm).own_characters_need_another_gm
    change_house_rules(campaign=campaign, gm=gm, house_rules=house_rules, seen=seen)
    change_gates(campaign=campaign, gm=gm, gates=gates)
    change_details(campaign=campaign, gm=gm, edits=edits)
    if (edit := edits.get("own_characters_need_another_gm")) and edit.after != needed_another_gm:
        end_lapsed_claims(campaign)
        text = f"{gm} switched {'on' if edit.after else 'off'} “{edit.label}”."
        url = reverse("settings", args=[campaign.pk])
        notify(campaign.seats.filter(role=Role.GM), actor=gm, text=text, url=url)
