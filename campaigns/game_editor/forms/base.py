"""What the forms for a game's parts share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from django import forms
from django.http import QueryDict

from campaigns.game_editor.forms.fields import (
    INTEGER,
    FormulaField,
    line,
    read_name,
    shown,
    typed,
)
from campaigns.game_editor.mentions import lost_conditions_in_words
from campaigns.game_editor.parts import PartEdit
from campaigns.game_editor.things import ThingEdit
from rules.engine.model import Json
from rules.engine.names import without
from rules.engine.refusals import Path
from rules.games.custom.constructs.base import MEMBERS, Construct
from rules.games.custom.constructs.item import ITEM_KINDS

# Stands for a name that isn't typed yet, so that the rest can be tried.
UNNAMED = "Unnamed"


@dataclass(frozen=True)
class Heading:
    """How the editor's first page introduces a construct."""

    title: str
    help: str = ""
    # What one of its parts is called, or "" if none can be added.
    noun: str = ""
    is_rare: bool = False
    # Whether a game has at most one such part.
    has_one_part: bool = False
    # The title in a shared sheet's editor, if the usual one speaks of characters.
    shared_title: str = ""

    def for_sheet(self, sheet: str) -> Self:
        return replace(self, title=self.shared_title) if sheet and self.shared_title else self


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
    # The text of a button that draws the form again, for a browser without JavaScript.
    redraw_label: str = ""


Rows = list[str | Sequence[str] | FieldRow]
BoundRows = Sequence[tuple[FieldRow, Sequence[forms.BoundField]]]


@dataclass(frozen=True)
class Fieldset:
    title: str
    rows: BoundRows
    help: str = ""
    is_folded: bool = False
    css_class: str = ""
    # Whether the part has something set in it, so that it starts unfolded.
    is_in_use: bool = False
    # Any OrderedRows, which the template draws before the other rows.
    listing: object = None

    @property
    def is_open(self) -> bool:
        return self.is_in_use or any(field.errors for _, fields in self.rows for field in fields)


