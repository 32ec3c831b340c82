"""Files and pasted text, as people keep them, read as sheets of cells."""

import csv
from datetime import datetime
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.common import child_process
from campaigns.common.spreadsheets import as_csv_file
from campaigns.transfer.tables.sheets import Sheet, cell_problem, read_sheets
from rules.engine.refusals import Refusal

INPUTS = Path(__file__).parents[1] / "inputs"
SHEET_XML = "xl/worksheets/sheet1.xml"


def rows_of(contents):
    [sheet] = read_sheets(contents)
    return sheet.rows


def as_xlsx(**cells):
    book, file = openpyxl.Workbook(), BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


def rewritten(contents, old, new, part=SHEET_XML):
    source, file = ZipFile(BytesIO(contents)), BytesIO()
    assert old.encode() in source.read(part)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name in source.namelist():
            data = source.read(name)
            archive.writestr(name, data.replace(old.encode(), new.encode()) if name == part else data)
    return file.getvalue()


def merged(contents, cells):
    return rewritten(
        contents, "</sheetData>", f'</sheetData><mergeCells><mergeCell ref="{cells}"/></mergeCells>'
    )


def test_the_visible_sheet_is_read_with_its_merged_cells_filled():
    assert rows_of((INPUTS / "log-merged-cells.xlsx").read_bytes())[1:] == [
        ["1", "2026-03-14", "Ilka Marsh", "4", "The ferry"],
        ["1", "2026-03-14", "Odo Fenn", "4", "The ferry"],
        ["", "", "Ilka Marsh", "-3", "Bought a talent between sessions"],
        ["2", "2026-03-21", "Ilka Marsh", "5", "The toll house"],
    ]


def test_every_visible_sheet_comes_in_order():
    headings = ["Session", "XP", "Notes"]

    assert read_sheets((INPUTS / "log-sheet-per-character.xlsx").read_bytes()) == [
        Sheet("Ilka Marsh", [headings, ["1", "4", "The ferry"]]),
        Sheet("Odo Fenn", [headings, ["1", "3", "The ferry"], ["2", "5", "The toll house"]]),
    ]


@pytest.mark.parametrize(("suffix", "fourth_row"), [("ods", ["", "m", ""]), ("xls", ["", "m", "m"])])
def test_libreoffices_files_are_read_without_their_hidden_and_empty_sheets(suffix, fourth_row):
    rows = rows_of((INPUTS / f"kinds-of-cell.{suffix}").read_bytes())

    assert rows[2][:4] == ["", "a\nb", "2", "#N/A"]
    assert rows[2][5:11] == ["3", "2.5", "2026-03-14", "2026-03-14 19:30:00", "", "#DIV/0!"]
    assert rows[3][:3] == fourth_row


def test_a_workbooks_values_are_written_as_people_write_them():
    day = datetime.fromisoformat("2026-03-14")

    assert rows_of(as_xlsx(B2=4.0, C2=0.1 + 0.2, D2=day, E2=True, F2="One_x000D_\ntwo"))[1:] == [
        ["", "4", "0.3", "2026-03-14", "TRUE", "One\ntwo"]
    ]


def test_a_merged_range_is_filled_both_ways_and_no_further_than_the_table():
    assert rows_of(merged(as_xlsx(A1="Ilka", C2=4), "A1:B1048576")) == [
        ["Ilka", "Ilka", ""],
        ["Ilka", "Ilka", "4"],
    ]


def test_errors_and_formulas_with_no_value_are_named():
    [first, last] = rows_of(as_xlsx(A1="Luck", B1="#N/A", B2="=SUM(C1:C9)"))

    assert [cell_problem(cell) for cell in (*first, last[1])] == [
        "",
        "is the spreadsheet's error #N/A",
        "is the formula =SUM(C1:C9), whose value isn't stored in the file",
    ]


def test_a_formula_whose_value_is_empty_text_is_an_empty_cell():
    contents = rewritten(as_xlsx(A1="Luck", B1='=""'), '<c r="B1"', '<c r="B1" t="str"')

    assert rows_of(contents) == [["Luck", ""]]


def test_an_error_is_known_in_csv_too_and_other_text_is_no_error():
    [row] = rows_of(as_csv_file([["#NAME?", "#DIV/0!", "#WERT!", "=1+1", "#1 fan", "Not #REF!"]]))

    assert [cell for cell in row if not cell_problem(cell)] == ["=1+1", "#1 fan", "Not #REF!"]


def test_the_pasted_library_keeps_its_quotation_marks():
    rows = rows_of((INPUTS / "library-own-headings.tsv").read_text("utf-8"))

    assert rows[2] == ["Advantage", "Patron", "2 pts", "", '"Friends in high places" is your motto', ""]
    assert len(rows) == 5


@pytest.mark.parametrize("saved", [str, str.encode], ids=["pasted", "saved"])
def test_pasted_cells_are_unquoted_only_where_a_spreadsheet_quotes_them(saved):
    text = 'Name\tNote\r\n"The Crypt"\t6" tall\r\n"Open\t"Say ""hi"",\nthen go"\r\nIlka\t"\r\nOdo\t"\r\n'

    assert rows_of(saved(text))[1:] == [
        ['"The Crypt"', '6" tall'],
        ['"Open', 'Say "hi",\nthen go'],
        ["Ilka", '"'],
        ["Odo", '"'],
    ]


def test_a_comma_is_a_reason_for_quotation_marks_only_in_a_file():
    text = 'Name\tNote\nLuck\t"Stand, and deliver"'

    assert rows_of(text)[1][1] == '"Stand, and deliver"'
    assert rows_of(text.encode("utf-16"))[1][1] == "Stand, and deliver"


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_title_and_punctuation_do_not_hide_the_delimiter(delimiter, quoting):
    rows = [["Our talents; v2, final"], [], ["Name", "Note"], ["Luck", 'Run, jump, swim; "rest"; go, now']]
    file = StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)

    assert rows_of(file.getvalue().encode()) == rows


