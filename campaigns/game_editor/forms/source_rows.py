"""The rows that say which stats a choice offers, or a stage sets: whole groups, or some stats by name."""

from collections.abc import Iterator
from itertools import groupby

from django import forms

from campaigns.game_editor.forms.base import FieldRow, PartForm, Rows
from campaigns.game_editor.forms.fields import formula, menu, read_name, shown_for
from campaigns.game_editor.forms.formula_menus import REACHED, FormulaMenu
from campaigns.game_editor.forms.name_boxes import name_box
from campaigns.game_editor.parts import names_of_kind
from campaigns.game_editor.typed_names import join_names, split_names
from rules.engine.model import Json
from rules.engine.names import find_name, normalize_name
from rules.games.custom.constructs.group import MAX_GROUPS, Group
from rules.games.custom.prices import OWN_FORMULA

# The option, among the groups' names, for stats that are typed in the box beside it.
BY_NAME = "(by name)"
ALWAYS = 1
CONDITIONS = {
    str(ALWAYS): "From the start",
    REACHED: "Once a number is reached",
    OWN_FORMULA: "While a formula holds",
}


class SourceRows:
    def __init__(
        self, form: PartForm, key: str, label: str, sources: Json, *, has_conditions: bool = False
    ) -> None:
        """Add the rows for `sources`, which has the formula that opens each group or stat."""
        self.form, self.key = form, key
        self.groups = list(Group.parts_in(form.definition))
        given = list(self._in_rows(sources))
        posted = [n + 1 for n in range(MAX_GROUPS) if f"{key}-{n}" in form.posted]
        count = max(len(given), 1, *posted)
        if form.adds_row(key) and count < MAX_GROUPS:
            count += 1
        self.rows: Rows = []
        self.conditions: dict[str, FormulaMenu] = {}
        self.keys = [f"{key}-{n}" for n in range(count)]
        options = {"": "—"} | {name: name for name in self.groups} | {BY_NAME: "Only some, by name…"}
        for n, row in enumerate(self.keys):
            group, names, condition = given[n] if n < len(given) else ("", [], ALWAYS)
            box = name_box("Their names", "stat", help_text="With commas between them.")
            self.rows.append(
                [
                    form.add(row, menu("And also" if n else label, options), group),
                    form.add(f"{row}-names", shown_for(BY_NAME, box), join_names(names)),
                ]
            )
            if has_conditions:
                box = formula("While", "Such as AND(Wizard >= 3, INT > 12).")
                self.conditions[row] = FormulaMenu(
                    form, f"{row}-open", "On offer", CONDITIONS, condition, box
                )
                self.rows.append(FieldRow(self.conditions[row].row, css_class="condition"))
        if count < MAX_GROUPS:
            self.rows.append(FieldRow([], add_row=key, add_label="Add another group"))
        self._errors: dict[str, forms.ValidationError] = {}
        # The row of each group or stat, as the form has them.
        self.typed = dict(self._typed_sources())
        self._note_paths()
        form.checks.append(self._show_errors)

    def _in_rows(self, sources: Json) -> Iterator[tuple[str, list[str], object]]:
        """Yield each row's option, names and condition. Stats that open together share a row."""

        def row_of(name: str) -> tuple[str, object]:
            return find_name(name, self.groups) or BY_NAME, sources[name]

        for (option, condition), names in groupby(sources, row_of):
            yield option, list(names) if option == BY_NAME else [], condition

    def _typed_sources(self) -> Iterator[tuple[str, str]]:
        seen = set()
        for row in self.keys:
            try:
                for name in self._names_in(row):
                    if normalize_name(name) in seen:
                        raise forms.ValidationError(f"{name} is here twice.")
                    seen.add(normalize_name(name))
                    yield name, row
            except forms.ValidationError as error:
                self._errors[self._box_of(row)] = error

    def _names_in(self, row: str) -> list[str]:
        if (option := self.form.typed_in(row)) != BY_NAME:
            return [read_name(option)] if option else []
        if not (names := split_names(self.form.typed_in(f"{row}-names"))):
            raise forms.ValidationError("Name at least one, or choose a group in the menu.")
        return [read_name(name) for name in names]

    def _box_of(self, row: str) -> str:
        return f"{row}-names" if self.form.typed_in(row) == BY_NAME else row

    def _note_paths(self) -> None:
        """Say where mistakes go. A name shares its path with its formula, which has them if it is known."""
        form = self.form
        known = {normalize_name(name) for name in names_of_kind(form.definition, "group", "stat")}
        form.paths[(self.key,)] = self._box_of(self.keys[0])
        for place, (name, row) in enumerate(self.typed.items()):
            condition = self.conditions.get(row) if normalize_name(name) in known else None
            field = condition.field_for_mistakes if condition else self._box_of(row)
            form.paths |= {(self.key, place): field, (self.key, name): field}

    def _show_errors(self) -> None:
        for key, error in self._errors.items():
            self.form.add_error(key, error)

    def read(self) -> list[str] | Json:
        """Return the names, as a map to their formulas if any isn't open from the start."""
        formulas = {row: condition.read() for row, condition in self.conditions.items()}
        sources = {name: formulas.get(row, ALWAYS) for name, row in self.typed.items()}
        return list(sources) if all(each == ALWAYS for each in sources.values()) else sources
