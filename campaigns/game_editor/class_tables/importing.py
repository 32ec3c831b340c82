"""A class's table through the importer of tables, and from there into the columns of its grid."""

import re
from collections.abc import Container, Mapping
from itertools import pairwise
from typing import Any

from campaigns.common.forms import MAX_NOTES
from campaigns.common.spreadsheets import Fault
from campaigns.game_editor.class_tables.cells import DICE, LEVEL_HEADING, read_level, read_number
from campaigns.game_editor.class_tables.grid import MAX_LEVELS, GridColumn, Kind
from campaigns.game_editor.class_tables.guessing import Guesser
from campaigns.transfer.tables.columns import Column, Row
from campaigns.transfer.tables.importer import TableImporter
from campaigns.transfer.tables.roles import Role
from campaigns.transfer.tables.sheets import Sheet
from rules.engine.limits import require_at_most
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.words import join_words, pluralize

MAX_ROWS = 200
TITLE = re.compile(
    r"[#*\s]*(?:table[^:]*: ?)?(?:the )?([^\W\d][\w' -]*?)(?: (?:class )?(?:features|table))?\W*", re.I
)


def _read_level(text: str) -> int | None:
    if text and not 1 <= (read_level(text) or 0) <= MAX_LEVELS:
        raise InvalidValue(f"must be from 1 to {MAX_LEVELS}, and “{text[:80]}” isn't")
    return read_level(text)


def _read_number(text: str) -> str:
    if text and read_number(" ".join(text.split())) is None and not DICE.fullmatch(text):
        raise InvalidValue("must be a whole number, such as 1000, or dice or a dash")
    return text


LEVELS = Role("level", "Its level", "level,lvl,lv", _read_level, is_needed=True)
COLUMNS = [
    Role(Kind.FEATURES, "Features", "features,special", suggest=str, is_kept_apart=True),
    Role(Kind.NUMBER, "A number", "", _read_number, suggest=str, is_kept_apart=True),
    Role(Kind.PICKS, "Picks", "", _read_number, suggest=str, is_kept_apart=True),
    Role(Kind.XP, "XP needed", "xp", _read_number, suggest=str, is_kept_apart=True),
]


class ClassImporter(TableImporter):
    joins_sheets = False

    def __init__(
        self, sheets: list[Sheet], answers: Mapping[str, Any], kinds: Container[str], guesser: Guesser
    ) -> None:
        self.guesser, self.levels = guesser, dict[int, dict[str, str]]()
        roles = [role for role in COLUMNS if role.key in kinds]
        super().__init__(sheets, [LEVELS, *roles], answers, max_rows=MAX_ROWS)
        if any(fault.role not in (LEVELS.key, "") for fault in self.faults):
            self.refusal = "A cell can't be read. Say what it means, or leave its column out."
        elif self.is_ready:
            self._gather_levels()

    def suggest_headings(self, rows: list[Row]) -> list[Row]:
        """Return the row that heads the levels, and one beside it that has more headings."""
        main = next((n for n, row in enumerate(rows) if any(map(LEVEL_HEADING.fullmatch, row.cells))), None)
        if main is None:
            return [] if any(map(read_level, rows[0].cells)) else super().suggest_headings(rows)
        head = rows[main].cells
        at = next(n for n, cell in enumerate(head) if LEVEL_HEADING.fullmatch(cell))
        beside = [row for row in rows if any(row.cells[at + 1 :]) and row.cells[at] in ("", head[at])]
        for below, first in pairwise(rows[main + 1 : main + 3]):
            # From a web page, the headings under a wide one begin their row, and may look like a level's.
            if read_level("".join(first.cells[at : at + 1])) == 1 and (
                below in beside or first.cells[len(head) :]
            ):
                return [rows[main], below]
        return [row for row in beside if row.number == rows[main].number - 1] + [rows[main]]

    def suggest_columns(self) -> dict[Column, Role]:
        columns, roles = self.table.columns, {role.key: role for role in self.roles}
        headed = [each for each in columns if LEVEL_HEADING.fullmatch(each.heading)]
        levels = (headed or [each for each in columns if any(map(read_level, each.texts))])[:1]
        kinds = self.guesser.kinds_of([each for each in columns if each not in levels])
        suggested = {column: roles[kind] for column, kind in kinds.items() if kind in roles}
        return suggested | dict.fromkeys(levels, LEVELS)

    def ask_more(self) -> None:
        length = sum(len(cell) for row in self.table.rows for cell in row.cells)
        require_at_most(MAX_NOTES, length, "The table", "characters")
        if not self.role_of.keys() - self.columns_with(LEVELS.key):
            raise Refusal("Say what is in a column beside the levels.")

    def _gather_levels(self) -> None:
        """Give each level its row. A row with no level has more features for the row above."""
        features = [f"column-{each.key}" for each in self.columns_with(Kind.FEATURES)]
        taken: dict[int, dict[str, str]] = {}
        for row in self.rows:
            level, above = row.values.pop(LEVELS.key), taken.get(row.number - 1)
            differing = {key for key, text in row.values.items() if above and text not in ("", above[key])}
            if level and level not in self.levels:
                taken[row.number] = self.levels[level] = row.values
            elif above and not level and differing.issubset(features):
                above |= {key: f"{above[key]}\n{row.values[key]}".strip() for key in differing}
                taken[row.number] = above
            else:
                reason = f"Level {level} is there twice." if level else "It has no level."
                self.faults.append(Fault(row, reason, LEVELS.key))
        self.refusal = "" if self.levels else "No row has a level, such as 1 or 1st."

    @property
    def title(self) -> str:
        """The class's name, from above the headings or else from a sheet that isn't called Sheet1."""
        titles = [row.texts[0] for row in self.table.rows_above[:1]]
        titles += [row.sheet for row in self.table.rows[:1] if not row.sheet[-1:].isdigit()]
        return next((match[1] for each in titles if (match := TITLE.fullmatch(each[:200]))), "")

    @property
    def losses(self) -> list[str]:
        """A sentence for the rows that are skipped, and one for the levels that have no row."""
        skipped = f"{pluralize(len(self.faults), 'row')} of the table would be skipped."
        missing = [str(level) for level in range(1, max(self.levels)) if level not in self.levels]
        gaps = f"The table has no row for level {join_words(missing, 'or')}."
        return ([skipped] if self.faults else []) + ([gaps] if missing else [])

    def grid_columns(self) -> list[GridColumn]:
        """Return a column for the grid from each that is read, with a cell for each level up to the last."""
        rows = [self.levels.get(level, {}) for level in range(1, max(self.levels) + 1)]
        columns = []
        for each in (each for each, role in self.role_of.items() if role is not LEVELS):
            kind, key = Kind(self.role_of[each].key), f"column-{each.key}"
            cells = [" ".join(re.sub(",?\n", ", ", row.get(key, "")).split()) for row in rows]
            columns.append(GridColumn(kind, each.heading, cells, source=each.key, given=cells))
        return self.guesser.with_names(columns)
