"""The form for a class as its table: a grid of levels against features, numbers and picks."""

from typing import Any

from django import forms

from campaigns.common.forms import refusal_on_form
from campaigns.game_editor.class_tables import grid
from campaigns.game_editor.class_tables.grid import MAX_COLUMNS, MAX_LEVELS, Kind
from campaigns.game_editor.class_tables.levels import CLASSES
from campaigns.game_editor.forms.table_grid import MAX_NEW_NAMES, GridForm
from campaigns.game_editor.forms.table_readings import (
    ColumnReading,
)
from campaigns.game_editor.forms.table_writing import TableWriter
from campaigns.game_editor.things import ThingEdit

# Of the guesses that the question names.
MAX_NAMED = 3


class ClassTableForm(GridForm):
    """With no `member` it adds a class, and with no `was` also the group and a way to gain levels."""

    offers_later_parts = False
    page = "game_editor/class_table.html"

    def clean(self) -> dict[str, Any]:
        if self.paste_error:
            self.add_error("paste", self.paste_error)
        elif self.importer and not self.importer.is_ready:
            self.add_error(None, self.importer.refusal or "First answer the questions about the table.")
        if self.unread[MAX_NEW_NAMES:]:
            self.add_error(None, f"A table can bring at most {MAX_NEW_NAMES} new names at a time.")
        for column in self.columns:
            column.check_cells()
        with refusal_on_form(self):
            self.edited = TableWriter(self).write()
        return super().clean()

    @property
    def question(self) -> str:
        guesses = " ".join(self.unseen_guesses[:MAX_NAMED])
        return guesses and f"Nothing is kept yet. {guesses} If that is right, press Keep again."

    def edit(self) -> ThingEdit:
        return ThingEdit(self.edited, self.typed_name, self.typed_name, self.was or CLASSES)

    @property
    def grid_rows(self) -> list[tuple[int, list[tuple[ColumnReading, forms.BoundField]], list[str]]]:
        """Each level, its cells, and the new features that it is the first to name."""
        new = [each for each in self.names if each.is_new and each.kind == Kind.FEATURES]
        return [
            (
                level,
                [(each, self[each.cell_keys[level - 1]]) for each in self.columns],
                [each.name for each in new if each.levels[0] == level],
            )
            for level in range(1, self.levels + 1)
        ]

    @property
    def wrong_cells(self) -> list[forms.BoundField]:
        return [self[key] for each in self.columns for key in each.cell_keys if key in self.errors]

    @property
    def shows_columns(self) -> bool:
        """Whether to unfold how the columns are read."""
        has_errors = any(field.errors for each in self.columns for field in each.fields)
        return bool(self.importer) or has_errors or self.adds_row("column")

    @property
    def can_grow(self) -> dict[str, bool]:
        return {"level": self.levels < MAX_LEVELS, "column": len(self.columns) < MAX_COLUMNS}

    @property
    def kept_as_written(self) -> list[str]:
        """What it adds to, or gives picks of, in a way that the grid doesn't show."""
        shown = grid.stored_columns(self.thing)
        kinds = (Kind.NUMBER, Kind.PICKS)
        return [name for kind in kinds for name in self.thing.get(kind, {}) if (kind, name) not in shown]
