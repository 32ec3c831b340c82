"""Marks: counters such as hit points, which change during a game session and stay outside the ledger."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mark:
    """One counter. Its stored value counts up from 0, so it stays right when `most` grows."""

    key: str
    label: str
    most: int | None = None
    # Drawn as `most` boxes to tick, not as a number.
    boxes: bool = False
    # Shown as what is left of `most`, as hit points are.
    counts_down: bool = False

    def clamp(self, stored: int) -> int:
        return max(0, stored if self.most is None else min(stored, self.most))

    def shown(self, stored: int) -> int:
        return (self.most or 0) - self.clamp(stored) if self.counts_down else self.clamp(stored)

    def moved(self, stored: int, by: int) -> int:
        """Return the value to store when the number shown changes by `by`."""
        return self.clamp(self.clamp(stored) + (-by if self.counts_down else by))
