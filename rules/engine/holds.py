"""What waiting proposals need. No hold is stored: it is found by trying their steps."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic

from rules.engine.refusals import Refusal
from rules.engine.ruleset import Price, Ruleset, price_between
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep

# Each waiting proposal's steps by its number, oldest first.
Waiting = Mapping[int, Sequence[AnyStep]]


class Held(Refusal):
    """The step is legal, but a waiting proposal needs what it would use."""

    def __init__(self, proposal: int) -> None:
        super().__init__("A waiting proposal needs what this would use. Wait for its answer, or withdraw it.")
        self.proposal = proposal


class Holds(Generic[S, H]):
    def __init__(self, ruleset: Ruleset[S, H], sheet: S, waiting: Waiting) -> None:
        self.ruleset = ruleset
        self.sheet = sheet
        # The sheet as if all were approved. One that no longer applies holds nothing.
        self.ahead = sheet
        self.standing: dict[int, Sequence[AnyStep]] = {}
        self.prices: dict[int, Price] = {}
        self.refusals: dict[int, Refusal] = {}
        for proposal, steps in waiting.items():
            try:
                before, self.ahead = self.ahead, ruleset.apply(self.ahead, steps)
            except Refusal as refusal:
                self.refusals[proposal] = refusal
            else:
                self.standing[proposal], self.prices[proposal] = steps, price_between(before, self.ahead)

    @cached_property
    def price(self) -> Price:
        return price_between(self.sheet, self.ahead)

    @property
    def in_words(self) -> str:
        return self.ruleset.price_in_words(self.price)

    def broken_by(self, sheet: S) -> Iterator[tuple[int, Refusal]]:
        """The proposals that apply now and wouldn't if the sheet became `sheet`, each with the reason."""
        sheet = sheet.settled()
        for proposal, steps in self.standing.items():
            try:
                sheet = self.ruleset.apply(sheet, steps)
            except Refusal as refusal:
                yield proposal, refusal

    def check(self, sheet: S) -> None:
        for proposal, _ in self.broken_by(sheet):
            raise Held(proposal)

    def dips_into(self, sheet: S) -> bool:
        """Whether `sheet` has less of a balance than is held: a quick sign that `check` is worth its time."""
        return any(sheet.balances()[key] < held for key, held in self.price.items())
