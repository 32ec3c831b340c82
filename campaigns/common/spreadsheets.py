"""Writing CSV that no spreadsheet runs, and the rows and faults of a table that is imported."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from io import StringIO
from typing import Any, NamedTuple

from rules.engine.limits import MEGABYTE

MAX_FILE_BYTES = 5 * MEGABYTE
# A spreadsheet that expects semicolons or tabs loses track of the quotes, and starts a cell after each.
CELL_STARTS = re.compile(r"(?<=[;\t\r\n])")
FORMULA = re.compile(r"""'*[\s"]*[=+\-@]""")

Cells = list[str]


class TableRow(NamedTuple):
    """A row of an imported table, with a value for each role that its columns have."""

    # As the spreadsheet numbers it, from 1.
    number: int
    values: dict[str, Any]
    sheet: str = ""

    def __str__(self) -> str:
        return f"Row {self.number} of {self.sheet}" if self.sheet else f"Row {self.number}"


class Fault(NamedTuple):
    row: TableRow
    reason: str
    # The key of the value to fix, if one is to blame.
    role: str = ""


def as_csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    file = StringIO()
    csv.writer(file).writerows([_escape_formulas(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel reads UTF-8 as a local code page.
    return file.getvalue().encode("utf-8-sig")


def _looks_like_formula(text: str) -> bool:
    return FORMULA.match(unicodedata.normalize("NFKC", text)) is not None


def _escape_formulas(cell: object) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula."""
    parts = CELL_STARTS.split("" if cell is None else str(cell))
    return "".join(f"'{part}" if _looks_like_formula(part) else part for part in parts)


def unescape_formulas(cell: str) -> str:
    if "'" not in cell:
        return cell
    parts = CELL_STARTS.split(cell)
    return "".join(part.removeprefix("'") if _looks_like_formula(part) else part for part in parts)
