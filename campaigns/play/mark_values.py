"""A mark with its present value, and what is needed to draw it."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.marks import COUNT, MAX_BOXES, Mark, Stored

# How much of a clock's ring each line between two segments takes.
CLOCK_LINE = 0.018
MOST_TAPS, MOST_TAPS_ON_A_CLOCK = 4, 12


class Box(NamedTuple):
    number: int
    is_ticked: bool
    # What a tap on it sends: a MarkChange's `box` for a single box, and its `by` for any other.
    change: int
    is_joined: bool


@dataclass(frozen=True)
class MarkValue:
    """A mark, with what is stored for it."""

    mark: Mark
    stored: Stored = None
    copies: tuple["MarkValue", ...] = ()
    # For a copy: the name that its player gave it.
    copy_name: str = ""
    # On a sheet where nothing is known to be harm, any track may be.
    may_be_harm: bool = False

    def __str__(self) -> str:
        if self.mark.names:
            return self.mark.name_of(self.stored) or "none"
        return str(self.value) if self.mark.maximum is None else f"{self.value}/{self.mark.maximum}"

    @property
    def value(self) -> int:
        """The number shown."""
        return self.mark.shown(self.stored)

    @property
    def takes_amount(self) -> bool:
        """Whether its − and + have a box for an amount between them. A few taps do for a short one."""
        most = MOST_TAPS_ON_A_CLOCK if self.mark.is_clock else MOST_TAPS
        return not self.mark.names and (self.mark.maximum is None or self.mark.maximum > most)

    @property
    def is_hidden(self) -> bool:
        """Whether it has nothing to mark, like the slots of a spell level that is yet to come."""
        return self.mark.maximum == 0

    @property
    def is_untouched(self) -> bool:
        return self.value == self.mark.shown(None)

    @property
    def share_used(self) -> float:
        """How much is ticked or lost since its start, from 0 to 1. A count has none, unless it is of harm."""
        at_start = self.mark.marked(None)
        used = self.mark.marked(self.stored) - at_start
        if used <= 0 or (self.mark.show == COUNT and not self.mark.is_harm):
            return 0
        return used / (self.mark.maximum - at_start if self.mark.maximum else used + 1)

    @property
    def is_alarming(self) -> bool:
        """Whether it is drawn in red."""
        return bool(self.share_used) and (self.mark.is_harm or self.may_be_harm)

    @property
    def boxes(self) -> list[Box]:
        mark = self.mark
        if not (mark.has_boxes and mark.maximum and mark.maximum <= MAX_BOXES):
            return []
        ticked, value = mark.ticked(self.stored), self.value
        boxes = []
        for number in range(1, mark.maximum + 1):
            if mark.has_single_boxes:
                change = -number if number in ticked else number
            else:
                change = (number - 1 if number in ticked else number) - value
            boxes.append(Box(number, number in ticked, change, number in mark.joined_boxes))
        return boxes

    @property
    def clock_lines(self) -> str:
        """The SVG dashes that part a clock's segments, each 1 long. One segment, or very many, have none."""
        segments = self.mark.maximum or 0
        line = segments * CLOCK_LINE / (2 if segments > MAX_BOXES / 2 else 1)
        return f"{line / 2:.3f} {1 - line:.3f} {line / 2:.3f} 0" if 1 < segments <= MAX_BOXES else ""
