"""What waiting proposals need. No hold is stored: it is found by trying their steps."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic

from rules.engine.refusals import Refusal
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
        # The sheet as if all were approved. One that no longer applies holds nothing.
        self.sheet_if_approved = sheet
        self.applicable: dict[int, Sequence[AnyStep]] = {}
        self.prices: dict[int, Price] = {}
        self.refusals: dict[int, Refusal] = {}
        for proposal, steps in waiting.items():
            try:
                before, self.sheet_if_approved = (
                    self.sheet_if_approved,
                    ruleset.apply(self.sheet_if_approved, steps),
                )
            except Refusal as refusal:
                self.refusals[proposal] = refusal
            else:
                self.applicable[proposal], self.prices[proposal] = (
                    steps,
                    price_between(before, self.sheet_if_approved),
                )

    @cached_property
    def price(self) -> Price:
        return price_between(self.sheet, self.sheet_if_approved)

    @property
    def in_words(self) -> str:
        return self.ruleset.price_in_words(self.price)

    @cached_property
    def free(self) -> dict[str, int]:
        """The least that each balance has on the way: it counts on no proposal, and none needs it."""
        sheet, free = self.sheet, self.sheet.balances()
        for steps in self.applicable.values():
            for step in steps:
                sheet = step.apply(sheet, self.ruleset.house)
                free = {key: min(free[key], left) for key, left in sheet.balances().items()}
            sheet = sheet.finish_entry(self.ruleset.house)
        return free

    @property
    def to_spend(self) -> list[str]:
        """What could be spent now: neither what the proposals need, nor what they would give."""
        ahead = self.sheet_if_approved
        # A balance needn't be a field that could be lowered, so it is the game's words that are amended.
        amended = {
            ahead.amount(held, key): ahead.amount(self.free[key], key) if self.free[key] else ""
            for key, held in ahead.balances().items()
        }
        amounts = (amended.get(each, each) for each in self.ruleset.rules.to_spend(ahead, self.ruleset.house))
        return [amount for amount in amounts if amount]

    def broken_by(self, sheet: S) -> Iterator[tuple[int, Refusal]]:
        """The proposals that apply now and wouldn't if the sheet became `sheet`, each with the reason."""
        sheet = sheet.without_transient_state()
        for proposal, steps in self.applicable.items():
            try:
                sheet = self.ruleset.apply(sheet, steps)
            except Refusal as refusal:
                yield proposal, refusal

    def check(self, sheet: S) -> None:
        for proposal, _ in self.broken_by(sheet):
            raise HeldByProposal(proposal)
