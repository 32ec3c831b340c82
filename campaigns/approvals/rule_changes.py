"""What a change of house rules would do to the proposals that wait."""

from collections.abc import Iterator
from itertools import groupby

from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import waiting_steps
from campaigns.campaign.models import Campaign
from rules.engine.holds import Holds
from rules.engine.ruleset import Ruleset
from rules.engine.sheet import BaseHouseRules


def effects_of(campaign: Campaign, house_rules: BaseHouseRules) -> Iterator[tuple[Proposal, str]]:
    """Each proposal that would stop being legal or change its price, with a sentence that says how."""
    waiting = Proposal.objects.filter(character__campaign=campaign, status=Proposal.Status.WAITING)
    in_order = waiting.select_related("character__campaign").order_by("character", "sent_at", "pk")
    old, new = campaign.ruleset, Ruleset(campaign.system.rules, house_rules)
    for character, group in groupby(in_order, key=lambda proposal: proposal.character):
        proposals = list(group)
        before, after = (Holds(rules, character.sheet, waiting_steps(proposals)) for rules in (old, new))
        for proposal in (each for each in proposals if each.pk in before.prices):
            if proposal.pk in after.refusals:
                yield proposal, f"It would stop being legal. {after.refusals[proposal.pk]}"
            elif before.prices[proposal.pk] != after.prices[proposal.pk]:
                was, now = (
                    old.price_in_words(each.prices[proposal.pk]) or "nothing" for each in (before, after)
                )
                yield proposal, f"Its price would go from {was} to {now}."
