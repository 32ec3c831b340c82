"""The rows of a picker, whose boxes add steps to a draft and take them out again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.library.rows import RowValues
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep

# In characters, which is about four lines on a phone.
LONGEST_GIFTS_SHOWN = 120


@dataclass(frozen=True)
class Box:
    """A checkbox. Ticking it adds its step to the draft, unless it is one of `kept`."""

    step: AnyStep
    is_checked: bool
    # Tells it from the row's other boxes.
    number: int = 0
    # For something that the sheet has, whose step is added by unticking: how many such boxes it has.
    kept: int = 0
    # Such as "2 → 3".
    change: str = ""
    gives: str = ""
    price: str = ""
    is_gated: bool = False
    refusal: Refusal | None = None
    # Whether its step is in the draft. Such a box can be changed back even if the step is refused.
    is_in_draft: bool = False

    @property
    def gives_much(self) -> bool:
        """Whether what it gives is too long to read in passing, and is folded away."""
        return len(self.gives) > LONGEST_GIFTS_SHOWN

    @property
    def is_disabled(self) -> bool:
        return bool(self.refusal) and not self.is_in_draft


class PickerRow(NamedTuple):
    name: str
    boxes: Sequence[Box]
    tags: Sequence[str] = ()
    library_row: RowValues | None = None
    # The requirements that only the GM can judge, in words.
    needs_ruling: str = ""
