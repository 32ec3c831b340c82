"""Marks: counters such as hit points, which change during a game session and stay outside the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.forms import field_key
from rules.engine.numbers import LARGEST

# Begins the key of a mark that a GM added, so that it can't be one of the game's.
COUNTER_PREFIX = "table-"
# The ways in which a counter can be shown, as a form offers them.
COUNTER_STYLES = {
    "count": "A count, up from 0",
    "remaining": "What is left, down from the maximum",
    "boxes": "Boxes to tick",
}


@dataclass(frozen=True)
class Mark:
    """One counter. The stored value always counts up from 0, so it stays right when `maximum` grows."""

    key: str
    label: str
    maximum: int | None = None
    # Drawn as `maximum` boxes to tick, not as a number.
    boxes: bool = False
    # The numbers of the boxes that are drawn joined to the one before.
    joined_boxes: Sequence[int] = ()
    # Shown as what is left of `maximum`, as hit points are.
    counts_down: bool = False
    # For a choice among a few things: the name of each value from 1 to `maximum`.
    names: Sequence[str] = ()
    # True if the game's sheet.html draws this mark itself. All other marks are drawn in one block.
    has_own_place: bool = False
    # The number shown until the mark is first changed. Without one, nothing is marked at first.
    start: int | None = None

    @property
    def stored_at_start(self) -> int:
        return 0 if self.start is None else self.stored_after(0, self.start - self.shown(0))

    def clamp(self, stored: int) -> int:
        return max(0, min(stored, LARGEST if self.maximum is None else self.maximum))

    def shown(self, stored: int) -> int:
        return (self.maximum or 0) - self.clamp(stored) if self.counts_down else self.clamp(stored)

    def name_of(self, stored: int) -> str | None:
        return self.names[self.clamp(stored) - 1] if self.names and self.clamp(stored) else None

    def stored_after(self, stored: int, by: int) -> int:
        """Return the value to store when the number shown changes by `by`."""
        return self.clamp(self.clamp(stored) + (-by if self.counts_down else by))


class Counter(NamedTuple):
    """A mark that a GM defined, either for one campaign or as a track of their own game."""

    name: str
    show: str = "count"
    maximum: int | None = None

    def mark(self, prefix: str = COUNTER_PREFIX) -> Mark:
        key, show = prefix + field_key(self.name), self.show
        return Mark(key, self.name, self.maximum, boxes=show == "boxes", counts_down=show == "remaining")


def maximum_mistake(show: str, maximum: object) -> str:
    """Return what to tell a GM whose counter needs a maximum and has none. Otherwise return no text."""
    is_missing = show != "count" and maximum is None
    return "Say how many boxes there are, or what it counts down from." if is_missing else ""
