"""Bringing a library in as a GM keeps it: the importer's questions, on the library's page and in the API."""

from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.engine.library.rows import RowValues
from tests.api.script import Script
from tests.library.scenes import row_named, rows_of
from tests.site.table import Table

INPUTS = Path(__file__).parent.parent / "inputs"
SURE_FOOTING = RowValues("talent", "Sure Footing", "You keep your feet on a wet deck.")
WEATHER_EYE = RowValues("talent", "Weather Eye", "You know the coming wind.")


def paste(table, text):
    return table.gm.open(table.url("import_library")).press("Preview", text=text)


def upload(table, contents):
    contents = (INPUTS / contents).read_bytes() if isinstance(contents, str) else contents
    return table.gm.open(table.url("import_library")).press("Preview", file=SimpleUploadedFile("f", contents))


def answer(page, answers):
    """Answer questions by their labels, with the words of an option or else with text, and preview again."""
    typed = {}
    for label, text in answers.items():
        field = page.soup.find(id=page.find("label", label)["for"])
        typed[field["name"]] = field.find("option", string=text)["value"] if field.name == "select" else text
    return page.press("Preview again", typed)


def waits_for(page):
    assert not page.soup.select("[name=record]")
    return [each.get_text() for each in page.soup.select(".unanswered label")]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row.split("|"))
    book.save(file)
    return file.getvalue()


def send(table, contents, query=""):
    url = f"/campaigns/{table.id}/library/import{query}"
    return Script.of(table.gm).send("post", url, contents, key=None)


@pytest.mark.parametrize(
    ("name", "requires"), [("library-no-kind.csv", "Agility 3D"), ("library-type-is-a-category.csv", "")]
)
def test_with_no_column_of_kinds_the_gm_says_once_what_they_all_are(table, name, requires):
    page = upload(table, name)

    assert waits_for(page) == ["Kind, for all rows"]
    assert ("Left out: Type." in page) == ("type" in name)
    answer(page, {"Kind, for all rows": "Talent"}).press("Import 2 rows")
    assert rows_of(table) == [SURE_FOOTING._replace(requires=requires), WEATHER_EYE]


def test_a_heading_can_say_what_kind_the_names_are(table):
    upload(table, "library-one-kind.csv").press("Import 2 rows")

    assert rows_of(table) == [
        SURE_FOOTING._replace(requires="Agility 3D"),
        WEATHER_EYE._replace(description="You know tomorrow's wind."),
    ]


def test_each_odd_value_is_asked_about_once_with_a_suggestion(table):
    page = paste(table, (INPUTS / "library-own-headings.tsv").read_text("utf-8"))

    assert [each.get_text() for each in page.soup.select("#odd-values label")] == [
        "“Advantage” under Category (1 row)",
        "Nothing under Category (1 row)",
        "“Disadvantage” under Category (1 row)",
        "“2 pts” under Pts (1 row)",
        "“-1” under Pts (1 row)",
        "“yes” under Secret? (1 row)",
    ]
    page.press("Import 3 rows")
    assert sorted(rows_of(table)) == [
        RowValues("drawback", "Debt", "You owe the guild.", "1"),
        RowValues("talent", "Patron", '"Friends in high places" is your motto', "2"),
        RowValues("talent", "Void-Touched", "The dark knows your name.", "3", availability="secret"),
    ]


def test_a_repeated_row_is_named_and_blocks_nothing(table):
    page = upload(table, "library-one-repeat.csv")

    assert "Row 4: Sure Footing is in row 2 too." in page
    assert "You added 2 rows, and changed 0. You skipped 1." in page.press("Import 2 rows")
    assert rows_of(table) == [SURE_FOOTING, WEATHER_EYE]


def test_a_fix_lasts_through_later_previews(table):
    page = answer(upload(table, "library-one-repeat.csv"), {"Row 4, Name": "Sure Footing, Greater"})

    assert "will be skipped" not in page
    page.press("Preview again").press("Import 3 rows")
    assert row_named(table, "Sure Footing, Greater").description == "The greater form: on ice too."


def test_the_preview_reads_requirements_with_the_tables_own_rows(table):
    page = paste(table, "Talent\tRequires\nLuck\t\nGrit\tLuck and Agility or Strength 3D\nWit\tLuck and Grit")

    assert "Needs Luck, Grit checked" in page
    assert "Left to you: Luck and Agility or Strength 3D To have it checked" in page


def test_polish_comes_in_whole(table):
    upload(table, "library-polish.csv").press("Import 2 rows")

    assert {row.name for row in rows_of(table)} == {"Żelazna wola", "Siła niedźwiedzia"}


