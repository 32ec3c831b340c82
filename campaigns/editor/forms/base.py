"""What the forms for a game's parts share."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from campaigns.common.forms import LineField, typed_number
from campaigns.editor.parts import PartEdit, parts_in
from rules.engine.model import Json
from rules.engine.names import MAX_NAME, clean_line
from rules.engine.refusals import InvalidValue, Path
from rules.games.custom.definition import formula_text

# Stands for a name that isn't typed yet, so that the rest can be tried.
UNNAMED = "Unnamed"
INTEGER = re.compile(r"-?[0-9]{1,7}")


@dataclass(frozen=True)
class Fieldset:
    title: str
    # Each row is one or more fields, side by side.
    rows: Sequence[Sequence[forms.BoundField]]
    help: str = ""
    is_folded: bool = False
    css_class: str = ""

    @property
    def is_open(self) -> bool:
        return any(field.errors for row in self.rows for field in row)


def line(label: str, help_text: str = "", **attributes: str) -> LineField:
    widget = forms.TextInput({"autocomplete": "off", **attributes})
    return LineField(label=label, help_text=help_text, required=False, widget=widget)


class FormulaField(LineField):
    """A formula, or a whole number, which may be written as in any other field: 1,000."""

    def to_python(self, value: object) -> str:
        text = super().to_python(value)
        number = typed_number(text)
        return text if number is None else str(number)


def formula(label: str, help_text: str = "", **attributes: str) -> FormulaField:
    widget = forms.TextInput(
        {"autocomplete": "off", "spellcheck": "false", "autocapitalize": "none", **attributes}
    )
    return FormulaField(label=label, help_text=help_text, required=False, widget=widget)


def menu(label: str, choices: Mapping[str, str], help_text: str = "") -> forms.CharField:
    """Return a menu that takes any value, since the game's own checks say what is wrong with one."""
    return forms.CharField(
        label=label, help_text=help_text, required=False, widget=forms.Select(choices=choices.items())
    )


def tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def shown(source: object) -> str:
    """Return a formula or a number of the definition as its field shows it."""
    return "" if source is None else formula_text(source)


def typed(text: str) -> int | str:
    """Return a whole number as one, and any other text as it is."""
    return int(text) if INTEGER.fullmatch(text) else text


def table(**values: object) -> Json:
    """Return a table of the definition, without what was left blank."""
    return {key: each for key, each in values.items() if each is not False and each not in ("", None, {}, [])}


def read_name(text: str) -> str:
    try:
        return clean_line(text)
    except InvalidValue as error:
        raise forms.ValidationError(f"The name “{text[:MAX_NAME]}” {error}.") from None


class PartForm(forms.Form):
    """A part that exists is bound to what is posted, or else to the draft, so that its mistakes show."""

    section: ClassVar[str]
    # None for a part that has no name of its own.
    name_example: ClassVar[str | None] = None

    def __init__(self, definition: Json, was: str, data: QueryDict | None) -> None:
        """`was` is the part's name. If the draft has none of that name, the part is new."""
        parts = parts_in(definition, self.section)
        self.definition, self.was, self.posted = definition, was if was in parts else "", data
        self.part: Any = parts.get(was, {})
        # The field for each path within the part.
        self.paths: dict[Path, str] = {}
        super().__init__(use_required_attribute=False)
        if self.name_example is not None:
            self.add("name", line("Name", self.name_example), self.was, ())
        self.add_fields()
        if data is not None or self.was:
            self.data, self.is_bound = self.initial if data is None else data, True

    def add(self, key: str, field: forms.Field, initial: object, *paths: Path) -> str:
        self.fields[key], self.initial[key] = field, initial
        self.paths |= dict.fromkeys(paths, key)
        return key

    def add_plain(self, key: str, field: forms.Field, default: object = "") -> None:
        """Add the field for one of the part's own keys."""
        self.add(key, field, shown(self.part.get(key, default)), (key,))

    def add_fields(self) -> None:
        """Add every field but the name."""

    def to_part(self) -> object:
        """Return the part's JSON from the cleaned data."""
        return {}

    def rows(self, *rows: str | Sequence[str]) -> list[list[forms.BoundField]]:
        return [[self[key] for key in ([row] if isinstance(row, str) else row)] for row in rows]

    @property
    def fieldsets(self) -> list[Fieldset]:
        return [Fieldset("", self.rows(*self.fields))]

    @property
    def first_error_id(self) -> str:
        return next((field.auto_id for field in self if field.errors), "")

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        return read_name(name) if name else ""

    @property
    def lacks_name(self) -> bool:
        return "name" in self.fields and not self.cleaned_data["name"]

    @property
    def new_name(self) -> str:
        """What a new part is called if no name is typed."""
        return UNNAMED

    def edit(self) -> PartEdit:
        name = self.cleaned_data.get("name") or self.was or self.new_name
        return PartEdit(self.section, self.was, name, self.to_part())

    def add_mistake(self, path: Path, message: str) -> None:
        """Show a mistake at the field for its path, or for the nearest table round it."""
        nearest = (self.paths.get(path[:length]) for length in range(len(path), 0, -1))
        self.add_error(next(filter(None, nearest), None if path else self.paths.get(())), message)
