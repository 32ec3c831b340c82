"""Reading CSV, xlsx and pasted cells as rows of text, and writing CSV that no spreadsheet runs."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

import chardet

from rules.engine.limits import MEGABYTE, FileTooLarge, TooLarge, check_size
from rules.engine.refusals import Refusal

MAX_FILE_BYTES = 5 * MEGABYTE
# Includes empty rows.
MAX_ROWS = 50_000
MAX_HEADER = 2000
# The encodings that Excel, LibreOffice and Google Sheets save. Given all, chardet misjudges short files.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman", "cp1251", "cp932", "gb18030", "cp949"]
DELIMITERS = ",;\t|"
ZIP_SIGNATURE = b"PK\x03\x04"
# A spreadsheet that expects semicolons or tabs loses track of the quotes, and starts a cell after each.
CELL_STARTS = re.compile(r"(?<=[;\t\r\n])")
FORMULA = re.compile(r"""'*[\s"]*[=+\-@]""")
# An empty row, or the rules and fences round a table that was copied from a chat.
NO_CONTENT = re.compile(r"[\s`~:=-]*")

Cells = list[str]
IsHeader = Callable[[Cells], bool]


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


class NoHeader(Refusal):
    def __init__(self) -> None:
        super().__init__("No row has the columns' headings.")


class _SizeCounter:
    """Counts the rows and text read from all of a file's sheets, and raises TooLarge past the limits.

    A workbook's size says little: any number of cells may share one string, and empty ones aren't stored.
    So its cells are counted as they would be in a CSV file, each with its text and a comma.
    """

    def __init__(self) -> None:
        self.rows = self.text_length = 0

    def count_row(self) -> None:
        self.rows += 1
        if self.rows > MAX_ROWS:
            raise TooLarge(f"The file has more than {MAX_ROWS:,} rows, which is the most.")

    def count_characters(self, count: int) -> None:
        self.text_length += count
        if self.text_length > MAX_FILE_BYTES:
            raise FileTooLarge(
                f"The file's cells hold more than {MAX_FILE_BYTES // MEGABYTE} MB of text, which is the most."
            )


def read_spreadsheet(contents: bytes | str, is_header: IsHeader) -> list[Cells]:
    """Return every row of a file or pasted text, even empty ones. Raise NoHeader if no row is a header."""
    check_size(len(contents), MAX_FILE_BYTES)
    if isinstance(contents, str):
        return _read_text(contents, is_header)
    if contents.startswith(ZIP_SIGNATURE):
        return _read_workbook(contents, is_header)
    encoding = chardet.detect(contents, max_bytes=MAX_FILE_BYTES, include_encodings=ENCODINGS)["encoding"]
    try:
        return _read_text(contents.decode(encoding or ""), is_header)
    except (LookupError, UnicodeError):
        raise Refusal("This file isn't text that can be read. Save it as CSV UTF-8, or as xlsx.") from None


def _read_text(text: str, is_header: IsHeader) -> list[Cells]:
    lines = (line[:MAX_HEADER] for line in islice(StringIO(text, newline=None), MAX_ROWS))
    header = next((line for line in lines if is_header(re.split(f"[{DELIMITERS}]", line))), "")
    # The header alone shows the delimiter. A title or a description may hold any of them.
    if not (possible := "".join(each for each in DELIMITERS if is_header(header.split(each)))):
        raise NoHeader
    rows: list[Cells] = []
    counter = _SizeCounter()
    try:
        delimiter = csv.Sniffer().sniff(header.replace('"', "").strip(), possible).delimiter
        reader = csv.reader(
            StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        for cells in reader:
            counter.count_row()
            rows.append([unescape_formulas(cell) for cell in cells])
    except csv.Error as error:
        raise Refusal(
            f"Row {len(rows) + 1} can't be split into cells ({error}). "
            "Look for a quotation mark that isn't closed, or a cell that begins with a quotation. "
            "An xlsx file has no such trouble."
        ) from None
    return rows


def _read_workbook(contents: bytes, is_header: IsHeader) -> list[Cells]:
    """Return the rows of the first sheet that has a header."""
    # At the top of the file, this would slow every start of the site and of a command.
    import openpyxl

    try:
        if sum(member.file_size for member in ZipFile(BytesIO(contents)).infolist()) > MAX_FILE_BYTES:
            raise FileTooLarge(
                f"Unpacked, the file is larger than {MAX_FILE_BYTES // MEGABYTE} MB, which is the most."
            )
        counter = _SizeCounter()
        for sheet in openpyxl.load_workbook(BytesIO(contents), read_only=True, data_only=True).worksheets:
            # The size that a sheet declares may be wrong, or a million empty rows.
            sheet.reset_dimensions()
            rows = [_cells_as_text(row, counter) for row in sheet.iter_rows(values_only=True)]
            if any(map(is_header, rows)):
                return rows
    except Refusal:
        raise
    except Exception:
        # openpyxl has no exception of its own for a damaged workbook, and lets a dozen kinds through.
        raise Refusal("This file is damaged, or isn't an xlsx workbook. Save it as xlsx or CSV.") from None
    raise NoHeader


def _cells_as_text(row: Sequence[object], counter: _SizeCounter) -> Cells:
    counter.count_row()
    counter.count_characters(len(row))
    cells = [""] * len(row)
    for place, value in enumerate(row):
        if value is not None:
            counter.count_characters(len(text := str(value)))
            cells[place] = unescape_formulas(text)
    while cells and not cells[-1]:
        cells.pop()
    return cells


def as_csv_text(rows: Iterable[Iterable[object]]) -> str:
    file = StringIO()
    csv.writer(file).writerows([_escape_formulas(cell) for cell in row] for row in rows)
    return file.getvalue()


def as_csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    # Without the byte order mark, Excel reads UTF-8 as a local code page.
    return as_csv_text(rows).encode("utf-8-sig")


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
