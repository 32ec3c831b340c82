"""Reading a file or pasted text as sheets of cells. It knows nothing of headings.

The libraries are imported where they are used, since they would slow every start of the site.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from io import BytesIO, StringIO
from itertools import zip_longest
from typing import NamedTuple
from zipfile import ZipFile

from campaigns.common.child_process import run_in_child_process
from campaigns.common.spreadsheets import MAX_FILE_BYTES, Cells, unescape_formulas
from campaigns.transfer.tables.hidden_rows import hidden_rows_in_xls, hidden_rows_in_xlsx
from rules.engine.limits import MEGABYTE, FileTooLarge, TooLarge, check_size, require_at_most
from rules.engine.refusals import Refusal

MAX_ROWS = 50_000
MAX_SHEETS = 200
MAX_ENCODINGS = 20
# The characters that the delimiter is judged by.
MAX_SAMPLE = 10_000
MAX_UNPACKED_MEGABYTES = 50
ZIP_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ERROR = re.compile(r"#(?:N/A|GETTING_DATA|[A-Z]{3,}(?:/0)?[!?])|Err:5\d\d")
NO_VALUE = "#NO VALUE "
QUOTED = r'"(?:[^"]|"")*+"'
# A merged cell, a hidden row, and a formula with no stored value.
UNREAD_IN_ODS = re.compile(
    rb"covered-table-cell|<table:table-row [^<>]*table:visibility=.(?:collapse|filter)"
    rb"|<table:table-cell (?![^<>]*value-type)(?=[^<>]*table:formula)[^<>]*/>"
)
MARKDOWN_RULE = re.compile(r"^(?=.*\|)[ |:]*+-[ |:-]*+$", re.MULTILINE)


class Sheet(NamedTuple):
    # Empty for CSV and pasted text.
    name: str
    # Every row from row 1, empty ones too. They may differ in length.
    rows: list[Cells]
    # The numbers of the rows that a workbook hides.
    hidden_rows: Sequence[int] = ()
    # For a text file, the encoding that it was read in, and then others that it may be in.
    encodings: Sequence[str] = ()

    def decoded_as(self, encoding: str) -> "Sheet":
        """Return the sheet as it reads in another of its encodings."""

        def again(cell: str) -> str:
            try:
                return cell.encode(self.encodings[0]).decode(encoding, "replace")
            except UnicodeEncodeError:
                # It was typed on the page.
                return cell

        encodings = [encoding, *(each for each in self.encodings if each != encoding)]
        return self._replace(rows=[list(map(again, row)) for row in self.rows], encodings=encodings)


class _SizeCounter:
    """Counts all of a file's cells as if they were CSV, since a small workbook can hold any amount."""

    rows = characters = 0

    def count(self, cells: Cells, *, rows: int = 1) -> Cells:
        """Return the cells, or raise TooLarge."""
        self.rows += rows
        self.characters += len(",".join(cells))
        if self.rows > MAX_ROWS:
            raise TooLarge(f"The file has more than {MAX_ROWS:,} rows, which is the most.")
        if self.characters > MAX_FILE_BYTES:
            most = MAX_FILE_BYTES // MEGABYTE
            raise FileTooLarge(f"The file's cells hold more than {most} MB of text, which is the most.")
        return cells


def read_sheets(contents: bytes | str) -> list[Sheet]:
    """Return the visible sheets that hold anything, from a file's bytes or pasted text. Raise Refusal."""
    check_size(len(contents), MAX_FILE_BYTES)
    found = _read_file(contents) if isinstance(contents, bytes) else [_read_text(contents, is_file=False)]
    if not (filled := [sheet for sheet in found if any("".join(row).strip() for row in sheet.rows)]):
        raise Refusal("The table is empty.")
    return [each._replace(rows=[list(map(unescape_formulas, row)) for row in each.rows]) for each in filled]


def cell_problem(text: str) -> str:
    """Return what is wrong with a cell, in words that can follow its column's name, or "" if nothing is."""
    if text.startswith(NO_VALUE):
        return f"is the formula {text.removeprefix(NO_VALUE)}, whose value isn't stored in the file"
    return f"is the spreadsheet's error {text.strip()}" if ERROR.fullmatch(text.strip()) else ""


def _read_file(contents: bytes) -> list[Sheet]:
    import chardet

    if contents.startswith((ZIP_SIGNATURE, XLS_SIGNATURE)):
        # calamine takes the memory for a whole sheet before it can be counted, and aborts if there is none.
        return run_in_child_process(partial(_read_workbook, contents), max_seconds=30, max_megabytes=500)
    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    found = chardet.detect_all(
        contents, encoding_era=eras, max_bytes=MAX_FILE_BYTES, prefer_superset=True, ignore_threshold=True
    )
    if not (encodings := [each["encoding"] for each in found[:MAX_ENCODINGS] if each["encoding"]]):
        raise Refusal("This file isn't text or a workbook. Copy the table in it, and paste that.")
    return [_read_text(contents.decode(encodings[0]), is_file=True)._replace(encodings=encodings)]


