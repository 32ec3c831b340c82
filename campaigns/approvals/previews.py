"""What approving a proposal would do to the sheet as it is now."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.approvals.models import Proposal
from campaigns.characters.ledger import require_active
from rules.engine.facts import Change, Fact
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Price, price_between


@dataclass(frozen=True)
class Preview:
    proposal: Proposal
    changes: Sequence[Change] = ()
    price: Price | None = None
    # Why it can't be approved now.
    refusal: str = ""
    # For a starting sheet.
    totals: Sequence[Fact] = ()
    past_caps: Sequence[str] = ()

    @property
    def price_in_words(self) -> str:
        return self.proposal.character.campaign.ruleset.price_in_words(self.price or {})

    @property
    def costs_more(self) -> bool:
        """Whether it would take more from some balance than the player agreed to."""
        return any(amount > self.proposal.price.get(key, 0) for key, amount in (self.price or {}).items())


def preview(proposal: Proposal) -> Preview:
    character = proposal.character
    ruleset, sheet = character.campaign.ruleset, character.sheet
    if proposal.is_start:
        totals = list(ruleset.system.totals(sheet, ruleset.house))
        return Preview(
            proposal, totals=totals, past_caps=list(ruleset.system.past_caps(sheet, ruleset.house))
        )
    try:
        require_active(character)
        after = ruleset.apply(sheet, proposal.steps)
    except Refusal as refusal:
        return Preview(proposal, refusal=str(refusal))
    return Preview(proposal, ruleset.changes(sheet, after), price_between(sheet, after))
