"""A deck's statistics, and how they differ from an earlier deck's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from rules.games.c22.cards import RANK_NAMES, RANKS, card_values


def average(deck: Sequence[str]) -> str:
    counted = card_values(deck)
    return f"{fmean(counted):.2f}" if counted else "none"


def spread(deck: Sequence[str]) -> str:
    counted = card_values(deck)
    return f"{RANK_NAMES[min(counted)]} to {RANK_NAMES[max(counted)]}" if counted else "none"


class Statistic(NamedTuple):
    name: str
    before: str
    after: str


@dataclass(frozen=True)
class Bar:
    """One bar of the chart: how many cards of one rank a deck had before, and has now."""

    rank: str
    name: str
    before: int
    after: int

    @property
    def blocks(self) -> list[str]:
        """The state of each card in the bar, from the bottom up: "kept", "gained" or "lost"."""
        gain = self.after - self.before
        return ["kept"] * min(self.before, self.after) + ["gained" if gain > 0 else "lost"] * abs(gain)


@dataclass(frozen=True)
class Comparison:
    figures: list[Statistic]
    bars: list[Bar]


def compare(before: Sequence[str], after: Sequence[str]) -> Comparison:
    had, has = Counter(card_values(before)), Counter(card_values(after))
    return Comparison(
        figures=[
            Statistic("Cards", str(len(before)), str(len(after))),
            Statistic("Average", average(before), average(after)),
            Statistic("Spread", spread(before), spread(after)),
        ],
        bars=[Bar(rank, RANK_NAMES[value], had[value], has[value]) for value, rank in RANKS.items()],
    )
