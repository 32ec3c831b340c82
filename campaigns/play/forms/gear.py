"""The forms of a list of gear, and that list as a page draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.characters.models import Character
from campaigns.characters.roster import RosterPage
from campaigns.common.editing import Edit, EditForm, Edits
from campaigns.common.forms import AmountField, LineField, NameField, WholeNumberField, short_box
from campaigns.play.gear import UnreadableRoll
from campaigns.play.models import MAX_GEAR_FORMULA, MAX_GEAR_NOTE, MAX_GEAR_ROLLS, GearItem, GearRoll
from rules.engine.numbers import LARGEST
from rules.engine.refusals import Refusal
from rules.engine.typed_text.advantage import can_take_advantage

# The names of each roll's two fields.
ROLL_FIELDS = [(f"formula{number}", f"label{number}") for number in range(1, MAX_GEAR_ROLLS + 1)]
ROLL_FIELD_NAMES = [name for pair in ROLL_FIELDS for name in pair]


def _rolls_text(values: Sequence[str]) -> str:
    """Return the rolls as a line of gear stores them, given the values of `ROLL_FIELD_NAMES`."""
    rolls = (GearRoll(*pair) for pair in zip(values[::2], values[1::2], strict=True))
    return "\n".join(str(roll) for roll in rolls if roll.formula)


class GearDetailsForm(forms.Form):
    """The base of the forms that add and edit a line: all but its count."""

    name = NameField(widget=short_box("Rope"))
    note = LineField(required=False, max_length=MAX_GEAR_NOTE, widget=short_box(""))

    def add_roll_fields(self) -> None:
        for number, (formula, label) in enumerate(ROLL_FIELDS, 1):
            self.fields[label] = NameField(
                label=f"Label {number}", required=False, widget=short_box("Damage")
            )
            self.fields[formula] = LineField(
                label=f"Dice {number}", required=False, max_length=MAX_GEAR_FORMULA, widget=short_box("1d8+2")
            )

    @property
    def roll_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[label], self[formula]) for formula, label in ROLL_FIELDS]

    @property
    def shows_rolls(self) -> bool:
        """Whether the form was refused with rolls in it, which must then be in sight."""
        return self.is_bound and any(self[name].value() for name in ROLL_FIELD_NAMES)

    def clean(self) -> None:
        for formula, label in ROLL_FIELDS:
            if "#" in self.cleaned_data.get(formula, ""):
                self.add_error(formula, "Leave out the #, and put the label in its own box.")
            elif self.cleaned_data.get(label) and self.cleaned_data.get(formula) == "":
                self.add_error(formula, f"Which dice does {self.cleaned_data[label]} roll?")

    def refuse(self, refusal: Refusal) -> None:
        """Show the refusal of a roll under that roll's dice."""
        if not isinstance(refusal, UnreadableRoll):
            return self.add_error(None, str(refusal))
        names = (name for name, _ in ROLL_FIELDS if self.cleaned_data[name] == refusal.roll.formula)
        return self.add_error(next(names, None), str(refusal.cause))

    def add_error(self, field: str | None, error: Any) -> None:
        """Focus the first field with an error, since the form is taller than a phone's screen."""
        if field and not self.errors:
            self.fields[field].widget.attrs["autofocus"] = True
        super().add_error(field, error)

    @property
    def rolls_text(self) -> str:
        return _rolls_text([self.cleaned_data[name] for name in ROLL_FIELD_NAMES])


class NewGearForm(GearDetailsForm):
    count = WholeNumberField(initial=1, min_value=0, max_value=LARGEST)

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.add_roll_fields()


