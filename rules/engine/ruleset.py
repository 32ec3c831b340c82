"""A game as one table plays it: the system, its house rules and its gates."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypedDict

from rules.engine.facts import Change, changes
from rules.engine.sheet import H, S
from rules.engine.step import AnySheet, AnyStep, Gate, apply_entry
from rules.engine.system import System
from rules.engine.words import listing

Price = dict[str, int]


class Telling(TypedDict):
    """An entry in plain words. It is JSON, so that a history can keep it as it was first told."""

    lines: list[str]
    changes: list[Change]
    price: str


def moves_between(before: AnySheet, after: AnySheet) -> dict[str, int]:
    """How far each balance rose or fell, if it did."""
    left = after.balances()
    return {key: left[key] - held for key, held in before.balances().items() if held != left[key]}


def price_between(before: AnySheet, after: AnySheet) -> Price:
    """What the balances lost."""
    return {key: -move for key, move in moves_between(before, after).items() if move < 0}


@dataclass(frozen=True)
class Ruleset(Generic[S, H]):
    system: System[S, H]
    house: H
    # The kinds of step whose gate differs from the game's default.
    gates: Mapping[str, str] = field(default_factory=dict)

    def gate(self, kind: type[AnyStep]) -> Gate:
        return Gate(self.gates.get(kind.key(), kind.gate))

    def gated_kinds(self) -> list[str]:
        """A line for each kind of step that may wait for the GM."""
        return [
            kind.title if self.gate(kind) is Gate.ALWAYS else f"{kind.title}, if {kind.unusual_if}"
            for kind in self.system.steps
            if self.gate(kind) is not Gate.NEVER
        ]

    def is_gated(self, step: AnyStep, sheet: S) -> bool:
        gate = self.gates.get(step.step, step.gate)
        return gate == Gate.ALWAYS or (gate == Gate.IF_UNUSUAL and step.is_unusual(sheet))

    def apply(self, sheet: S, steps: Iterable[AnyStep]) -> S:
        return apply_entry(sheet, steps, self.house)

    def changes(self, before: S, after: S) -> list[Change]:
        return changes(self.system.facts(before, self.house), self.system.facts(after, self.house))

    def price_in_words(self, price: Price) -> str:
        sheet = self.system.sheet
        return listing(sheet.amount(price[key], key) for key in sheet.BALANCES if key in price)

    def tell(self, before: S, steps: Sequence[AnyStep], after: S) -> Telling:
        return Telling(
            lines=describe(steps),
            changes=self.changes(before, after),
            price=self.price_in_words(price_between(before, after)),
        )


AnyRuleset = Ruleset[Any, Any]


def describe(steps: Iterable[AnyStep]) -> list[str]:
    """A line for each step, with repeats counted."""
    lines = Counter(step.describe() for step in steps)
    return [line if times == 1 else f"{line} (×{times})" for line, times in lines.items()]
