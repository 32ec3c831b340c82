"""A small text or file never becomes a large page, or fills the server's memory."""

import json
from io import BytesIO
from itertools import product
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.characters.models import LogLine
from campaigns.common.templatetags.prose import markdown
from campaigns.transfer.sharing import share
from tests.api.script import Script
from tests.past.scenes import choose, paste, played_before, preview_log
from tests.site.pages import text_of

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
SHARED_STRINGS = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
SWELLING = {
    "reference links": f"[a]: https://example.org/{'x' * 1970}\n\n" + "[a] " * 500,
    "their titles": f"[a]: /a '{'&' * 1970}'\n\n" + "[a] " * 500,
    "nested quotes": f"{'>' * 19}a\n\n" * 180,
    "missing cells": "|a" * 3 + "\n" + "|:-:" * 3 + "\nx" * 1000 + "\n\n" + "a" * 1900,
}


@pytest.mark.parametrize("text", SWELLING.values(), ids=SWELLING)
def test_markdown_that_would_swell_is_shown_as_it_was_typed(table, text):
    prose = table.close_out(recap=f"<b>\n\n{text}").soup.select_one(".prose")

    assert len(markdown(text)) < 8 * len(text)
    assert "".join(text_of(prose).split()) == "".join(f"<b>{text}".split())


def test_reference_links_and_a_table_of_small_numbers_are_drawn():
    rows = "\n".join(["| a " * 8, "|:-:" * 8, *["| 1 " * 8] * 100])
    html = markdown(f"See [the map][1], and [again][1].\n\n{rows}\n\n[1]: https://example.org/map")

    assert (html.count('href="https://example.org/map"'), html.count("<td")) == (2, 800)


def test_a_story_links_only_so_many_game_sessions(table):
    notes = table.close_out(gm_notes="#1 " * 6000).soup.find("a", string="#1").parent

    assert (len(notes.select("a")), text_of(notes).count("#1")) == (100, 6000)


@pytest.mark.slow
def test_a_large_character_file_leaves_the_queue_small(table):
    names = [f"Knack {number}" for number in range(500)]
    file = {
        "system": "ron-d6",
        "name": "Oru",
        "start": {"talents": {name: {"points": 1} for name in names}},
        "items": [{"kind": "talent", "name": name, "description": '"' * 4000} for name in names],
    }
    upload = SimpleUploadedFile("oru.json", json.dumps(file).encode())
    table.other.open(table.url("import_character")).press("Import", file=upload)

    queue = table.gm.client.get("/queue/")

    assert (b"Knack 499" in queue.content, len(queue.content) < 1_000_000) == (True, True)
    assert {note["description"] for note in table.other.character.item_notes} == {'"' * 4000}


@pytest.mark.slow
def test_a_large_character_file_leaves_its_sheet_small_and_can_be_read_whole(table):
    descriptions = {f"Knack {number}": "long " * 798 + "The end." for number in range(100)}
    descriptions["Luck"] = "short " * 60 + "All of it."
    file = {
        "system": "ron-d6",
        "name": "Oru",
        "start": {"talents": {name: {"points": 1} for name in descriptions}},
        "items": [
            {"kind": "talent", "name": name, "description": text} for name, text in descriptions.items()
        ],
    }
    upload = SimpleUploadedFile("oru.json", json.dumps(file).encode())
    table.other.open(table.url("import_character")).press("Import", file=upload)
    table.gm.approve(table.other.character.proposals.get())
    oru = table.other.character
    link = share(character=oru, actor=table.other.user)
    urls = [oru.get_absolute_url(), reverse("sheet_at_entry", args=[oru.pk, 0])]
    urls += [
        table.gm.open(table.url("screen")).follow("Talents").url,
        reverse("exports", args=[oru.pk]),
        table.url("print_party"),
        reverse("share_link", args=[link.token]),
    ]

    for url in urls:
        html = table.gm.client.get(url).content.decode()
        assert (1000 < html.count("long ") < 20_000, "All of it." in html) == (True, True), url
    assert text_of(table.other.open(oru).follow("Read them whole").soup).count("The end.") == 10


