"""What the forms for a game's parts share."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from campaigns.common.forms import LineField, typed_number
from campaigns.game_editor.commas import doubt_about_commas
from campaigns.game_editor.parts import PartEdit, parts_in
from rules.engine.model import Json
from rules.engine.names import MAX_NAME, clean_line
from rules.engine.numbers import LARGEST
from rules.engine.refusals import InvalidValue, Path
from rules.games.custom.definition import formula_text

# Stands for a name that isn't typed yet, so that the rest can be tried.
UNNAMED = "Unnamed"
INTEGER = re.compile(r"-?[0-9]{1,7}")


@dataclass(frozen=True)
class FieldRow:
    """Fields side by side, by their names, with any button that adds to them."""

    keys: Sequence[str]
    legend: str = ""
    help: str = ""
    css_class: str = ""
    # The value and the text of its `add_row` button.
    add_row: str = ""
    add_label: str = ""


Rows = list[str | Sequence[str] | FieldRow]


@dataclass(frozen=True)
class Fieldset:
    title: str
    rows: Sequence[tuple[FieldRow, Sequence[forms.BoundField]]]
    help: str = ""
    is_folded: bool = False
    css_class: str = ""

    @property
    def is_open(self) -> bool:
        return any(field.errors for _, fields in self.rows for field in fields)


def line(label: str, help_text: str = "", **attributes: str) -> LineField:
    widget = forms.TextInput({"autocomplete": "off", **attributes})
    return LineField(label=label, help_text=help_text, required=False, widget=widget)


class FormulaField(LineField):
    """A formula, or a whole number, which may be written as in any other field: 1,000."""

    def to_python(self, value: object) -> str:
        text = super().to_python(value)
        if (number := typed_number(text)) is None:
            if doubt := doubt_about_commas(text):
                raise forms.ValidationError(doubt)
            return text
        if abs(number) > LARGEST:
            raise forms.ValidationError(f"This must be one number, within ±{LARGEST:,}.")
        return str(number)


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
        # Each looks at several cleaned fields together, and adds any error.
        self.checks: list[Callable[[], None]] = []
        super().__init__(use_required_attribute=False)
        if self.name_example is not None:
            self.add("name", line("Name", self.name_example), self.was, ())
        self.add_fields()
        if data is not None or self.was:
            self.data, self.is_bound = self.initial if data is None else self._with_new_menus(data), True

    def _with_new_menus(self, data: QueryDict) -> QueryDict:
        """Return the posted values, and the first choice of each menu in a row that has just been added."""
        filled = data.copy()
        for key, field in self.fields.items():
            if isinstance(field.widget, forms.Select):
                filled.setdefault(key, self.initial[key])
        return filled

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

    def rows(self, *rows: str | Sequence[str] | FieldRow) -> list[tuple[FieldRow, list[forms.BoundField]]]:
        described = (
            row if isinstance(row, FieldRow) else FieldRow([row] if isinstance(row, str) else row)
            for row in rows
        )
        return [(row, [self[key] for key in row.keys]) for row in described]

    def typed_in(self, key: str) -> str:
        """Return what a field holds, before the form is cleaned."""
        return str((self.posted or QueryDict()).get(key, self.initial[key])).strip()

    def posted_rows(self, path: str) -> dict[int, str]:
        """Return the text of each posted field such as `path.3`, by its number."""
        posted = self.posted or QueryDict()
        numbers = (key.removeprefix(f"{path}.") for key in posted if key.startswith(f"{path}."))
        return {int(each): str(posted[f"{path}.{each}"]) for each in numbers if INTEGER.fullmatch(each)}

    def adds_row(self, path: str) -> bool:
        return self.posted is not None and self.posted.get("add_row") == path

    @property
    def fieldsets(self) -> list[Fieldset]:
        return [Fieldset("", self.rows(*self.fields))]

    @property
    def first_error_id(self) -> str:
        return next((field.auto_id for field in self if field.errors), "")

    def clean(self) -> dict[str, Any]:
        for check in self.checks:
            check()
        return self.cleaned_data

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

    def label_at(self, path: Path) -> str:
        """Return what the page calls the part, one of its stats, or the field for a path in it."""
        if path[:1] == ("names",) and path[1:]:
            return " › ".join(map(str, path[1:]))
        nearest = (self.paths.get(path[:length]) for length in range(len(path), 0, -1))
        key = next(filter(None, nearest), None)
        return str(self[key].label) if key else " › ".join([self.was, *map(str, path)])

    def add_mistake(self, path: Path, message: str) -> None:
        """Show a mistake at the field for its path, or for the nearest table round it."""
        nearest = (self.paths.get(path[:length]) for length in range(len(path), 0, -1))
        self.add_error(next(filter(None, nearest), None if path else self.paths.get(())), message)
