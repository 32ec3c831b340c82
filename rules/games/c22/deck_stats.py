"""A deck in numbers, and how they differ from an earlier deck's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from rules.games.c22.cards import RANK_NAMES, RANKS, values


def average(deck: Sequence[str]) -> str:
    counted = values(deck)
    return f"{fmean(counted):.2f}" if counted else "none"


def spread(deck: Sequence[str]) -> str:
    counted = values(deck)
    return f"{RANK_NAMES[min(counted)]} to {RANK_NAMES[max(counted)]}" if counted else "none"


class Figure(NamedTuple):
    name: str
    before: str
    after: str


@dataclass(frozen=True)
class Bar:
    """How many cards of one rank a deck had, and has."""

    rank: str
    name: str
    before: int
    after: int

    @property
    def blocks(self) -> list[str]:
        """A word for each card, from the foot of the bar up."""
        gain = self.after - self.before
        return ["kept"] * min(self.before, self.after) + ["gained" if gain > 0 else "lost"] * abs(gain)


@dataclass(frozen=True)
class Comparison:
    figures: list[Figure]
    bars: list[Bar]


def compare(before: Sequence[str], after: Sequence[str]) -> Comparison:
    had, has = Counter(values(before)), Counter(values(after))
    return Comparison(
        figures=[
            Figure("Cards", str(len(before)), str(len(after))),
            Figure("Average", average(before), average(after)),
            Figure("Spread", spread(before), spread(after)),
        ],
        bars=[Bar(rank, RANK_NAMES[value], had[value], has[value]) for value, rank in RANKS.items()],
    )