def test_any_headings_will_do_in_any_row(table):
    page = paste(table, "Zalety, wersja 2\n\nCo\tSkutek\tUwagi\nOko\tWidzisz.\tZ daleka.")

    assert "Say which column is “Name”." in page
    assert "What is above the headings is left out: “Zalety, wersja 2”" in page
    roles = {"Co": "Name", "Skutek": "Description", "Uwagi": "Description", "Kind, for": "Power"}
    answer(page, roles).press("Import 1 row")
    assert rows_of(table) == [RowValues("power", "Oko", "Widzisz.\n\nZ daleka.")]


def test_a_bare_list_of_names_keeps_its_first(table):
    page = paste(table, "Luck\nGrit")

    page = answer(page, {"Which row": "No row has headings"})
    answer(page, {"Column 1": "Name", "Kind, for": "Talent"}).press("Import 2 rows")
    assert [row.name for row in rows_of(table)] == ["Grit", "Luck"]


def test_two_columns_cannot_both_be_the_points(table):
    page = answer(paste(table, "Kind,Name,Points,Price\ntalent,Luck,1,2"), {"Price": "Points"})

    assert ("Only one column can be “Points”." in page, waits_for(page)) == (True, [])


def test_a_name_that_a_comma_split_can_be_joined_again(table):
    answer(paste(table, "Talent\nLuck\nAim, steady"), {"Column 2": "Name"}).press("Import 2 rows")

    assert [row.name for row in rows_of(table)] == ["Aim, steady", "Luck"]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Notes (GM)", "A lich."),
        ("GM notes", "He is a lich."),
        ("DM description", "He is a lich."),
        ("Hide from players", "x"),
        ("Players know?", "no"),
        ("Status", "Secret"),
        ("Tags", "combat, GM only"),
    ],
)
def test_a_column_that_might_be_a_secret_waits_for_an_answer(table, heading, cell):
    text = f"Kind\tName\t{heading}\ntalent\tPatron\t{cell}"
    page, refused = paste(table, text), send(table, text.encode())

    assert waits_for(page) == [heading]
    assert (refused.status, f"might be secret: {heading}" in refused["message"]) == (422, True)
    forced = table.gm.post(page.url, page.form_data(page.soup.select_one("#import")) | {"record": ""})
    assert (waits_for(forced), rows_of(table)) == ([heading], [])
    assert f"Left out: {heading}." in answer(page, {heading: "Leave it out"})
    assert send(table, text.encode(), f"?ignore={heading}")["ignored_columns"] == [heading]


def test_a_column_that_says_what_is_public_makes_nothing_public_unasked(table):
    page = paste(table, "Kind,Name,Visible\ntalent,Luck,YES\ntalent,Doom,no\ntalent,Fate,\ntalent,Grit,yes")

    assert waits_for(page) == ["Nothing under Visible (1 row)"]
    answer(page, {"Nothing under Visible": "Secret"}).press("Import 4 rows")
    assert [row.name for row in rows_of(table) if row.is_secret] == ["Doom", "Fate"]


def test_a_column_of_secrets_never_reveals_a_row_that_is_secret_here(table):
    table.stock_library("talent|Doom|||secret", "talent|Luck|||ask")

    paste(table, "Kind,Name,Secret,Text\ntalent,Doom,,Dark.\ntalent,Luck,FALSE,Good.").press("Import 2 rows")

    assert [row.availability for row in rows_of(table)] == ["secret", "ask"]


def test_a_spreadsheets_error_is_never_text(table):
    page = paste(table, "Kind,Name,Requires\ntalent,Luck,#N/A\ntalent,Grit,#N/A\ntalent,#REF!,\npower,Zap,")

    assert "3 rows will be skipped" in page
    page = answer(page, {"“#N/A” under Requires (2 rows)": ""})
    assert "Row 4: Name is the spreadsheet's error #REF!." in page
    page.press("Import 3 rows")
    assert [row.requires for row in rows_of(table)] == ["", "", ""]


def test_the_rows_with_an_odd_value_can_be_skipped(table):
    page = paste(table, "Kind,Name\ngear,Rope\n,Lamp\ntalent,Luck\nGear,Pole")

    assert waits_for(page) == ["“gear” under Kind (1 row)"]
    assert "You skipped 3." in answer(page, {"“gear” under Kind (1 row)": "Skip these rows"}).press(
        "Import 1 row"
    )


@pytest.mark.parametrize("subheading", ["\t".join(["— Combat —"] * 3), "TALENTS\t\t"])
def test_a_subheading_is_no_row(table, subheading):
    page = paste(table, f"Talent\tRequires\tText\n{subheading}\nLuck\t\t")

    assert "looks like a subheading" in page
    page.press("Import 1 row")
    assert rows_of(table) == [RowValues("talent", "Luck")]


