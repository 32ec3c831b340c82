"""A library in and out of spreadsheets."""

import csv
from datetime import datetime
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from campaigns.campaign.operations import start_campaign
from campaigns.characters.models import Character
from campaigns.library.files import library_csv
from campaigns.library.loading import library_of
from rules.engine.library.contents import Library
from rules.engine.library.rows import RowValues, read_row
from rules.systems import SYSTEMS
from tests.api.script import Script
from tests.library.scenes import plan_of, row_named, rows_of
from tests.site.table import LIBRARY_CSV

CATALOG = SYSTEMS["ron-d6"].rules.catalog
CELLS = [
    *csv.reader(StringIO(LIBRARY_CSV.read_text("utf-8"))),
    ["Skill", "Équitation", "", "", "", "Agility", "Ride a café’s horse; “well”,\nfor 5 €."],
]


def as_text(cells=CELLS, **dialect):
    file = StringIO()
    csv.writer(file, **dialect).writerows(cells)
    return file.getvalue()


def as_xlsx(cells=CELLS, *, notes_first=False):
    book, file = openpyxl.Workbook(), BytesIO()
    sheet = book.create_sheet() if notes_first else book.active
    for row in cells:
        sheet.append([int(cell) if str(cell).isdecimal() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def plan(contents):
    return plan_of(contents, Library(CATALOG))


def send(table, contents):
    return Script.of(table.gm).send("post", f"/campaigns/{table.id}/library/import", contents, key=None)


TITLED = [["Our talents; v2, final"], [], [""] * 7, *CELLS[:3], [], *CELLS[3:], [""] * 7]
AS_SAVED = {
    "semicolons": as_text(delimiter=";").encode(),
    "tabs": as_text(delimiter="\t"),
    "all quoted": as_text(quoting=csv.QUOTE_ALL).encode(),
    "old Mac lines": as_text(lineterminator="\r", quoting=csv.QUOTE_ALL).encode(),
    "byte order mark": as_text().encode("utf-8-sig"),
    "Windows": as_text(delimiter=";").encode("cp1252"),
    "Unicode text": as_text(delimiter="\t").encode("utf-16"),
    "decomposed": as_text().replace("É", "E\u0301"),
    "title": as_text(TITLED, delimiter=";").encode(),
    "sep line": "sep=;\n" + as_text(delimiter=";"),
    "from a chat": f"```csv\n{as_text()}```",
    "other order": as_text([["", *row[::-1]] for row in CELLS]),
    "other headings": as_text(
        [[" TYPE", "name ", "Cost", "Prerequisites", "availability", "UNDER", "Effect"], *CELLS[1:]]
    ),
    "plural kinds": as_text([CELLS[0], *([f"{row[0]}s".upper(), *row[1:]] for row in CELLS[1:])]),
    "header again": as_text([*CELLS[:4], CELLS[0], *CELLS[4:]]),
    "xlsx": as_xlsx(),
    "downloaded, and saved as xlsx": as_xlsx(
        [[f"'{cell}" if cell.startswith(("+", "-")) else cell for cell in row] for row in CELLS]
    ),
    "xlsx, second sheet": as_xlsx(TITLED, notes_first=True),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_gives_the_same_rows(form):
    assert plan(AS_SAVED[form]) == plan(as_text())
    assert len(plan(as_text()).added) == 10


def test_the_sample_imports_as_its_nine_rows(table):
    items = send(table, LIBRARY_CSV.read_bytes())["items"]

    assert [each["name"] for each in items][:3] == ["Danger Sense", "Dragon Friend", "Giant's Blood"]
    assert len(items) == 9
    assert items[4] == {
        "kind": "talent",
        "name": "Steady Aim",
        "description": "+1D when you spend a round aiming.",
        "points": "1",
        "under": "",
        "requires": "Ranged Weapons 2, not Shaky Hands",
        "availability": "open",
    }


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("spell,Zap,,,", "Kind must be talent, drawback, power or skill, not “spell”."),
        ("talent,,1,,", "Name can't be blank."),
        ("talent,Zap,3-1,,", "Points must be from 1 to 1,000, written as 2, 1-3 or 1, 3, not “3-1”."),
        ("talent,Zap,03-Jan,,", "A spreadsheet may have made a date of it"),
        ("power,Zap,2,,", "Points must be empty, since powers have none in this game."),
        ("skill,Zap,,Intelect,", "looks like a typo for Intellect"),
        ("talent,Zap,,,rare", "Availability must be usual, open, ask, creation or secret, not “rare”."),
        ("talent,#NAME?,,,", "Name is the spreadsheet's error #NAME?."),
        ("talent,LUCK!,,,", "LUCK! is in row 3 too."),
        ("talent,Zap,1,,,and more", "“and more” is in a cell with no heading."),
    ],
)
def test_a_refused_row_is_named_with_its_cause_and_nothing_is_imported(table, line, reason):
    answer = send(table, f"Title\nkind,name,points,under,availability\ntalent,Luck,,,\n\n{line}".encode())

    assert (answer.status, [each["row"] for each in answer["rows"]]) == (422, [5])
    assert reason in answer["rows"][0]["reason"]
    assert "Row 5:" in answer["message"]
    assert rows_of(table) == []


def zip_of(contents):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", contents)
    return file.getvalue()


@pytest.mark.parametrize(
    ("contents", "status", "cause"),
    [
        pytest.param(b"", 422, "empty", id="empty"),
        pytest.param(b"Name\nLuck", 422, "No column has the rows' kinds", id="no kind"),
        pytest.param(b"kind,name,Name\npower,Zap,Zip", 422, "there twice", id="heading twice"),
        pytest.param(b'kind,name\ntalent,"Luck\ntalent,Zap', 422, "Row 2 can't be split", id="open quote"),
        pytest.param(bytes(range(256)) * 9, 422, "isn't text", id="binary"),
        pytest.param(zip_of("nonsense"), 422, "isn't an xlsx", id="other zip"),
        pytest.param(as_xlsx()[:900], 422, "damaged", id="cut short"),
        pytest.param(
            as_xlsx([CELLS[0], ["talent", "Zap", datetime.fromisoformat("2026-01-03")]]),
            422,
            "a date",
            id="date",
        ),
        pytest.param(zip_of("x" * 50_000_001), 413, "Unpacked", id="large unpacked"),
        pytest.param(b"x" * 5_000_001, 413, "5 MB", id="large"),
        pytest.param(b"kind,name\n" + b"power,Zap\n" * 5001, 422, "5,000 is the most", id="long"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(table, contents, status, cause):
    answer = send(table, contents)

    assert (answer.status, cause in answer["message"]) == (status, True), answer


@pytest.mark.parametrize("delimiter", ",;\t")
def test_an_unknown_heading_may_hold_another_delimiter(table, delimiter):
    text = as_text(
        [["Kind", "Name", "Source (book, page; line)"], ["power", "Zap", "1"]], delimiter=delimiter
    )

    answer = send(table, text.encode())

    assert (rows_of(table), answer["ignored_columns"]) == (
        [RowValues("power", "Zap")],
        ["Source (book, page; line)"],
    )


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Чувство опасности. Героя нельзя застать врасплох."),
        ("cp932", "眠っていても不意を打たれない。"),
        ("mac-roman", "Vous n'êtes jamais surpris, même endormi à côté du feu."),
    ],
)
def test_excels_other_encodings(encoding, text):
    [row] = plan(as_text([["Kind", "Name", "Description"], ["power", "Zap", text]]).encode(encoding)).added

    assert row.description == text


def test_a_full_library_takes_no_more(table):
    table.stock_library(*(f"power|Power {number}" for number in range(5000)))

    assert "5,001 rows" in send(table, b"kind,name\npower,Zap")["message"]
    assert "at most 5,000 rows" in table.gm.open(table.url("new_library_row")).press("Add to", name="Zap")
    assert send(table, b"kind,name,description\npower,Power 1,Zap.").status == 200


def test_an_import_updates_rows_keeps_the_columns_that_it_lacks_and_deletes_none(stocked):
    send(stocked, b"name,kind,description,notes\ngiants blood,talent,Tall.,mine")

    assert row_named(stocked, "giants blood") == RowValues(
        "talent", "giants blood", "Tall.", "3", availability="creation"
    )
    assert len(rows_of(stocked)) == 9


TEXT = st.text(st.sampled_from("=+-@'\";,|\t\n é\uff1da1"), max_size=12)


@given(st.lists(TEXT, min_size=3, max_size=3))
def test_a_download_imports_to_the_same_library_and_holds_no_formula(texts):
    name, description, requires = (f"{text}x" for text in texts)
    row = read_row(
        {"kind": "talent", "name": name, "description": description, "requires": requires}, CATALOG
    )
    file = library_csv(Library(CATALOG, [row]), with_secrets=True)

    assert plan(file).added == [row]
    cells = [cell for line in csv.reader(StringIO(file.decode("utf-8-sig"))) for cell in line]
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


def test_an_upload_is_previewed_and_can_be_mended_before_anything_is_saved(stocked):
    cells = [
        ["Kind", "Name", "Points", "Source"],
        ["talent", "Patron", "1-2", "Core"],
        ["spell", "Zap"],
        ["talent", "Luck"],
    ]
    upload = SimpleUploadedFile("talents.xlsx", as_xlsx(cells))

    page = stocked.gm.open(stocked.url("import_library")).press("Preview", file=upload)

    assert "1 question to answer: “spell” under Kind (1 row)" in page
    assert not page.soup.select("[name=record]")
    page = page.press("Preview", {"value-kind-kind-spell": "power"})
    for text in ("Left out: Source.", "2 added, 1 changed", "Points: 1-3 → 1-2"):
        assert text in page
    assert len(rows_of(stocked)) == 9
    assert "You added 2 rows, and changed 1." in page.press("Import 3 rows")


def test_only_what_was_previewed_is_imported(stocked):
    page = stocked.gm.open(stocked.url("import_library")).press(
        "Preview", text="kind,name,points\ntalent,Luck,1"
    )
    stocked.stock_library("talent|Luck|2")

    page = page.press("Import 1 row")

    assert "changed after the preview" in page
    assert row_named(stocked, "Luck").points == "2"
    assert "changed 1" in page.press("Import 1 row")


def test_a_library_is_copied_only_from_a_campaign_that_you_run(stocked):
    second = start_campaign(gm=stocked.gm.user, name="Two", game="ron-d6")
    players_own = start_campaign(gm=stocked.player.user, name="Mine", game="ron-d6")

    stocked.gm.open(f"/campaigns/{second.pk}/library/import/").press("Preview", source=stocked.id).press(
        "Import"
    )
    refused = stocked.player.post(f"/campaigns/{players_own.pk}/library/import/", {"source": stocked.id})

    second.refresh_from_db()
    assert library_of(second).rows(with_secrets=True) == rows_of(stocked)
    assert "Marked by the Deep" not in refused


def test_the_campaigns_zip_holds_the_library(stocked):
    response = stocked.gm.client.get(stocked.url("export_campaign"))

    assert plan(ZipFile(BytesIO(response.getvalue())).read("library.csv")).added == rows_of(stocked)


def test_the_partys_copy_of_the_zip_has_no_secret(stocked):
    stocked.close_out(gm_notes="Hidden away")
    guest = stocked.accept(stocked.other)
    Character.objects.update(notes="Hidden away", gm_notes="Hidden away")
    Character.objects.filter(pk=guest.pk).update(player=None, is_private=True, name="Hidden away")
    link = stocked.gm.open(stocked.url("settings")).find("a", "Download the party's copy")

    archive = ZipFile(BytesIO(stocked.gm.client.get(link["href"]).getvalue()))

    texts = b"".join(map(archive.read, archive.namelist()))
    assert (b"Vesna" in texts, b"Hidden away" in texts) == (True, False)
    assert plan(archive.read("library.csv")).added == [row for row in rows_of(stocked) if not row.is_secret]
