"""Bound fields: a Shape with its input, which is all that a template needs to render a field."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from campaigns.common.widgets.browsing import Browsing
from campaigns.common.widgets.form_input import FormInput
from campaigns.common.widgets.shapes import Kind, Shape, humanize
from rules.engine.forms import FieldNote


@dataclass
class FormState:
    suggestions: Mapping[str, Sequence[str]]
    errors: dict[str, str] = field(default_factory=dict)
    # The row that was just added, which takes the focus.
    new_row: str = ""
    # The ids of the datalists that are in the page already.
    rendered_lists: set[str] = field(default_factory=set)
    # By a field's path: the custom widget that replaces its plain input or, for a list, its picker.
    widgets: dict[str, object] = field(default_factory=dict)
    browsing: Browsing = field(default_factory=Browsing)
    # The fields that a picker has just filled in.
    chosen: Collection[str] = ()
    # By a field's path: the name that its text may be a typo for.
    near_misses: dict[str, str] = field(default_factory=dict)
    # The names that the user was asked about as possible typos, and chose to keep.
    kept_names: Collection[str] = ()
    # By a field's path: the value that a menu is read as while nothing is chosen.
    implied: dict[str, str] = field(default_factory=dict)
    # By a field's path: a hint or warning to show beside it.
    notes: dict[str, FieldNote] = field(default_factory=dict)
    # By a field's path: the text to keep showing in its input, where the form reads a different value.
    as_typed: dict[str, str] = field(default_factory=dict)
    # The lists whose rows are drawn again whenever the form changes.
    live_lists: set[str] = field(default_factory=set)
    # Whether numbers get − and + buttons. The page must then include common/stepper_files.html.
    has_steppers: bool = False


@dataclass(frozen=True)
class FormRow:
    path: str
    key: "Field | None"
    value: "Field"

    @property
    def is_blank(self) -> bool:
        return self.value.typed.is_blank and (self.key is None or self.key.typed.is_blank)

    @property
    def name(self) -> str:
        return (self.key or self.value).text


@dataclass
class Field:
    shape: Shape
    typed: FormInput
    path: str
    state: FormState
    # The name that is typed in the row that this field is part of.
    row_name: str = ""

    def _child(self, shape: Shape, path: str, row_name: str = "") -> "Field":
        full_path = f"{self.path}.{path}".lstrip(".")
        return Field(shape, self.typed.at(path), full_path, self.state, row_name or self.row_name)

    @cached_property
    def fields(self) -> dict[str, "Field"]:
        return {name: self._child(shape, name) for name, shape in self.shape.fields.items()}

    def at(self, path: str) -> "Field":
        """Return the fixed field at a dotted path."""
        key, _, rest = path.partition(".")
        return self.fields[key].at(rest) if rest else self.fields[key]

    @property
    def widget(self) -> object:
        return self.state.widgets.get(self.path)

    @property
    def rows(self) -> list[FormRow]:
        key, item = self.shape.key, self.shape.item
        if item is None:
            return []
        return [
            FormRow(
                f"{self.path}.{row}",
                self._child(key, f"{row}.key") if key else None,
                self._child(item, f"{row}.value", self.typed.at(f"{row}.key").text.strip() if key else ""),
            )
            for row in self.typed.rows
        ]

    @property
    def filled_row_count(self) -> int:
        """The number of rows that aren't blank, including those of nested fields."""
        within = (*self.fields.values(), *(row.value for row in self.rows))
        return sum(not row.is_blank for row in self.rows) + sum(each.filled_row_count for each in within)

    @property
    def row_label(self) -> str:
        """The label for use mid-sentence. A game's term, such as General Skill, keeps its capitals."""
        label = (self.shape.key or self.shape.item or self.shape).label
        return label.lower() if label[1:].islower() else label

    @property
    def id(self) -> str:
        return "field-" + self.path.replace(".", "-").replace(" ", "_")

    @property
    def text(self) -> str:
        return self.typed.text

    @property
    def shown_text(self) -> str:
        return self.state.as_typed.get(self.path, self.text)

    @property
    def placeholder(self) -> str:
        """The input's placeholder: the value that the form uses if it is left empty."""
        if self.path in self.state.as_typed:
            return self.text
        return "" if self.shape.default is None else str(self.shape.default)

    @property
    def error(self) -> str:
        return self.state.errors.get(self.path, "")

    @property
    def implied(self) -> str:
        return self.state.implied.get(self.path, "")

    @property
    def note(self) -> FieldNote | None:
        return None if self.error else self.state.notes.get(self.path)

    @property
    def has_stepper(self) -> bool:
        return self.state.has_steppers and self.shape.steps is not None

    @property
    def is_live(self) -> bool:
        return self.path in self.state.live_lists

    @property
    def needs_attention(self) -> bool:
        """Whether it has an error, or holds something other than its default."""
        return bool(self.error or entered_values(self))

    @property
    def is_in_use(self) -> bool:
        """Whether a field within it has something to say, or has just been added, chosen or searched for."""
        state = self.state
        warnings = (path for path, note in state.notes.items() if note.is_warning)
        paths = (
            *state.errors,
            *warnings,
            *state.near_misses,
            *state.chosen,
            state.new_row,
            state.browsing.path,
        )
        return any(f"{path}.".startswith(f"{self.path}.") for path in paths)

    @property
    def has_focus(self) -> bool:
        is_new_row = self.path in (f"{self.state.new_row}.key", f"{self.state.new_row}.value")
        return is_new_row or self.path == next(iter(self.state.chosen), None)

    @property
    def checked(self) -> bool:
        return self.text == "true" if self.typed.values else self.shape.default is True

    @property
    def suggestions(self) -> Sequence[str]:
        return self.state.suggestions.get(self.shape.suggest, ())

    @property
    def list_id(self) -> str:
        """The id of the datalist, which all of a form's fields with these suggestions share."""
        return f"list-{self.path.partition('.')[0]}-{self.shape.suggest}"

    def claim_list(self) -> bool:
        """Return whether this field is the first to use its datalist, and so must render it."""
        is_first = self.list_id not in self.state.rendered_lists
        self.state.rendered_lists.add(self.list_id)
        return is_first

    @property
    def options(self) -> list[tuple[str, str, bool]]:
        """A (value, label, selected) for each choice. A submitted value is included even if unknown."""
        chosen = self.typed.values if self.shape.kind is Kind.CHECKBOXES else [self.text]
        labels = {value: humanize(value) for value in self.shape.choices}
        values = dict.fromkeys([*labels, *self.suggestions, *filter(None, chosen)])
        others = (value for value in values if value != self.implied or value in chosen)
        return [(value, labels.get(value, value), value in chosen) for value in others]


def entered_values(field: Field) -> set[tuple[str, str]]:
    """Return a (label, text) for each value in a field and its children that isn't blank or the default."""
    default = FormInput.from_json(field.shape.default, field.shape).text
    # A checkbox posts "false" before its own value, so only the last counts.
    texts = field.typed.values if field.shape.kind is Kind.CHECKBOXES else [field.text]
    blanks = ("", default, "false" if field.shape.kind is Kind.CHECKBOX and not default else "")
    found = {(field.shape.label, text) for text in texts if text.strip() not in blanks}
    in_rows = (each for row in field.rows for each in (row.key, row.value) if each)
    return found.union(*map(entered_values, (*field.fields.values(), *in_rows)))