class GearForm(EditForm, GearDetailsForm):
    """Edits a line. It has no count, so a form that was left open can't bring an old count back."""

    def __init__(self, item: GearItem, data: QueryDict | None = None) -> None:
        super().__init__(item, data)
        self.auto_id = f"gear{item.pk}_%s"
        self.add_roll_fields()
        values = [value for roll in item.rolls for value in roll]
        for index, name in enumerate(ROLL_FIELD_NAMES):
            self.initial[name] = values[index] if index < len(values) else ""
            self.fields[name].show_hidden_initial = True

    def edits(self) -> Edits:
        """Return the edits, with all the rolls as one."""
        edits = super().edits()
        if edits.keys() & ROLL_FIELD_NAMES:
            before = _rolls_text([self._posted_initial(name) or "" for name in ROLL_FIELD_NAMES])
            edits["rolls_text"] = Edit("Rolls", before, self.rolls_text)
        return {name: edit for name, edit in edits.items() if name not in ROLL_FIELD_NAMES}

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, UnreadableRoll):
            GearDetailsForm.refuse(self, refusal)
            return
        has_edited_rolls = bool(set(self.changed_data) & set(ROLL_FIELD_NAMES))
        super().refuse(refusal)
        if has_edited_rolls:
            initial = {self[name].html_initial_name: self.initial[name] for name in ROLL_FIELD_NAMES}
            self.data = dict(self.data) | initial


class AmountForm(forms.Form):
    amount = AmountField()


@dataclass(frozen=True)
class RollButtons:
    """A roll of a line of gear, with the text that each of its buttons sends."""

    roll: GearRoll
    written: str
    # Empty unless the roll has a lone d20.
    with_advantage: str = ""
    with_disadvantage: str = ""

    @classmethod
    def of(cls, roll: GearRoll, written: str) -> "RollButtons":
        if not can_take_advantage(roll.formula):
            return cls(roll, written)
        label = written.removeprefix(roll.formula)
        return cls(roll, written, f"{roll.formula} adv{label}", f"{roll.formula} dis{label}")


@dataclass(frozen=True)
class GearLine:
    """A line of gear with its two forms. `refused` is the one that was just refused, if either was."""

    item: GearItem
    refused: forms.Form | None

    @property
    def link_id(self) -> str:
        """The id of the link that fetches its forms."""
        return f"change-gear-{self.item.pk}"

    @property
    def roll_buttons(self) -> list[RollButtons]:
        return [RollButtons.of(*each) for each in self.item.roll_buttons]

    @property
    def refused_amount(self) -> AmountForm | None:
        return self.refused if isinstance(self.refused, AmountForm) else None

    @property
    def refused_edit(self) -> GearForm | None:
        return self.refused if isinstance(self.refused, GearForm) else None

    @cached_property
    def form(self) -> GearForm:
        return self.refused_edit or GearForm(self.item)


@dataclass(frozen=True)
class GearList:
    """A character's gear, or the party's stash, as a page shows it."""

    items: Sequence[GearItem]
    # A form that was refused, and the id of its line.
    refused: forms.Form | None = None
    refused_item_id: int = 0
    # For the stash: the sheets that the reader may hand its gear to.
    recipients: Sequence[Character] = ()
    # If there are too many to list: the search that found those.
    roster: RosterPage | None = None
    # Where the gear that was just handed over went.
    done: str = ""

    @property
    def lines(self) -> list[GearLine]:
        return [
            GearLine(item, self.refused if item.pk == self.refused_item_id else None) for item in self.items
        ]

    @property
    def is_refused(self) -> bool:
        return self.refused is not None

    @property
    def errors(self) -> Sequence[object]:
        """The refusal of a tap on a line that is gone."""
        is_listed = any(item.pk == self.refused_item_id for item in self.items)
        if not self.refused or is_listed or isinstance(self.refused, NewGearForm):
            return ()
        return self.refused.non_field_errors()

    @property
    def refused_new(self) -> NewGearForm | None:
        return self.refused if isinstance(self.refused, NewGearForm) else None

    @cached_property
    def form(self) -> NewGearForm:
        """The form that adds a line."""
        return self.refused_new or NewGearForm()
