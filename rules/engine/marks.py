"""Marks: counters such as hit points, which change during a game session and stay outside the ledger."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mark:
    """One counter. Its stored value counts up from 0, so it stays right when `maximum` grows."""

    key: str
    label: str
    maximum: int | None = None
    # Drawn as `maximum` boxes to tick, not as a number.
    boxes: bool = False
    # Shown as what is left of `maximum`, as hit points are.
    counts_down: bool = False

    def clamp(self, stored: int) -> int:
        return max(0, stored if self.maximum is None else min(stored, self.maximum))

    def shown(self, stored: int) -> int:
        return (self.maximum or 0) - self.clamp(stored) if self.counts_down else self.clamp(stored)

    def stored_after(self, stored: int, by: int) -> int:
        """Return the value to store when the number shown changes by `by`."""
        return self.clamp(self.clamp(stored) + (-by if self.counts_down else by))