def workbook(*sheets, shared=""):
    """Return an xlsx file whose sheets have these rows, as XML, and which has one shared string."""
    book, empty, file = openpyxl.Workbook(), BytesIO(), BytesIO()
    for _ in sheets[1:]:
        book.create_sheet()
    book.save(empty)
    parts = {name: ZipFile(empty).read(name).decode() for name in ZipFile(empty).namelist()}
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}"><si><t>{shared}</t></si></sst>'
    strings = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", strings)
    for number, rows in enumerate(sheets, 1):
        sheet = f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>'
        parts[f"xl/worksheets/sheet{number}.xml"] = sheet
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def row_of(*texts):
    return "<row>" + "".join(f'<c t="str"><v>{text}</v></c>' for text in texts) + "</row>"


HEADINGS = row_of("Kind", "Name", "Points")
SHARING = "<row>" + '<c t="s"><v>0</v></c>' * 3 + "</row>"
TOO_MUCH = "The file's cells hold more than 5 MB"
WORKBOOKS = {
    "a shared string": (workbook(HEADINGS + SHARING * 100, shared="x" * 30_000), TOO_MUCH),
    "on other sheets": (workbook(*[SHARING * 20] * 5, HEADINGS, shared="x" * 30_000), TOO_MUCH),
    "far columns": (workbook(HEADINGS + '<row><c r="XFD1"/></row>' * 400), TOO_MUCH),
    "far rows": (workbook(*['<row r="40000"/>'] * 3, HEADINGS), "more than 50,000 rows"),
}


@pytest.mark.parametrize(("contents", "cause"), WORKBOOKS.values(), ids=WORKBOOKS)
def test_a_small_workbook_that_holds_too_much_is_refused(table, contents, cause):
    answer = Script.of(table.gm).send("post", f"/campaigns/{table.id}/library/import", contents, key=None)

    assert len(contents) < 15_000
    assert cause in answer["message"]
    for page in ("import_library", "import_log"):
        upload = SimpleUploadedFile("rows.xlsx", contents)
        assert cause in table.gm.open(table.url(page)).press("Preview", file=upload)


def test_a_workbooks_far_cell_is_not_dropped_in_silence(table):
    contents = workbook(HEADINGS + row_of("talent", "Luck", "1", *[""] * 100, "Lost?"))

    answer = Script.of(table.gm).send("post", f"/campaigns/{table.id}/library/import", contents, key=None)

    assert answer["ignored_columns"] == ["Column 104"]


def test_a_log_that_is_too_large_once_each_character_has_its_lines_is_refused(table):
    for name in ("Oru", "Ilka"):
        played_before(table).accept(table.other, name)
    text = "Session,Character,Points,What for\n" + f"1,everyone,1,{'x' * 4000}\n" * 450
    page = preview_log(table, text)

    page = page.press("Preview again", **choose(page, "“everyone”", "Everyone in the party"))

    assert "Counted for each character, by row 418 the log has" in page
    assert not LogLine.objects.exists()


def test_a_stat_block_with_too_many_names_is_refused_and_kept(table):
    names = ["".join(each) for each in product("BDFGKLMPRT", "aeio", "bdfgklmprt", "aeio")]
    text = f"Oru\nTalents: {', '.join(names)}"

    page = paste(table, text)

    assert "This lists 1,600 things, and 200 is the most" in page
    assert (page.value("text").strip(), page.soup.select("[name^='sheet.talents.5']")) == (text, [])
    page = page.press("Fill in the form", text=f"Oru\nTalents: {' 1, '.join(names[:200])} 1")
    page.press("Add to the party")
    assert len(table.campaign.characters.get(name="Oru").sheet.talents) == 200


@pytest.mark.slow
def test_a_sheet_near_its_limit_can_be_corrected(table):
    names = ["".join(each) for each in product("BDFGKLMPRT", "aeio", "bdfgklmprt", "aei")]
    table.accept(
        table.other,
        talents={name: {"points": 1} for name in names[:1000]},
        drawbacks={name: {"points": 1} for name in names[:332]},
        powers=names[:1000],
    )
    page = table.gm.open(f"/characters/{table.other.character.pk}/correct/")

    answer = table.gm.client.post(*page.request_for("Review", **{"sheet.character_points": "9"})[:2])

    assert answer.status_code == 200


def test_a_form_with_more_rows_than_any_sheet_has_is_refused(table):
    rows = {f"sheet.powers.{number}.value": "" for number in range(5001)}

    answer = table.gm.post(f"/characters/{table.player.character.pk}/correct/", rows)

    assert (answer.status, "more than 5,000 rows" in answer) == (400, True)
