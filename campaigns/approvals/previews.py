"""Previews of what approving a proposal would do to the current sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from campaigns.approvals.models import Comment, Proposal
from campaigns.approvals.rule_differences import RuleDifference, rule_differences
from campaigns.characters.ledger import require_active
from campaigns.common.fingerprints import fingerprint
from rules.engine.draft import Draft
from rules.engine.facts import Change, Fact
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Price, describe_steps, price_between
from rules.engine.step import AnyStep

COMMENTS_IN_QUEUE = 3


@dataclass(frozen=True)
class ProposalPreview:
    proposal: Proposal
    changes: Sequence[Change] = ()
    price: Price = field(default_factory=dict)
    # Why it can't be approved now.
    refusal: str = ""
    # For a starting sheet.
    totals: Sequence[Fact] = ()
    cap_warnings: Sequence[str] = ()
    # For a character from a file.
    rule_differences: Sequence[RuleDifference] = ()

    @property
    def price_in_words(self) -> str:
        return self.proposal.character.campaign.ruleset.price_in_words(self.price)

    @property
    def costs_more(self) -> bool:
        """Whether it would take more from some balance than the player agreed to."""
        return any(amount > self.proposal.price.get(balance, 0) for balance, amount in self.price.items())

    @property
    def advice(self) -> str:
        """The game's advice to the GM. The proposal must come from `with_details`."""
        advise = self.proposal.character.campaign.system.presentation.proposal_advice
        return "" if self.proposal.is_starting_sheet else advise(_game_sessions_played(self.proposal))

    @property
    def lines(self) -> list[tuple[str, bool]]:
        """Each line of the proposal, and whether it is one of those that need the GM."""
        proposal, character = self.proposal, self.proposal.character
        steps = proposal.steps if proposal.is_undecided else ()
        picks = Draft(character.campaign.ruleset, character.sheet, steps).picks
        gated = {pick.step.describe() for pick in picks if pick.gated}
        distinct = dict.fromkeys(step.describe() for step in steps)
        return list(zip_longest(proposal.lines, (each in gated for each in distinct)))

    @property
    def counter(self) -> "CounterOffer | None":
        steps = self.proposal.counter
        if steps is None or not self.proposal.is_returned:
            return None
        asked, offered = self.proposal.lines, describe_steps(steps)
        return CounterOffer(
            dropped=[line for line in asked if line not in offered],
            added=[line for line in offered if line not in asked],
            preview=_preview_steps(self.proposal, steps),
        )


@dataclass(frozen=True)
class CounterOffer:
    """A counter-offer, as it differs from what the player asked for."""

    dropped: list[str]
    added: list[str]
    preview: ProposalPreview


def preview_proposal(proposal: Proposal) -> ProposalPreview:
    if not proposal.is_starting_sheet:
        return _preview_steps(proposal, proposal.steps)
    character = proposal.character
    presentation, house = character.campaign.system.presentation, character.campaign.ruleset.house
    return ProposalPreview(
        proposal,
        totals=() if character.is_imported else list(presentation.totals(character.sheet, house)),
        cap_warnings=list(presentation.cap_warnings(character.sheet, house)),
        rule_differences=rule_differences(character) if character.is_imported else (),
    )


def _preview_steps(proposal: Proposal, steps: Sequence[AnyStep]) -> ProposalPreview:
    ruleset, sheet = proposal.character.campaign.ruleset, proposal.character.sheet
    try:
        require_active(proposal.character)
        after = ruleset.apply(sheet, steps)
    except Refusal as refusal:
        return ProposalPreview(proposal, refusal=str(refusal))
    return ProposalPreview(proposal, ruleset.changes(sheet, after), price_between(sheet, after))


def _game_sessions_played(proposal: Proposal) -> int:
    return int(proposal.game_sessions_played)  # type: ignore[attr-defined]  # `with_details` annotates it.


class ProposalCard:
    """A proposal from `with_details`, for a template. The preview is lazy, since the HTML may be cached."""

    def __init__(self, proposal: Proposal) -> None:
        self.proposal, character = proposal, proposal.character
        version = proposal.pk, proposal.idempotency_key.hex, proposal.revision
        self.comments = list(proposal.comments.all())
        thread = [(comment.pk, str(comment.author)) for comment in self.comments]
        self.author_has_left = character.player_has_left and proposal.author_id == character.player_id
        author = str(proposal.author), self.author_has_left
        details = [version, author, _game_sessions_played(proposal), thread, character.campaign.gates]
        self.cache_key = fingerprint([*details, character.cache_key, character.campaign.cache_key])

    @property
    def latest_comments(self) -> list[Comment]:
        """The end of the thread, which is all of it that the queue shows."""
        return self.comments[-COMMENTS_IN_QUEUE:]

    @cached_property
    def preview(self) -> ProposalPreview:
        return preview_proposal(self.proposal)