def test_a_comma_that_was_not_quoted_cuts_no_description_short(table):
    page = paste(table, "Kind,Name,Text\npower,Zap,Hot, and loud\npower,Fly,Up\npower,Dig,Down")

    assert "Row 2: “and loud” is in a cell with no heading." in page
    assert "2 added" in page


BOOK = {
    "Talents": ["Our talents", "Talent|Effect", "Luck|Reroll."],
    "Drawbacks": ["Effect|Drawback|Points", "You owe.|Debt|2"],
}


def test_all_of_a_workbooks_sheets_come_in_each_with_its_own_headings(table):
    upload(table, workbook(**BOOK)).press("Import 2 rows")

    assert sorted(rows_of(table)) == [
        RowValues("drawback", "Debt", "You owe.", "2"),
        RowValues("talent", "Luck", "Reroll."),
    ]


def test_one_sheet_can_be_chosen(table):
    page = upload(table, workbook(Read_me=["Hello"], **BOOK))

    assert "Reroll." in page
    answer(page, {"Which of the 3 sheets": "Drawbacks"}).press("Import 1 row")
    assert rows_of(table) == [RowValues("drawback", "Debt", "You owe.", "2")]


@pytest.mark.parametrize("name", ["Secret talents", "Villains (GM)"])
def test_a_sheet_of_secrets_is_not_made_public_unasked(table, name):
    page = upload(
        table, workbook(**{"Ours": ["Kind|Name", "talent|Luck"], name: ["Kind|Name", "talent|Doom"]})
    )

    assert waits_for(page) == [f"The rows under or with “{name}” (1)"]
    answer(page, {"The rows under": "Secret"}).press("Import 2 rows")
    assert [row.name for row in rows_of(table) if row.is_secret] == ["Doom"]


@pytest.mark.parametrize(
    ("text", "hint", "public"),
    [
        ("Secret talents\nTalent|Text\nDoom|Dark.", "Secret talents", []),
        ("Talent|Text\nLuck|Good.\nSECRET\nDoom|Dark.\nTALENTS\nGrit|Hard.", "SECRET", ["Grit", "Luck"]),
        ("Talent|Text\nLuck|Good.\nGM only!\nFate\nDoom|Dark.", "GM only!", ["Luck"]),
        ("Talent|Text\nLuck|Finds secret doors.\nDoom|[Secret] Dark.", "[Secret]", ["Luck"]),
        ("Talent|Text\nLuck|Good.\nDoom|🔒 Dark.", "🔒", ["Luck"]),
        ("Talent|Text\nLuck|Good.\nDoom|Warm. GM only: it is cursed.", "GM only", ["Luck"]),
    ],
)
def test_a_title_subheading_or_tag_that_might_mark_secrets_is_asked_about(table, text, hint, public):
    page = paste(table, text.replace("|", "\t"))

    assert [hint in question for question in waits_for(page)] == [True]
    assert "might be secret" in send(table, text.replace("|", "\t").encode(), "?kind=talent")["message"]
    answer(page, {"The rows under": "Secret"}).press("Import")
    assert [row.name for row in rows_of(table) if not row.is_secret] == public
    assert row_named(table, "Doom").is_secret


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
def test_a_workbooks_hidden_row_is_not_made_public_unasked(table, suffix):
    page = upload(table, f"hidden-row.{suffix}")

    assert waits_for(page) == ["The workbook's hidden rows (1)"]
    answer(page, {"The workbook's hidden rows": "Secret"}).press("Import 2 rows")
    assert [row.name for row in rows_of(table) if row.is_secret] == ["Doom"]
    contents = (INPUTS / f"hidden-row.{suffix}").read_bytes()
    assert (send(table, contents).status, send(table, contents, "?ignore=hidden rows").status) == (422, 200)


def test_an_ods_file_with_a_hidden_row_is_refused_with_the_cure(table):
    assert "Save it as xlsx" in upload(table, "hidden-row.ods")


@pytest.mark.parametrize(("luck", "doom"), [("", "x"), ("nein", "ja"), ("FALSCH", "WAHR"), ("0", "1")])
def test_a_column_of_marks_waits_for_an_answer_in_any_language(table, luck, doom):
    page = paste(table, f"Talent,Geheim,Buch\nLuck,{luck},Kern\nDoom,{doom},Kern")

    assert waits_for(page) == ["Geheim"]


def test_a_short_files_letters_are_shown_and_can_be_read_another_way(table):
    page = upload(table, "Talent,Text\r\nLuck,You can’t fail.\r\n".encode("cp1252"))

    answer(page, {"Which has the right letters?": "can’t"}).press("Preview again").press("Import 1 row")
    assert row_named(table, "Luck").description == "You can’t fail."


