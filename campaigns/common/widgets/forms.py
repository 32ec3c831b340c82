"""A form for any of a game's models: a sheet, a step or its house rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from django.http import QueryDict

from campaigns.common.widgets.browsing import read_browsing, read_chosen_values
from campaigns.common.widgets.fields import Field, FormState, entered_values
from campaigns.common.widgets.form_input import FormInput
from campaigns.common.widgets.reader import FormReader
from campaigns.common.widgets.shapes import shape_of
from rules.engine.forms import FormSource
from rules.engine.model import Json
from rules.engine.refusals import MISSING, Malformed, Refusal
from rules.engine.stat_blocks.tokens import split_final_value

T = TypeVar("T")


class RulesForm:
    """A form for a model or a JSON schema. Field names are `prefix.path`, so forms can share a page."""

    # Whether a row may have a name and no value.
    keeps_blank_rows = False

    def __init__(
        self,
        model: FormSource | Json,
        prefix: str,
        data: QueryDict | None = None,
        *,
        initial: Json | None = None,
        suggestions: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        shape = shape_of(model)
        typed = FormInput.from_json(initial, shape) if data is None else FormInput.from_post(data).at(prefix)
        self.state = FormState(suggestions or {})
        self.root = Field(shape, typed, prefix, self.state)
        # Each message, with the id of its field if it has one.
        self.errors: list[tuple[str, str]] = []
        self.refusal: Refusal | None = None
        # Whether the request asks only to see the form again, as after adding a row, and doesn't submit it.
        self.is_redraw = data is not None and (
            self._edit_rows(data) or self.use_picker(data) or "redraw" in data
        )
        for field in self.fields.values():
            if field.shape.has_one_line_rows:
                _tidy_one_line_rows(field)
        self.state.kept_names = data.getlist("keep_name") if data else ()

    @property
    def fields(self) -> dict[str, Field]:
        return self.root.fields

    @property
    def is_in_use(self) -> bool:
        """Whether a page must show this form open: it has errors, or one of its pickers was just used."""
        return bool(self.errors or self.state.browsing.path or self.state.chosen)

    def use_picker(self, data: QueryDict) -> bool:
        """Open, search or close one of this form's pickers, or fill in its choice. Return whether it did."""
        prefix = f"{self.root.path}."
        if (browsing := read_browsing(data)).path.startswith(prefix):
            self.state.browsing = browsing
        chosen = {path: text for path, text in read_chosen_values(data).items() if path.startswith(prefix)}
        for path, text in chosen.items():
            self.root.typed.at(path.removeprefix(prefix)).values = [text]
        self.state.chosen = chosen
        return bool(self.state.browsing.path or chosen)

    def _edit_rows(self, data: QueryDict) -> bool:
        """Add or remove a row if one of this form's row buttons was pressed. Return whether one was."""
        prefix = f"{self.root.path}."
        if (path := data.get("add_row", "")).startswith(prefix):
            self.state.new_row = f"{path}.{self.root.typed.at(path.removeprefix(prefix)).add_row()}"
            return True
        if (path := data.get("remove_row", "")).startswith(prefix):
            rows, _, row = path.removeprefix(prefix).rpartition(".")
            self.root.typed.at(rows).children.pop(row, None)
            return True
        return False

    def json(self) -> Json:
        return FormReader(self.root, keeps_blank_rows=self.keeps_blank_rows).json

    def is_filled_in(self, prefilled: Json | None = None) -> bool:
        """Return whether any field holds something other than its default, or what was `prefilled`."""
        untouched = Field(self.root.shape, FormInput.from_json(prefilled, self.root.shape), "", self.state)
        return not entered_values(self.root) <= entered_values(untouched)

    def read(self, check: Callable[[Json], T]) -> T | None:
        """Return `check` applied to the form's JSON. If it is invalid, add field errors and return None."""
        reader = FormReader(self.root, keeps_blank_rows=self.keeps_blank_rows)
        errors, value = reader.errors, None
        try:
            value = check(reader.json)
        except Malformed as malformed:
            errors += [(reader.field_at(problem.path), problem.complaint) for problem in malformed.problems]
        for field, complaint in errors:
            self.add_error(field, _error_message(field, complaint))
        return None if errors else value

    def add_error(self, field: Field, message: str) -> None:
        """Add an error beside a field, and to the form's list of errors, where it names the field's row."""
        self.state.errors.setdefault(field.path, message)
        if field.row_name not in message:
            message = f"{field.row_name}: {message}"
        if (field.id, message) not in self.errors:
            self.errors.append((field.id, message))

    def refuse(self, refusal: Refusal) -> None:
        """Add an error that belongs to the whole form."""
        self.refusal = refusal
        self.errors.append(("", str(refusal)))


def _error_message(field: Field, complaint: str) -> str:
    label = field.shape.label
    if complaint != MISSING:
        return f"{label or 'This'} {complaint}."
    request = f"Fill in “{label}”" if label else "Fill this in"
    return f"{request} for {field.row_name}." if field.row_name else f"{request}."


def _tidy_one_line_rows(rows: Field) -> None:
    """Move a value typed after a name, as in "Dodge 5D", into its own field, and add an empty last row.

    The inputs keep showing what was typed until the form is sent, since "Dodge 5" may be about to become
    "Dodge 5D".
    """
    for row in rows.rows:
        first = next(iter(row.value.fields.values()))
        name, value = split_final_value(" ".join(row.name.split()))
        if row.key and name and value and not first.text.strip():
            rows.state.as_typed |= {row.key.path: row.key.text, first.path: ""}
            row.key.typed.values, first.typed.values = [name], [value]
    if not (rows.rows and rows.rows[-1].is_blank):
        rows.typed.add_row()
