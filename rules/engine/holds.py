"""Finds what a character's waiting proposals set aside, by trying their steps. Nothing is stored."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic

from rules.engine.announcements import Announcement, InReach, choice_picks_in_words
from rules.engine.refusals import Refusal
from rules.engine.renames import Renames, steps_after
from rules.engine.ruleset import Price, Ruleset, price_between
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep

# Each waiting proposal's steps by its number, oldest first.
WaitingSteps = Mapping[int, Sequence[AnyStep]]


class HeldByProposal(Refusal):
    """The step is legal, but a waiting proposal needs what it would use."""

    def __init__(self, proposal: int) -> None:
        super().__init__(
            "A waiting proposal needs what this would use. It must be answered or withdrawn first."
        )
        self.proposal = proposal


class Holds(Generic[S, H]):
    def __init__(self, ruleset: Ruleset[S, H], sheet: S, waiting: WaitingSteps) -> None:
        self.ruleset = ruleset
        self.sheet = sheet
        # The sheet as if every proposal were approved. A proposal that no longer applies holds nothing.
        self.sheet_if_approved = sheet
        self.applicable: dict[int, Sequence[AnyStep]] = {}
        self.prices: dict[int, Price] = {}
        self.refusals: dict[int, Refusal] = {}
        # The sheet that last passed `check`. A new pick's is checked as an offer, and then as its draft's.
        self._last_allowed: S | None = None
        # The sheet after each step of the proposals that apply.
        self._sheets_on_the_way: list[S] = []
        for proposal, steps in waiting.items():
            sheets = [self.sheet_if_approved.fitted_to(ruleset.house)]
            try:
                for step in steps:
                    sheets.append(step.apply_new(sheets[-1], ruleset.house))
                after = sheets[-1].finish_entry(ruleset.house)
            except Refusal as refusal:
                self.refusals[proposal] = refusal
            else:
                self.applicable[proposal] = steps
                self.prices[proposal] = price_between(self.sheet_if_approved, after)
                self.sheet_if_approved = after
                self._sheets_on_the_way += sheets[1:]

    @cached_property
    def price(self) -> Price:
        return price_between(self.sheet, self.sheet_if_approved)

    @property
    def in_words(self) -> str:
        return self.ruleset.price_in_words(self.price)

    @cached_property
    def spendable(self) -> dict[str, int]:
        """The amount of each balance that is free to spend: its lowest value as the proposals are applied."""
        spendable = self.sheet.balances()
        for sheet in self._sheets_on_the_way:
            spendable = {key: min(spendable[key], left) for key, left in sheet.balances().items()}
        return spendable

    @property
    def to_spend(self) -> list[str]:
        """The amounts free to spend, in words. With 10 XP and a waiting proposal that costs 6, "4 XP".

        A balance is left out until it is enough for its next gain.
        """
        approved = self.sheet_if_approved
        needed = self.ruleset.rules.next_amounts(approved, self.ruleset.house)
        enough = {key: free if 0 < needed.get(key, 1) <= free else 0 for key, free in self.spendable.items()}
        return self.spendable_in_words(approved, enough)

    def spendable_in_words(self, sheet: S, spendable: Mapping[str, int]) -> list[str]:
        """Return what the game says that the sheet has to spend, but with these amounts. 0 is left out."""
        rules = self.ruleset.rules
        # A balance isn't always a field that could be lowered, so replace amounts in the game's text.
        replacements = {
            rules.amount(held, key): rules.amount(spendable[key], key) if spendable[key] else ""
            for key, held in sheet.balances().items()
        }
        amounts = (replacements.get(each, each) for each in rules.to_spend(sheet, self.ruleset.house))
        return [amount for amount in amounts if amount]

    @cached_property
    def announcement(self) -> Announcement:
        """What the character can do now, less what the proposals use and what only they would give."""
        in_reach = self.in_reach(self.sheet, self.sheet_if_approved)
        picks = self.choice_picks_free(self.sheet, self.sheet_if_approved)
        as_levels = {each.choice for each in in_reach}
        unused = [choice_picks_in_words(picks[choice], choice) for choice in picks if choice not in as_levels]
        return Announcement(list(dict.fromkeys(each.what for each in in_reach)), [*self.to_spend, *unused])

    def in_reach(self, sheet: S, if_approved: S) -> list[InReach]:
        """Return the levels that are in reach both without the proposals and with them."""
        in_reach, house = self.ruleset.rules.in_reach, self.ruleset.house
        now = in_reach(sheet, house)
        return (
            [each for each in in_reach(if_approved, house) if each in now]
            if self.applicable and now
            else [*now]
        )

    def choice_picks_free(self, sheet: S, if_approved: S) -> dict[str, int]:
        """Return how many picks each choice has left both without the proposals and with them."""
        picks_left, house = self.ruleset.rules.choice_picks_left, self.ruleset.house
        now, then = picks_left(sheet, house), picks_left(if_approved, house)
        return {choice: min(count, then[choice]) for choice, count in now.items() if choice in then}

    def broken_by(self, sheet: S, renames: Renames = ()) -> Iterator[tuple[int, Refusal]]:
        """Yield each proposal that applies to the present sheet but not to `sheet`, with its refusal.

        The proposals follow the `renames` that led to `sheet`.
        """
        sheet = sheet.without_transient_state()
        for proposal, steps in self.applicable.items():
            try:
                sheet = self.ruleset.apply(sheet, steps_after(renames, steps))
            except Refusal as refusal:
                yield proposal, refusal

    def check(self, sheet: S) -> None:
        """Raise HeldByProposal if a waiting proposal would no longer apply to this sheet."""
        if sheet is not self._last_allowed:
            for proposal, _ in self.broken_by(sheet):
                raise HeldByProposal(proposal)
            self._last_allowed = sheet