class PartForm(forms.Form):
    """The form for one part. Each field that a subclass declares edits the construct's key of that name.

    A part that exists is bound to what is posted, or else to the game draft, so that its mistakes show.
    """

    construct: ClassVar[type[Construct]]
    heading: ClassVar[Heading]
    # None for a part that has no name of its own.
    name_example: ClassVar[str | None] = None
    page: ClassVar[str] = "game_editor/part.html"
    is_in_shared_sheets: ClassVar[bool] = True
    # Whether it is drawn again with what the game has gained. False if its own rows come from other parts.
    offers_later_parts: ClassVar[bool] = True

    def __init__(self, definition: Json, was: str, data: QueryDict | None, member: str = "") -> None:
        """`was` is the part's name. If the game draft has none of that name, the part is new."""
        parts = self.construct.parts_in(definition)
        self.definition, self.was, self.posted = (
            definition,
            was if was in parts else "",
            (data or QueryDict()).copy(),
        )
        self.part: Any = parts.get(was, {})
        self.part_title = self.was and self.construct.title_of(was, self.part)
        self.member = member
        # The field for each path within the part.
        self.paths: dict[Path, str] = {}
        # Each looks at several cleaned fields together, and adds any error.
        self.checks: list[Callable[[], None]] = []
        super().__init__(use_required_attribute=False)
        refilled = self.choose_starting_part()
        if self.name_example is not None:
            self.add("name", line("Name", self.name_example), self.part_title, ())
            self.order_fields(["name"])
        for key in self.base_fields:
            self.add_plain(key, self.fields[key])
        self.add_fields()
        for key in (key for key in self.fields if key.startswith(refilled)):
            self.posted[key] = self.initial[key] or ""
        if data is not None or self.was:
            self.data, self.is_bound = (
                self.initial if data is None else self._with_new_menus(self.posted),
                True,
            )

    @classmethod
    def searched_in(cls, part: Any) -> str:
        """Return more words by which a search finds a part, to follow its noun."""
        return ""

    def choose_starting_part(self) -> tuple[str, ...]:
        """Replace `part`, if the form is to begin from another. Return how the keys to refill begin."""
        return ()

    def _with_new_menus(self, data: QueryDict) -> QueryDict:
        """Return the posted values, and the first choice of each menu in a row that has just been added."""
        filled = data.copy()
        for key, field in self.fields.items():
            if isinstance(field.widget, forms.Select):
                filled.setdefault(key, self.initial[key])
        return filled

    def add(self, key: str, field: forms.Field, initial: object, *paths: Path) -> str:
        """Add a field, which shows the mistakes at these paths. A menu always offers its present value."""
        if isinstance(field.widget, forms.Select) and initial and initial not in dict(field.widget.choices):
            owner = field if isinstance(field, forms.ChoiceField) else field.widget
            owner.choices = [*field.widget.choices, (initial, str(initial))]
        self.fields[key], self.initial[key] = field, initial
        self.paths |= dict.fromkeys(paths, key)
        return key

    def add_plain(self, key: str, field: forms.Field) -> None:
        """Add the field for one of the construct's keys, with the part's value or else the default."""
        declared = self.construct.model_fields[key]
        default = None if declared.is_required() else declared.default
        value = self.part.get(key, default)
        self.add(key, field, value if isinstance(field, forms.BooleanField) else shown(value), (key,))

    def require(self, key: str, message: str) -> None:
        """Refuse the form with this message while the field is blank."""
        self.checks.append(lambda: None if self.typed_in(key) else self.add_error(key, message))

    def add_fields(self) -> None:
        """Add the fields that the class can't declare, since they depend on the game draft."""

    def to_part(self) -> Any:
        """Return the part with the declared fields' values, less what is blank or at its default."""
        part = without(self.part, *self.base_fields)
        for key, declared in self.construct.model_fields.items():
            if field := self.base_fields.get(key):
                text = self.cleaned_data[key]
                value = typed(text) if isinstance(field, FormulaField) else text
                if (
                    declared.is_required()
                    or value not in ("", declared.default)
                    or value == self.part.get(key)
                ):
                    part[key] = value
        return part

    def rows(self, *rows: str | Sequence[str] | FieldRow) -> list[tuple[FieldRow, list[forms.BoundField]]]:
        described = (
            row if isinstance(row, FieldRow) else FieldRow([row] if isinstance(row, str) else row)
            for row in rows
        )
        return [(row, [self[key] for key in row.keys]) for row in described]

    def has_any(self, *keys: str) -> bool:
        return any(key in self.part for key in keys)

    def typed_in(self, key: str) -> str:
        """Return what a field holds, before the form is cleaned."""
        return str(self.posted.get(key, self.initial[key])).strip()

    def is_untouched(self, keys: Iterable[str]) -> bool:
        """Return whether these fields all hold what they began with."""
        return not any(self.fields[key].has_changed(self.initial[key], self[key].data) for key in keys)

    def posted_rows(self, path: str) -> dict[int, str]:
        """Return the text of each posted field such as `path.3`, by its number."""
        numbers = (key.removeprefix(f"{path}.") for key in self.posted if key.startswith(f"{path}."))
        return {int(each): str(self.posted[f"{path}.{each}"]) for each in numbers if INTEGER.fullmatch(each)}

    def adds_row(self, path: str) -> bool:
        return self.posted.get("add_row") == path

    @property
    def fieldsets(self) -> list[Fieldset]:
        return [Fieldset("", self.rows(*self.fields))]

    @property
    def question(self) -> str:
        """What the GM must be shown once before the form is kept, or ""."""
        return ""

    @property
    def definition_if_removed(self) -> Json:
        return self.construct.with_parts(
            self.definition, without(self.construct.parts_in(self.definition), self.was)
        )

    @property
    def removal_notes(self) -> list[str]:
        """Sentences on what else would follow if it were removed."""
        notes = []
        if self.construct.kind in ITEM_KINDS:
            notes.append("It also comes off any section, card, reset or outcome.")
        if lost := lost_conditions_in_words(self.definition, self.definition_if_removed):
            notes.append(lost)
        return notes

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

    def edit(self) -> PartEdit | ThingEdit:
        name = self.cleaned_data.get("name") or self.was or UNNAMED
        return PartEdit(self.construct, self.was, name, self.to_part())

    def label_at(self, path: Path) -> str:
        """Return what the page calls the part, one of its members, or the field for a path in it."""
        if path[:1] == (MEMBERS,) and path[1:]:
            return " › ".join(map(str, path[1:]))
        key = self._nearest_field(path)
        return str(self[key].label) if key else " › ".join([self.part_title, *map(str, path)])

    def owns(self, path: Path) -> bool:
        """Return whether a mistake at this path within the part is for this form to show."""
        return True

    def field_at(self, path: Path) -> str | None:
        """Return the field that shows a mistake at this path within the part, if one does."""
        return self._nearest_field(path) if path else self.paths.get(())

    def field_for_name(self, name: str) -> str | None:
        """Return the field in which the part, or one of its members, was given this name."""
        return self.paths.get((MEMBERS, name), "name" if "name" in self.fields else None)

    def without_errors(self) -> Self:
        """Return a copy in which each field that has an error holds the value that it began with.

        If a box holds that already, the menu that calls for the box is put back.
        """
        data, menu_key = self.posted.copy(), ""
        for key, field in self.fields.items():
            menu_key = menu_key if "data-shown-for" in field.widget.attrs else key
            if key in self.errors:
                reset = menu_key if self.typed_in(key) == self.initial[key] else key
                data[reset] = self.initial[reset]
        return type(self)(self.definition, self.was, data, self.member)

    def _nearest_field(self, path: Path) -> str | None:
        """Return the field for a path, or for the nearest table round it."""
        return next(filter(None, (self.paths.get(path[:length]) for length in range(len(path), 0, -1))), None)
