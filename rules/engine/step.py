"""A step: the smallest change to a sheet."""

from abc import abstractmethod
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, ClassVar, Generic, Literal

from rules.engine.catalog import NameField
from rules.engine.model import Json, Model
from rules.engine.refusals import Refusal
from rules.engine.sheet import BaseSheet, H, S
from rules.engine.words import humanize_key, join_words, label_for_key


class Gate(StrEnum):
    """When a player's step waits for the GM."""

    NEVER = "never"
    IF_UNUSUAL = "if_unusual"
    ALWAYS = "always"


class Step(Model, Generic[S, H]):
    """One rule of a game. A subclass sets `step` to its type name, and adds the fields that it needs."""

    # What a form calls this step type.
    title: ClassVar[str]
    # The format strings of `describe` and `describe_done`, which can use `step` and, in the second, `after`.
    # A step whose words need more than its fields overrides the method.
    wording: ClassVar[str] = "{step.title}"
    done_wording: ClassVar[str]
    # The fields that say what this step raises, if `describe_done` gives the value that it reached. Of an
    # entry's steps that have no dice and are alike in these fields, only the last has a line.
    line_fields: ClassVar[tuple[str, ...]] = ()
    gm_only: ClassVar[bool] = False
    # The default gate. A campaign's settings may override it.
    gate: ClassVar[Gate] = Gate.NEVER
    # False if the house rules decide this step's gate, so that the settings page has no menu for it.
    has_gate_setting: ClassVar[bool] = True
    # Describes `is_unusual` for the settings page, in words that can follow "only if".
    unusual_if: ClassVar[str] = ""
    # For a GM's step with no fields: show a button, not a form, for each character it is meant for.
    one_tap: ClassVar[bool] = False
    # Whether the GM's form begins with everyone ticked.
    for_whole_party: ClassVar[bool] = True
    # If true, the GM's button for this step is on each sheet, but not on the party's page.
    only_on_sheets: ClassVar[bool] = False
    # For a GM's step: it can go in a counter-offer, to pay for part of it.
    discount: ClassVar[bool] = False
    # Whether it is bookkeeping, which is left out of the feed and collapsed in a history.
    quiet: ClassVar[bool] = False
    # Whether the feed shows it to the party as a reveal.
    reveals: ClassVar[bool] = False
    # The fields that name an item in the game's catalog. A container's field comes before its contents'.
    name_fields: ClassVar[tuple[NameField, ...]] = ()
    # The fields that name something else which house rules can rename, each with the kinds that it may be.
    house_rule_names: ClassVar[dict[str, tuple[str, ...]]] = {}

    step: str

    @abstractmethod
    def apply(self, sheet: S, house: H) -> S:
        """Return the sheet after this step, or raise Refusal."""

    def try_on(self, sheet: S, house: H) -> S | None:
        """Return the sheet after this step, or None if the step is refused."""
        try:
            return self.apply(sheet, house)
        except Refusal:
            return None

    def apply_new(self, sheet: S, house: H) -> S:
        """Apply a step that is being taken now. Override this for a check that replay must skip."""
        return self.apply(sheet, house)

    def describe(self) -> str:
        """Return one line in the imperative, for offers, picks and previews: "Learn the power Telepathy"."""
        return self.wording.format(step=self)

    def describe_with_rules(self, house: H) -> str:
        """Return `describe`'s line, in the terms that these house rules give."""
        return self.describe()

    def describe_done(self, before: S, after: S, house: H) -> str:
        """Return the line that an entry stores: "Raised Dodge to 4D+1".

        `before` and `after` are the sheets on each side of this step, not of the whole entry.
        Begin with a verb in the past tense, whose subject is the character, and end with no full stop. A
        message puts "You" or several names in front, so the verb can't be "was". What a GM does to a sheet
        begins with "Had": "Had the sheet corrected".
        """
        return self.done_wording.format(step=self, after=after)

    def has_own_line(self, before: S, after: S, house: H) -> bool:
        """Return whether its line says more than the value reached, so that no later line replaces it."""
        return self.is_rolled

    @property
    def is_rolled(self) -> bool:
        """Whether it holds the faces of dice."""
        return False

    def gate_on(self, sheet: S, house: H) -> Gate:
        """Return this step's gate, for a campaign whose settings don't override it."""
        return self.gate

    def is_unusual(self, sheet: S) -> bool:
        return False

    def has_own_terms(self) -> bool:
        """Return whether the player typed terms that no library row covers. If so, no row lifts the gate."""
        return False

    @classmethod
    def stand_ins(cls, sheet: S) -> Json:
        """Return placeholder values for empty fields, so that a picker can work out each row's price."""
        return {}

    @classmethod
    def is_meant_for(cls, sheet: S) -> bool:
        """Return whether a GM's step suits this character. The GM's forms leave out those it doesn't."""
        return True

    @classmethod
    def type_name(cls) -> str:
        return str(cls.model_fields["step"].default)

    def to_json(self) -> Json:
        return {"step": self.step} | self.model_dump(mode="json", exclude_defaults=True)


AnyStep = Step[Any, Any]
AnySheet = BaseSheet[Any]


def apply_entry(sheet: S, steps: Iterable[AnyStep], house: object, *, is_new: bool = False) -> S:
    """Return the sheet after all of an entry's steps, or raise Refusal."""
    sheet = sheet.fitted_to(house)
    for step in steps:
        sheet = step.apply_new(sheet, house) if is_new else step.apply(sheet, house)
    return sheet.finish_entry(house)


class Correct(Step[AnySheet, Any]):
    """The GM's manual edit, which every game has. Each key given replaces the old value entirely."""

    title = "Correct the sheet"
    gm_only = True

    step: Literal["correct"] = "correct"
    sheet: dict[str, Any]

    @classmethod
    def between(cls, present: AnySheet, wanted: AnySheet) -> "Correct":
        """Return the correction that sets only the keys which differ."""
        old = present.to_json()
        return cls(sheet={key: value for key, value in wanted.to_json().items() if value != old[key]})

    def apply(self, sheet: AnySheet, house: Any) -> AnySheet:
        return sheet.corrected(self.sheet, house)

    def describe(self) -> str:
        keys = join_words(map(humanize_key, sorted(self.sheet)))
        return f"Correct the {keys or 'sheet'}"

    def describe_done(self, before: AnySheet, after: AnySheet, house: Any) -> str:
        fields = type(after).model_fields
        labels = [field.title or label_for_key(key) for key, field in fields.items() if key in self.sheet]
        return f"Had the sheet corrected: {join_words(labels)}" if labels else "Had the sheet corrected"
