"""A table's columns and rows, once it is known which sheets are read and which row has their headings."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from campaigns.common.secret_hints import SECRET_WORD, suggests_a_secret
from campaigns.common.spreadsheets import Cells
from campaigns.transfer.tables.sheets import Sheet
from rules.engine.forms import field_key
from rules.engine.limits import require_at_most
from rules.engine.names import MAX_NAME
from rules.engine.spelling import match_key

MAX_COLUMNS = 100
SHEET_NAMES = "Sheet's name"
# An empty row, or the rules and fences round a table that was copied from a chat.
NO_CONTENT = re.compile(r"[\s`~:=-]*")
MAX_TAG = 40


class Row(NamedTuple):
    sheet: str
    # As the spreadsheet numbers it, from 1.
    number: int
    cells: Cells

    @property
    def key(self) -> tuple[str, int]:
        return self.sheet, self.number

    @property
    def texts(self) -> list[str]:
        """What it says, with the text of merged cells only once."""
        return list(dict.fromkeys(filter(None, self.cells)))


def filled_rows(sheet: Sheet) -> Iterator[Row]:
    for number, cells in enumerate(sheet.rows, 1):
        if not NO_CONTENT.fullmatch("".join(cells)):
            yield Row(sheet.name, number, [cell.strip() for cell in cells])


@dataclass(eq=False)
class Column:
    # For the names of fields. It comes from the heading, so an answer never moves to another column.
    key: str
    heading: str
    # True past the last heading of a CSV file, where a comma that wasn't quoted pushes cells.
    is_overflow: bool = False
    # Its index in each sheet that has it. The column of the sheets' own names has -1.
    places: dict[str, int] = field(default_factory=dict)
    # How many rows have each text.
    texts: Counter[str] = field(default_factory=Counter)

    def text_in(self, row: Row) -> str:
        if (place := self.places.get(row.sheet, len(row.cells))) < 0:
            return row.sheet
        return row.cells[place] if place < len(row.cells) else ""

    @property
    def examples(self) -> list[str]:
        return [text for text in self.texts if text]

    @property
    def might_be_secret(self) -> bool:
        tags = (text for text in self.examples if len(text) <= MAX_TAG and self.key)
        return bool(self.examples) and (suggests_a_secret(self.heading) or any(map(SECRET_WORD.search, tags)))


class Table:
    """The rows under the headings of one or more sheets. Their columns are matched by heading."""

    def __init__(self, sheets: list[tuple[Sheet, list[Row]]], max_rows: int) -> None:
        """Each sheet comes with the rows that have its headings: none, one or two."""
        self.rows: list[Row] = []
        self.rows_above: list[Row] = []
        self._columns: dict[str, Column] = {}
        if len(sheets) > 1:
            self._columns[""] = Column("", SHEET_NAMES, places={sheet.name: -1 for sheet, _ in sheets})
        for sheet, heads in sheets:
            rows = list(filled_rows(sheet))
            start, headings = rows.index(heads[0]) if heads else 0, [row.cells for row in heads]
            body = [row for row in rows[start:] if row.cells not in headings]
            self.rows_above += rows[:start]
            self.rows += body
            require_at_most(max_rows, len(self.rows), "The table", "rows")
            self._add_columns(sheet, _joined(headings, body), body)
        self.columns = list(self._columns.values())
        for column in self.columns:
            column.texts.update(map(column.text_in, self.rows))

    def _add_columns(self, sheet: Sheet, headings: Cells, body: list[Row]) -> None:
        filled = {place for row in body for place, cell in enumerate(row.cells) if cell}
        repeats = Counter[str]()
        for heading, place in zip_longest(headings, range(max([len(headings) - 1, *filled]) + 1)):
            if heading or place in filled:
                shown = " ".join((heading or f"Column {place + 1}")[:MAX_NAME].split())
                repeats[key := match_key(shown)] += 1
                is_overflow = 0 < len(headings) <= place and not sheet.name
                new = Column(column_key(shown, repeats[key]), shown, is_overflow)
                self._columns.setdefault(new.key, new).places[sheet.name] = place
                require_at_most(MAX_COLUMNS, len(self._columns), "The table", "columns or more")


def _joined(headings: list[Cells], body: list[Row]) -> Cells:
    """Return one heading for each column. From a web page, those under a wide last one begin their row."""
    if headings[1:] and body and 1 < len(headings[1]) == len(body[0].cells) - len(headings[0]) + 1:
        headings = [headings[0], [""] * (len(headings[0]) - 1) + headings[1]]
    return [" ".join(dict.fromkeys(parts)).strip() for parts in zip_longest(*headings, fillvalue="")]


def column_key(heading: str, repeat: int = 1) -> str:
    return field_key(match_key(heading)) + (f"-{repeat}" if repeat > 1 else "")
