"""Marks: counters such as hit points, which change during a game session and stay outside the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.numbers import LARGEST

# Begins the key of a mark that a GM added, so that it can't be one of the game's.
COUNTER_PREFIX = "table-"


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

    def clamp(self, stored: int) -> int:
        return max(0, min(stored, LARGEST if self.maximum is None else self.maximum))

    def shown(self, stored: int) -> int:
        return (self.maximum or 0) - self.clamp(stored) if self.counts_down else self.clamp(stored)

    def name_of(self, stored: int) -> str | None:
        return self.names[self.clamp(stored) - 1] if self.names and self.clamp(stored) else None

    def stored_after(self, stored: int, by: int) -> int:
        """Return the value to store when the number shown changes by `by`."""
        return self.clamp(self.clamp(stored) + (-by if self.counts_down else by))
