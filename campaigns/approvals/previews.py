"""Previews of what approving a proposal would do to the current sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from campaigns.approvals.models import Proposal
from campaigns.approvals.rule_differences import RuleDifferences, compare_rules
from campaigns.characters.brief_descriptions import in_brief
from campaigns.characters.item_notes import ItemNote, notes_to_read, stored_notes
from campaigns.characters.ledger import require_open_to
from campaigns.library.write_ins import descriptions_by_key
from rules.engine.budgets import Budgets
from rules.engine.creation import without_finish
from rules.engine.draft import Draft
from rules.engine.facts import Change, Fact
from rules.engine.house_rules import RuleValues
from rules.engine.library.findings import Finding
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Price, price_between
from rules.engine.step import AnySheet, AnyStep


class ProposedItem(NamedTuple):
    """A talent, power or skill that a proposal involves, with what the library says of it."""

    finding: Finding
    description: str


@dataclass(frozen=True)
class ProposalPreview:
    proposal: Proposal
    # Only a GM is told of secret rows.
    for_gm: bool = False
    steps: Sequence[AnyStep] = ()
    price: Price = field(default_factory=dict)
    # The sheet after the steps, if they apply.
    after: AnySheet | None = None
    # Why it can't be approved now.
    refusal: str = ""
    # For a starting sheet.
    budgets: Budgets = field(default_factory=Budgets)
    totals: Sequence[Fact] = ()
    cap_warnings: Sequence[str] = ()

    @property
    def changes(self) -> Sequence[Change]:
        character = self.proposal.character
        return character.ruleset.changes(character.sheet, self.after) if self.after else ()

    @property
    def price_in_words(self) -> str:
        return self.proposal.character.ruleset.price_in_words(self.price)

    @cached_property
    def brings(self) -> Sequence[tuple[str, str]]:
        """What the steps bring besides themselves, each after its verb."""
        character = self.proposal.character
        steps_bring, house = (
            character.system.presentation.steps_bring,
            character.ruleset.house,
        )
        return steps_bring(character.sheet, self.steps, self.after, house) if self.after else ()

    @property
    def costs_more(self) -> bool:
        """Whether it would take more from some balance than the player agreed to."""
        return any(amount > self.proposal.price.get(balance, 0) for balance, amount in self.price.items())

    @cached_property
    def items(self) -> list[ProposedItem]:
        """The library rows and write-ins that the steps add. The game's own skills are neither."""
        character, written = self.proposal.character, descriptions_by_key(self.proposal.write_ins)
        ruleset = character.ruleset_with_library
        return [
            ProposedItem(each, (each.row and each.row.description) or written.get(each.item.key, ""))
            for each in ruleset.examine(self.steps, character.sheet, for_gm=self.for_gm)
            if each.row or each.is_write_in
        ]

    @property
    def lost_notes(self) -> list[ItemNote]:
        """The notes on the things that the steps would take off the sheet."""
        character = self.proposal.character
        if self.after is None:
            return []
        catalog = character.system.rules.catalog
        lost = set(catalog.library_keys_on(character.sheet)) - set(catalog.library_keys_on(self.after))
        return in_brief([note for note in notes_to_read(character) if note.key in lost]) if lost else []

    @property
    def objections(self) -> str:
        """Why the library wouldn't let a player take these steps now, or ""."""
        return " ".join(each.refusal for each, _ in self.items if each.refusal)

    @cached_property
    def rule_differences(self) -> RuleDifferences:
        """The house rules that an imported character was played with, where they aren't the campaign's."""
        character = self.proposal.character
        imported = (RuleValues(*row) for row in character.imported_rules)
        return compare_rules(imported, character.ruleset.house, for_gm=self.for_gm)

    @cached_property
    def starting_items(self) -> list[ProposedItem]:
        """A starting sheet's rows and write-ins. Only the latter are described: the sheet shows the rest."""
        character = self.proposal.character
        written = {key: note.description for key, note in stored_notes(character).items()}
        return [
            ProposedItem(each, "" if each.row else written.get(each.item.key, ""))
            for each in self.proposal.findings(for_gm=self.for_gm)
            if each.row or each.is_write_in
        ]

    @property
    def limited_starting_items(self) -> list[ProposedItem]:
        """The starting items that the library restricts. Only a GM sees gated ones, which may be secret."""
        limited = [
            each
            for each in self.starting_items
            if each.finding.reasons or each.finding.shown_requirements or (each.finding.waits and self.for_gm)
        ]
        return in_brief(limited)

    @property
    def starting_notes(self) -> list[ItemNote]:
        return in_brief(notes_to_read(self.proposal.character, for_gm=self.for_gm))

    @property
    def advice(self) -> str:
        """The game's advice to the GM. The proposal must come from `with_details`."""
        advise = self.proposal.character.system.presentation.proposal_advice
        return advise(game_sessions_played(self.proposal)) if self.proposal.character.is_active else ""

    @property
    def lines(self) -> list[tuple[str, bool]]:
        """Each line of the proposal, and whether to point it out as one of those that need the GM."""
        proposal, character = self.proposal, self.proposal.character
        lines = proposal.lines
        if len(lines) == 1 or not proposal.is_undecided:
            return [(line, False) for line in lines]
        steps = proposal.steps
        picks = Draft(character.ruleset_with_library, character.sheet, steps).picks
        house = character.ruleset.house
        gated = {pick.step.describe_with_rules(house) for pick in picks if pick.gated}
        distinct = dict.fromkeys(step.describe_with_rules(house) for step in without_finish(steps))
        return list(zip_longest(lines, (each in gated for each in distinct)))

    @cached_property
    def counter(self) -> "CounterOffer | None":
        steps = self.proposal.counter
        if steps is None or not self.proposal.is_returned:
            return None
        asked, offered = self.proposal.lines, self.proposal.describe(steps)
        return CounterOffer(
            dropped=[line for line in asked if line not in offered],
            added=[line for line in offered if line not in asked],
            preview=_preview_steps(self.proposal, steps, self.for_gm),
        )


@dataclass(frozen=True)
class CounterOffer:
    """A counter-offer, as it differs from what the player asked for."""

    dropped: list[str]
    added: list[str]
    preview: ProposalPreview


def preview_proposal(proposal: Proposal, *, for_gm: bool = False) -> ProposalPreview:
    if not proposal.is_starting_sheet:
        return _preview_steps(proposal, proposal.steps, for_gm)
    character = proposal.character
    presentation, house = character.system.presentation, character.ruleset.house
    return ProposalPreview(
        proposal,
        for_gm,
        budgets=presentation.budgets(character.sheet, house, is_beginner=character.was_made_in_stages),
        totals=() if character.is_imported else list(presentation.totals(character.sheet, house)),
        cap_warnings=list(presentation.cap_warnings(character.sheet, house)),
    )


def _preview_steps(proposal: Proposal, steps: Sequence[AnyStep], for_gm: bool) -> ProposalPreview:
    ruleset, sheet = proposal.character.ruleset, proposal.character.sheet
    try:
        require_open_to(proposal.character, steps)
        after = ruleset.apply(sheet, steps)
    except Refusal as refusal:
        return ProposalPreview(proposal, for_gm, steps, refusal=str(refusal))
    return ProposalPreview(proposal, for_gm, steps, price_between(sheet, after), after)


def game_sessions_played(proposal: Proposal) -> int:
    attended: int = proposal.game_sessions_played  # type: ignore[attr-defined]  # `with_details` annotates it.
    return proposal.character.earlier_game_session_count + attended