@pytest.mark.parametrize("delimiter", ",;\t")
def test_long_descriptions_do_not_hide_the_delimiter(delimiter):
    rows = [["Name", "Note"], *([f"Feat {n}", '- Run, jump, swim; "rest".\n' * 130] for n in range(9))]
    file = StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)

    assert rows_of(file.getvalue().encode()) == rows


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('Name\nLong sword\n\n"The Crypt"', [["Name"], ["Long sword"], [], ['"The Crypt"']]),
        ('Name, Note\nLuck, "Once, or twice"', [["Name", "Note"], ["Luck", "Once, or twice"]]),
        (
            '| Name | Note |\n|:--|--:|\n| "Luck" | Hit \\| miss,<br>once |\n|| x |',
            [["Name", "Note"], [""], ['"Luck"', "Hit | miss,\nonce"], ["", "x"]],
        ),
    ],
    ids=["one column", "typed", "Markdown"],
)
def test_text_that_is_not_from_a_spreadsheet(text, rows):
    assert rows_of(text) == rows


TEXT = st.text(st.sampled_from("=+-@'\";,|\t\n\\ éa1"), max_size=20).map(str.strip)


@given(st.lists(st.lists(TEXT, min_size=4, max_size=4), max_size=4))
def test_our_own_csv_reads_back_exactly(rows):
    rows = [["Kind", "Name", "Requires", "Description"], *rows]

    assert rows_of(as_csv_file(rows)) == rows


def test_the_polish_library():
    rows = rows_of((INPUTS / "library-polish.csv").read_bytes())

    assert [row[1] for row in rows] == ["Name", "Żelazna wola", "Siła niedźwiedzia"]


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("cp1250", "Železná vůle;Nezlomí tě ani hrozba smrti."),
        ("cp1254", "Ayı gücü;Başkalarının kaldıramadığı yükleri taşırsın."),  # noqa: RUF001
        ("cp1253", "Σιδερένια θέληση;Δεν λυγίζεις όταν σε απειλούν."),
        ("cp1251", "Чувство опасности;Героя нельзя застать врасплох."),
        ("cp932", "危険感知;眠っていても不意を打たれない。"),
        ("gbk", "钢铁意志;面对死亡威胁也不会屈服。"),
        ("cp949", "강철 의지;죽음의 위협에도 굴하지 않는다."),
        ("cp1252", "Giant’s Blood;“Friends in high places” is your motto."),
        ("mac-roman", "Sixième sens;Vous n'êtes jamais surpris, même endormi à côté du feu."),
    ],
)
def test_text_is_read_in_its_own_encoding_and_in_unicode(encoding, line):
    for each in (encoding, "utf-8", "utf-8-sig", "utf-16"):
        assert rows_of(f"Name;Note\r\n{line}\r\n".encode(each)) == [["Name", "Note"], line.split(";")]


def word_document():
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", "<document/>")
    return file.getvalue()


def ods_with_cell(cell):
    contents, end = (INPUTS / "kinds-of-cell.ods").read_bytes(), "</table:table-row>"
    return rewritten(contents, end, cell + end, "content.xml")


def many_sheets():
    book, file = openpyxl.Workbook(), BytesIO()
    for _ in range(200):
        book.create_sheet()
    book.save(file)
    return file.getvalue()


REFUSED = {
    "nothing": (lambda: b"", "empty"),
    "empty cells": (lambda: ",,\n,,\n", "empty"),
    "empty workbook": (as_xlsx, "empty"),
    "open quotation": (lambda: 'Name,Note\nLuck,"Once\nDebt,"Twice"\n', "Row 2 can't be split"),
    "PDF": (lambda: b"%PDF-1.4\n1 0 obj", "isn't text or a workbook"),
    "picture": ((INPUTS / "tall-portrait.png").read_bytes, "isn't text or a workbook"),
    "docx": (word_document, "isn't an xlsx, xls or ODS workbook"),
    "cut short": (lambda: as_xlsx(A1=1)[:900], "damaged"),
    "merged in ODS": (partial(ods_with_cell, "<table:covered-table-cell/>"), "merged cells.*Save it as xlsx"),
    "no value in ODS": (partial(ods_with_cell, '<table:table-cell table:formula="of:=1"/>'), "no value"),
    "long": (lambda: "Luck\n" * 50_001, "50,000 rows"),
    "many sheets": (many_sheets, "201 sheets"),
    "last cell": (lambda: as_xlsx(A1=1, XFD1048576=1), "far outside its table"),
    "huge merge": (lambda: merged(as_xlsx(A1="x" * 30_000, Z99=1), "A1:XFD1048576"), "5 MB of text"),
}


@pytest.mark.parametrize(("make", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_read_says_why(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheets(make())


def test_a_workbook_may_unpack_to_more_than_a_file_may_hold():
    assert rows_of(rewritten(as_xlsx(A1="Luck"), "<sheetData>", "<sheetData>" + " " * 6_000_000)) == [
        ["Luck"]
    ]


@pytest.mark.slow
def test_a_workbook_that_takes_gigabytes_ends_only_its_own_process():
    child_process.enabled.set()
    try:
        assert rows_of(as_xlsx(A1="Luck")) == [["Luck"]]
        with pytest.raises(Refusal, match="time and memory"):
            read_sheets(as_xlsx(A1=1, XFD5000=1))
    finally:
        child_process.enabled.clear()
