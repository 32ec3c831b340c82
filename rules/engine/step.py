"""A step: the smallest change to a sheet."""

from abc import abstractmethod
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, ClassVar, Generic, Literal

from rules.engine.model import Json, Model
from rules.engine.sheet import BaseSheet, H, S
from rules.engine.words import humanize_key, join_words


class Gate(StrEnum):
    """When a player's step waits for the GM."""

    NEVER = "never"
    IF_UNUSUAL = "if_unusual"
    ALWAYS = "always"


class Step(Model, Generic[S, H]):
    """A subclass is one rule. It narrows `step` to its key, and adds the fields that the rule needs."""

    # What a form calls this kind of step.
    title: ClassVar[str]
    gm_only: ClassVar[bool] = False
    # The default, which a campaign may change.
    gate: ClassVar[Gate] = Gate.NEVER
    # When `is_unusual` holds, in words that can follow "only if".
    unusual_if: ClassVar[str] = ""
    # A GM's step with no fields that is a button, for everyone whom it suits, and not a form.
    one_tap: ClassVar[bool] = False
    # Whether the GM's form begins with everyone ticked.
    for_whole_party: ClassVar[bool] = True
    # A GM's step that can go in a counter-offer, to pay for part of it.
    discount: ClassVar[bool] = False
    # Bookkeeping, which stays out of the feed and is folded away in a history.
    quiet: ClassVar[bool] = False
    # The feed shows it to the party as a reveal.
    reveals: ClassVar[bool] = False

    step: str

    @abstractmethod
    def apply(self, sheet: S, house: H) -> S:
        """The sheet after this step, or a Refusal."""

    @abstractmethod
    def describe(self) -> str:
        """One line, as an order: "Learn the power Telepathy"."""

    def is_unusual(self, sheet: S) -> bool:
        return False

    @classmethod
    def is_meant_for(cls, sheet: S) -> bool:
        """Whether a GM's step is meant for such a character at all. The GM's forms leave out the others."""
        return True

    @classmethod
    def type_name(cls) -> str:
        return str(cls.model_fields["step"].default)

    def to_json(self) -> Json:
        return {"step": self.step} | self.model_dump(mode="json", exclude_defaults=True)


AnyStep = Step[Any, Any]
AnySheet = BaseSheet[Any]


def apply_entry(sheet: S, steps: Iterable[AnyStep], house: object) -> S:
    """The sheet after all of an entry's steps, or a Refusal."""
    for step in steps:
        sheet = step.apply(sheet, house)
    return sheet.finish_entry(house)


class Correct(Step[AnySheet, Any]):
    """Every game's step for what no rule foresaw: each key given replaces the old one whole."""

    title = "Correct the sheet"
    gm_only = True

    step: Literal["correct"] = "correct"
    sheet: dict[str, Any]

    @classmethod
    def between(cls, present: AnySheet, wanted: AnySheet) -> "Correct":
        """The correction that gives only the keys which differ."""
        old = present.to_json()
        return cls(sheet={key: value for key, value in wanted.to_json().items() if value != old[key]})

    def apply(self, sheet: AnySheet, house: Any) -> AnySheet:
        return sheet.from_json(sheet.finish_entry(house).to_json() | self.sheet)

    def describe(self) -> str:
        keys = join_words(map(humanize_key, sorted(self.sheet)))
        return f"Correct the {keys or 'sheet'}"