def test_the_api_can_be_told_that_words_mark_no_secret(table):
    contents = b"Kind,Name,Text\ntalent,Luck,Said by the GM only once."

    assert send(table, contents, "?ignore=GM only")["items"][0]["availability"] == "usual"


def test_a_name_that_is_secret_in_any_of_its_rows_is_secret(table):
    paste(table, "Talent,Text,Secret\nDoom,Dark.,\nDoom,Darker.,yes").press("Import 1 row")

    assert rows_of(table) == [RowValues("talent", "Doom", "Dark.", availability="secret")]


def test_only_a_word_under_availability_reveals_a_row_and_the_gm_is_told(table):
    table.stock_library("talent|Doom|||secret", "talent|Fate|||secret")

    page = paste(table, "Talent,Text,Availability\nDoom,Dark.,\nFate,Set.,usual")

    assert ("Players will see what is secret now: Fate." in page, "Reveals 1 secret." in page) == (True, True)
    page.press("Import 2 rows")
    assert [row.is_secret for row in rows_of(table)] == [True, False]


def test_rows_with_one_cell_can_be_called_subheadings(table):
    page = paste(table, "Talent\tText\nSocial\nLuck\tGood.\nGrit\tHard.")

    answer(page, {"One cell alone, such as “Social”": "A subheading to skip"}).press("Import 2 rows")
    assert [row.name for row in rows_of(table)] == ["Grit", "Luck"]


def test_one_sheet_can_be_left_out_and_the_api_names_those_that_it_left(table):
    contents = workbook(Read_me=["Hello", "Ask first"], **BOOK)
    page = answer(upload(table, contents), {"Which of the 3 sheets": "All of them"})

    assert "2 added" in answer(page, {"Headings of Read me": "Leave this sheet out"})
    assert send(table, contents, "?kind=talent")["ignored_sheets"] == ["Read me", "Drawbacks"]


@pytest.mark.parametrize("who", ["Class", "Classes"])
def test_a_column_of_who_can_take_a_spell_is_not_taken_for_its_name(db, who):
    table, rows = Table("fifth-edition"), f"\tText\t{who}\nSalt Lash\tWhip.\tWizard"

    assert "Say which column is “Name”." in paste(table, f"Trick{rows}")
    page = answer(paste(table, f"Spell{rows}"), {"Kind, for": "Cantrip"})
    assert "1 added, 0 changed" in page
    assert f"Left out: {who}." in page


def test_a_row_of_another_sheet_is_named_and_fixed_there(table):
    page = upload(
        table, workbook(Core=["Talent|Effect", "Luck|Reroll."], More=["Talent|Effect", "Luck|Twice."])
    )

    assert "Row 2 of More: Luck is in row 2 of Core too." in page
    answer(page, {"Row 2 of More": "Great Luck"}).press("Import 2 rows")
    assert row_named(table, "Great Luck").description == "Twice."


def test_another_table_is_asked_about_afresh(table):
    page = answer(paste(table, "Name,Text\nLuck,Good."), {"Kind, for": "Talent"})

    page = page.press("Preview that one", text="Name,Text\nDebt,Bad.")

    assert (waits_for(page), page.value("text"), "Luck" in page) == (["Kind, for all rows"], "", False)


def test_a_table_stays_text_and_cannot_be_forged(table):
    page = paste(table, "Kind,Name,<b>Odd</b>\n<i>x</i>,Luck,<u>y</u>")

    assert ("<i>x</i>" in page, page.soup.select("#import :is(i, u), label b")) == (True, [])
    assert "Paste some rows" in page.press("Preview again", sheets=page.value("sheets") + "x")


def test_the_api_takes_a_kind_and_reports_what_it_ignored(table):
    contents = (INPUTS / "library-type-is-a-category.csv").read_bytes()

    assert "?kind=" in send(table, contents)["message"]
    assert "The kind must be talent, drawback" in send(table, contents, "?kind=spell")["message"]
    assert send(table, contents, "?kind=Talents")["ignored_columns"] == ["Type"]
    assert rows_of(table) == [SURE_FOOTING, WEATHER_EYE]


def test_the_api_takes_no_suggestion_since_nobody_sees_it(table):
    refused = send(table, b"Kind,Name,Points\nAdvantage,Luck,\ntalent,Grit,2 pts")

    assert [each["row"] for each in refused["rows"]] == [2, 3]
    assert send(table, b"Kind,Name,Flavour text\ntalent,Luck,Ha")["ignored_columns"] == ["Flavour text"]