def _read_text(text: str, *, is_file: bool) -> Sheet:
    from clevercsv import Detector

    # The detector refuses a NUL. Here it becomes a character that the cell's reader names.
    text = StringIO(text.removeprefix("\ufeff").replace("\0", "\x01"), newline=None).read()
    # The commas and line breaks of long descriptions would mislead it, so its sample has no quoted cells.
    sample = re.sub(rf"(?<![^,;|\t\n]){QUOTED}(?![^,;|\t\n])", "x", text)[:MAX_SAMPLE]
    dialect = Detector().detect(sample, delimiters=list(",;|\t"), method="consistency")
    delimiter = (dialect and dialect.delimiter) or "\t"
    # A file that begins with a quotation mark has them round every cell.
    if delimiter == "\t" and not (is_file and text.startswith('"')):
        text = _quote_quotations(text, quoted_for="\t\n,;" if is_file else "\t\n")
    reader: Iterable[Cells] = csv.reader(
        StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True
    )
    if delimiter == "|" and MARKDOWN_RULE.search(text):
        reader = map(_markdown_cells, StringIO(MARKDOWN_RULE.sub("", text)))
    rows: list[Cells] = []
    try:
        rows.extend(map(_SizeCounter().count, reader))
    except csv.Error as error:
        raise Refusal(
            f"Row {len(rows) + 1} can't be split into cells ({error}). "
            "Look for a quotation mark that isn't closed. An xlsx file has no such trouble."
        ) from None
    return Sheet("", rows)


def _quote_quotations(text: str, *, quoted_for: str) -> str:
    """Escape the quotation marks that are a cell's own. Spreadsheets add theirs only for some characters."""
    two_dittos = r'"[\t\n](?:[^"]*[\t\n])?"'
    escaped = rf'(?!{two_dittos})(?="[^"]*?(?:[{quoted_for}]|"")){QUOTED}(?![^\t\n])'
    cells = re.compile(rf'(?<![^\t\n])(?:({escaped})|"[^\t\n]*)')
    return cells.sub(lambda cell: cell[1] or '"' + cell[0].replace('"', '""') + '"', text)


def _markdown_cells(line: str) -> Cells:
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
    return [re.sub("<br ?/?>", "\n", cell).replace(r"\|", "|").strip() for cell in cells]


def _read_workbook(contents: bytes) -> list[Sheet]:
    try:
        return list(_visible_sheets(contents))
    except Refusal:
        raise
    except Exception:
        # openpyxl has no exception of its own for a damaged workbook, and lets a dozen kinds through.
        raise Refusal(
            "This file isn't an xlsx, xls or ODS workbook that can be read. It may be damaged, have a "
            "password, or have a cell far outside its table. Copy the table, and paste that."
        ) from None


def _visible_sheets(contents: bytes) -> Iterator[Sheet]:
    import openpyxl
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    parts = ZipFile(BytesIO(contents)).infolist() if contents.startswith(ZIP_SIGNATURE) else []
    if sum(part.file_size for part in parts) > MAX_UNPACKED_MEGABYTES * MEGABYTE:
        raise FileTooLarge(f"Unpacked, the file is over {MAX_UNPACKED_MEGABYTES} MB, which is the most.")
    names = {part.filename for part in parts}
    is_ods, is_xlsx = "content.xml" in names, "xl/workbook.xml" in names
    if is_ods and UNREAD_IN_ODS.search(ZipFile(BytesIO(contents)).read("content.xml")):
        raise Refusal(
            "This file has merged cells, hidden rows or a formula with no value, which can't be read from "
            "ODS. Save it as xlsx."
        )
    book, counter = load_workbook(BytesIO(contents)), _SizeCounter()
    require_at_most(MAX_SHEETS, len(book.sheet_names), "The workbook", "sheets")
    # calamine gives no formulas, so one that has no stored value would pass for an empty cell.
    typed_book = openpyxl.load_workbook(BytesIO(contents), read_only=True) if is_xlsx else None
    for each in book.sheets_metadata:
        if (each.typ, each.visible) != (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            continue
        sheet = book.get_sheet_by_name(each.name, load_merged_cells=not is_ods)
        margin = [None] * (sheet.start or (0, 0))[1]
        stored = (margin + row for row in sheet.iter_rows(preserve_errors=True, empty_as_none=True))
        typed: Iterable[tuple[object, ...]] = ()
        if typed_book:
            # The size that a sheet declares may be wrong, or a million empty rows.
            typed_book[each.name].reset_dimensions()
            typed = typed_book[each.name].iter_rows(values_only=True)
        pairs = zip_longest(stored, typed, fillvalue=())
        rows = [counter.count([_as_text(*cell) for cell in zip_longest(*pair)]) for pair in pairs]
        for (top, left), (bottom, right) in [] if is_ods else sheet.merged_cell_ranges:
            for row in rows[top : bottom + 1]:
                merged = rows[top][left : left + 1] * len(row[left : right + 1])
                row[left : right + 1] = counter.count(merged, rows=0)
        find_hidden = hidden_rows_in_xlsx if is_xlsx else hidden_rows_in_xls
        yield Sheet(each.name, rows, () if is_ods else tuple(find_hidden(contents, each.name)))


def _as_text(value: object, typed: object) -> str:
    """Return a cell's text from its stored value, which may be an error, and what was typed in it."""
    if value is None:
        return "" if typed is None else f"{NO_VALUE}{getattr(typed, 'text', typed)}"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    return re.sub("\r\n?", "\n", str(getattr(value, "value", value)))
