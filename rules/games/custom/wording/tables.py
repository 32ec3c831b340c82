"""A table of the rules page, and the sheets and steps from which its numbers are worked out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.values import SheetValues

MAX_ROWS = 30
NOTHING = "–"


@dataclass(frozen=True)
class RulesTable:
    caption: str
    headings: Sequence[str]
    # The first cell of each is its heading.
    rows: Sequence[Sequence[str]]
    # The topics of the statements that it makes needless.
    topics: frozenset[str] = frozenset()
    # For prices: whether it has every step, and they are the same on any sheet.
    is_complete: bool = False

    @property
    def is_flat(self) -> bool:
        """Whether every row says the same."""
        return len({tuple(cells) for _, *cells in self.rows}) == 1


def trial_sheet(
    book: Rulebook,
    *,
    stats: Mapping[str, int] | None = None,
    points: Mapping[str, int] | None = None,
    sessions: int = 0,
    is_creating: bool = False,
) -> SheetValues:
    """Return a starting sheet, with other values for some stats and balances."""
    start = SheetValues.at_start(book)
    points, stats = {**start.points, **(points or {})}, {**start.stats, **(stats or {})}
    return SheetValues(book, points, sessions, stats, {}, is_creating=is_creating)


def usual_stat(book: Rulebook, group: Group) -> Stat:
    """Return a stat that has its group's rules, and the first parent that it could have."""
    parents = book.groups[group.under].stats if group.under else []
    return group.new_stat("", parents[0].name if parents else "")


def steps_up(stat: Stat, most: int) -> Iterator[tuple[int, int]]:
    """Yield each step from a stat's start to its cap, or the first `most` if there is no cap in sight."""
    cap, old = stat.max.constant if stat.max else None, stat.start
    is_short = stat.group.values or (cap is not None and cap - old <= MAX_ROWS)
    for _ in range(MAX_ROWS if is_short else most):
        if (new := stat.group.value_above(old)) is None or (cap is not None and new > cap):
            return
        yield old, new
        old = new
