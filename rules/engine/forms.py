"""Forms whose fields the house rules decide. Any other form is made from its model's class."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from rules.engine.catalog import NameField
from rules.engine.model import Json, Model
from rules.engine.names import normalize_name
from rules.engine.refusals import Path
from rules.engine.step import AnySheet, AnyStep


@dataclass(frozen=True, eq=False)
class DefinedForm:
    """Stands in for a model's class: a JSON schema of the fields, and what reads their answers."""

    schema: Json
    # As `Model.read`.
    read: Callable[[object, str], Model]


# In a problem's path, after a row's name: the field that holds that name.
ROW_NAME = "key"

# The forms that `BaseHouseRules.field_after` knows, besides those of steps.
CLOSE_OUT_FORM, SHEET_FORM, TEXTS_FORM = "close-out", "sheet", "texts"

FormSource = type[Model] | DefinedForm


@dataclass(frozen=True, kw_only=True, eq=False)
class StepSpec:
    """One form for a step. A type of step may have several, such as one for each group of stats."""

    step_type: type[AnyStep]
    # Its name in pages and URLs.
    key: str
    title: str
    name_fields: tuple[NameField, ...] = ()
    # None for the step's own fields.
    schema: Json | None = None
    # Turns what was typed into the step's JSON, or raises Malformed. The sheet is None for a gift to several.
    to_step: Callable[[Json, Any], Json] = field(default=lambda typed, sheet: typed)

    @classmethod
    def of(cls, step_type: type[AnyStep]) -> "StepSpec":
        return cls(
            step_type=step_type,
            key=step_type.type_name(),
            title=step_type.title,
            name_fields=step_type.name_fields,
        )

    def read(self, typed: Json, sheet: AnySheet | None) -> AnyStep:
        return self.step_type.read(self.to_step(typed, sheet), self.title)


class FieldNote(NamedTuple):
    """What to show beside a field of a character form."""

    path: Path
    text: str
    is_warning: bool = False
    # If it may have been meant another way: what to ask of a new character, in words that follow its label.
    question: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class SheetSpec:
    """A character form that isn't laid out as the sheet's JSON is. Each function takes a sheet first."""

    # These two take the sheet that the form begins from. The second raises Malformed with the form's paths.
    schema: Callable[[Any], Json | type[Model]]
    to_sheet: Callable[[Any, Json], AnySheet]
    to_fields: Callable[[Any], Json]
    # Takes the sheet that the form begins from, the sheet as far as it is typed, and the fields.
    notes: Callable[[Any, Any, Json], Iterable[FieldNote]] = lambda base, so_far, typed: ()


def field_key(name: str) -> str:
    """Return a key for a name that a person chose, which is safe in a field's path, an id and a URL."""
    normalized = normalize_name(name)
    # A template would take a key such as "items" in place of the dictionary's own method.
    if re.fullmatch(r"[a-z][a-z0-9 ]*", normalized) and not hasattr(dict, normalized):
        return normalized.replace(" ", "_")
    return f"_{sha256(normalized.encode()).hexdigest()[:12]}"


def group_schema(fields: Mapping[str, Json], title: str = "", **more: object) -> Json:
    """Return the JSON schema of an object with these fields."""
    return {"type": "object", "title": title, "properties": dict(fields), **more}


def field_schema(type_name: str, title: str, **more: object) -> Json:
    return {"type": type_name, "title": title, **more}
