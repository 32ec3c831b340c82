"""Reading a file or pasted text as sheets of cells. It knows nothing of headings."""

import csv
import re
from collections.abc import Iterator
from io import BytesIO, StringIO
from typing import NamedTuple

from campaigns.common.spreadsheets import MAX_FILE_BYTES, Cells, unescape_formulas
from rules.engine.limits import TooLarge, check_size
from rules.engine.refusals import Refusal

MAX_ROWS = 50_000
ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|DIV/0|VALUE|NUM|NULL|SPILL|CALC|ERROR)!)")
QUOTED_CELL = re.compile(r'(?<![^\t\n])(?:("(?=(?:[^"]|"")*?[\t\n])(?:[^"]|"")*+")(?![^\t\n])|("[^\t\n]*))')


class Sheet(NamedTuple):
    # Empty for CSV and pasted text.
    name: str
    # Every row from row 1, empty ones too. They may differ in length.
    rows: list[Cells]


def read_sheets(contents: bytes | str) -> list[Sheet]:
    """Return the visible sheets that hold anything, from a file's bytes or pasted text. Raise Refusal."""
    import chardet

    check_size(len(contents), MAX_FILE_BYTES)
    if isinstance(contents, str):
        found = [_read_text(contents)]
    elif contents.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        found = list(_read_workbook(contents))
    elif encoding := chardet.detect(contents, max_bytes=MAX_FILE_BYTES, prefer_superset=True)["encoding"]:
        found = [_read_text(contents.decode(encoding))]
    else:
        raise Refusal("This file isn't text that can be read. Save it as CSV UTF-8, or as xlsx.")
    if sum(len(sheet.rows) for sheet in found) > MAX_ROWS:
        raise TooLarge(f"The file has more than {MAX_ROWS:,} rows, which is the most.")
    sheets = [Sheet(name, [list(map(unescape_formulas, row)) for row in rows]) for name, rows in found]
    if not (sheets := [sheet for sheet in sheets if any("".join(row).strip() for row in sheet.rows)]):
        raise Refusal("The table is empty.")
    return sheets


def cell_problem(text: str) -> str:
    """Return what is wrong with a cell, in words that can follow its column's name, or "" if nothing is."""
    return f"is the spreadsheet's error {text.strip()}" if ERROR.fullmatch(text.strip()) else ""


def _read_text(text: str) -> Sheet:
    import clevercsv

    text = StringIO(text, newline=None).read()
    dialect = clevercsv.Detector().detect(text[:10_000], delimiters=list(",;\t|"))
    delimiter = (dialect and dialect.delimiter) or "\t"
    if delimiter == "\t":
        text = QUOTED_CELL.sub(lambda cell: cell[1] or '"' + cell[2].replace('"', '""') + '"', text)
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
    try:
        return Sheet("", list(reader))
    except csv.Error as error:
        raise Refusal(f"Row {reader.line_num} can't be split into cells ({error}).") from None


def _read_workbook(contents: bytes) -> Iterator[Sheet]:
    import python_calamine as calamine

    try:
        book = calamine.load_workbook(BytesIO(contents))
        for each in book.sheets_metadata:
            if each.visible == calamine.SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=True)
                values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                rows = [[_as_text(getattr(value, "value", value)) for value in row] for row in values]
                for (top, left), (bottom, right) in sheet.merged_cell_ranges:
                    for row in rows[top : bottom + 1]:
                        row[left : right + 1] = rows[top][left : left + 1] * len(row[left : right + 1])
                yield Sheet(each.name, rows)
    except calamine.CalamineError:
        raise Refusal("This file is damaged, or isn't a workbook. Save it as xlsx or CSV.") from None


def _as_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value).replace("\r\n", "\n")
