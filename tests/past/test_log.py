import re
from datetime import date, datetime
from importlib import import_module
from io import BytesIO

import openpyxl
import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.characters.models import Character, LogLine
from tests.deletion.traces import import_copy
from tests.past.scenes import INPUTS, LOG, add_log, choose, played_before, preview_log
from tests.site.pages import text_of
from tests.site.table import Table

LINES = [
    ("Ilka Marsh", 1, date(2026, 9, 3), 4, "Out of the marsh"),
    ("Odo Fenn", 1, date(2026, 9, 3), 4, "Out of the marsh"),
    ("Ilka Marsh", 2, date(2026, 9, 17), -3, "Dodge"),
    ("Ilka Marsh", 12, date(2026, 11, 19), 5, "The toll bridge"),
]
HEADER = "Session,Date,Character,Points,What for\n"


@pytest.fixture
def table(db):
    table = played_before(Table("ron-d6"))
    table.accept(table.player, "Ilka Marsh", character_points=11)
    table.accept(table.other, "Odo Fenn")
    return table


def stored():
    return list(
        LogLine.objects.values_list("character__name", "game_session_number", "played_on", "points", "text")
    )


def upload(table, contents):
    return preview_log(table, "", file=SimpleUploadedFile("log", contents))


def points_of(person):
    return [line.points for line in person.character.log_lines.all()]


def answer(page, *answers):
    """Choose an option in each of the menus with these labels, and preview again."""
    typed = {name: value for each in answers for name, value in choose(page, *each).items()}
    return page.press("Preview again", typed)


def chosen(page, prefix):
    """Return what is chosen in each menu whose name starts so."""
    return [text_of(each.select_one("[selected]")) for each in page.soup.select(f"select[name^={prefix}]")]


def can_be_saved(page):
    return bool(page.soup.find(attrs={"name": "record"}))


@pytest.mark.postgres
def test_a_log_becomes_each_characters_history_and_changes_no_balance(table):
    page = preview_log(table)
    assert "4 new lines" in page
    assert "The Salt Road: points log" in page
    assert stored() == []

    page.press("Add 4 lines")

    assert stored() == LINES
    assert [(each.sheet.character_points, each.entry_count) for each in Character.objects.order_by("pk")] == [
        (11, 1),
        (6, 1),
    ]
    history = table.other.open(table.player.character).follow("History")
    assert "The toll bridge Game session 12 · 19 November 2026 +5 Dodge Game session 2" in history
    assert "Odo Fenn Out of the marsh" in history.follow("Game session 1")
    assert "game session 1: 3 September 2026" in table.gm.open(table.url("add_earlier_game_session"))


@pytest.mark.parametrize(
    "contents",
    [
        LOG.encode("utf-16"),
        LOG.replace(";", "\t").replace("\n", "\r\n").encode("utf-8-sig"),
        LOG.replace("03.09.2026", "3rd Sept 2026").replace("17.09.2026", "Thu, September 17, 2026").encode(),
        LOG.replace("03.09.2026", "9/3/26")
        .replace("17.09.2026", "9/17/26")
        .replace("19.11.2026", "2026-11-19 20:00")
        .encode(),
        LOG.replace(";4;", ";+4 XP;").replace("-3", "(3)").replace("\n12;", "\nSession 12;").encode(),
    ],
)
def test_a_file_as_people_save_it(table, contents):
    upload(table, contents).press("Add 4 lines")

    assert stored() == LINES


def test_a_workbook_with_real_dates(table):
    book, file = openpyxl.Workbook(), BytesIO()
    book.active.append(["Who", "When", "XP"])
    book.active.append(["Odo Fenn", datetime.fromisoformat("2026-09-03"), 4.0])
    book.save(file)

    upload(table, file.getvalue()).press("Add 1 line")

    assert stored() == [("Odo Fenn", None, date(2026, 9, 3), 4, "")]


def test_merged_cells_are_filled_and_a_row_with_no_game_session_keeps_its_place(table):
    upload(table, (INPUTS / "log-merged-cells.xlsx").read_bytes()).press("Add 4 lines")

    assert [(name[0], number, points) for name, number, _, points, _ in stored()] == [
        ("I", 1, 4),
        ("O", 1, 4),
        ("I", None, -3),
        ("I", 2, 5),
    ]
    assert re.search("The toll house.*Bought a talent.*The ferry", table.player.page("history").text)
    assert re.search(rb"(?s)\+4.*-3.*\+5", table.player.page("history_csv").response.getvalue())
    assert [line.points for line in import_copy(table.player, "Copy").log_lines.all()] == [4, -3, 5]


def test_a_sheet_for_each_character(table):
    upload(table, (INPUTS / "log-sheet-per-character.xlsx").read_bytes()).press("Add 3 lines")

    assert (points_of(table.player), points_of(table.other)) == ([4], [3, 5])


def test_an_exports_headings_are_known_and_the_gm_says_whose_log_it_is(table):
    page = upload(table, (INPUTS / "log-export-headings.csv").read_bytes())
    assert chosen(page, "column-") == ["Game session", "Date", "Points", "What it was for"]
    assert not can_be_saved(page)

    answer(page, ("Character, for all rows", "Odo Fenn")).press("Add 2 lines")

    assert stored()[0] == ("Odo Fenn", 1, date(2026, 3, 4), 300, "The ferry")


def test_balances_and_people_are_not_taken_for_points_and_characters(table):
    headings = "Session title,Player,Total XP,Running total,Balance,Ilka total,XP,GM,XP gained"

    page = preview_log(table, f"{headings}\nThe ferry,Odo,9,9,9,9,9,Ilka,4")

    assert chosen(page, "column-") == [*["Leave it out"] * 7, "Choose…", "Points"]


def test_columns_headed_with_first_names_and_nicknames(table):
    page = preview_log(table, "Session,Ilka's XP,Fennel,Notes\n1,4,absent,Marsh\n2,Absent,3,Toll\nTotal,4,3,")
    assert "Left out: Fennel." in page

    page = answer(page, ("Fennel", "Odo Fenn's points"))
    assert "Row 4: “Total” looks like a total." in page
    page.press("Add 2 lines")

    assert stored() == [("Ilka Marsh", 1, None, 4, "Marsh"), ("Odo Fenn", 2, None, 3, "Toll")]


def test_an_odd_value_is_asked_about_once(table):
    page = preview_log(table, "Name,XP\nOdo,double\nIlka,double")

    page = page.press("Preview again", {page.soup.select_one("input[name^=value-]")["name"]: "8"})
    page.press("Add 2 lines")

    assert points_of(table.player) == points_of(table.other) == [8]


def test_a_game_session_that_is_written_only_on_its_first_row(table):
    page = preview_log(table, "Session,Name,XP\n1,Ilka,4\n,Odo,3\n2,Ilka,lots\n,Odo,5")
    assert not can_be_saved(page)

    answer(page, ("A row with its game session left empty", "Same as the row above")).press("Add 3")

    assert [line[1] for line in stored()] == [1, 1, 2]


def test_a_row_of_sums_with_no_label_can_be_skipped(table):
    page = preview_log(table, "Session,Odo\n1,4\n2,3\n,7")

    answer(page, ("A row with its game session left empty", "Skip it")).press("Add 2 lines")

    assert points_of(table.other) == [4, 3]


def test_a_log_with_its_newest_row_first_is_turned_round_unless_the_gm_says_not(table):
    text = "Session,Odo\n3,30\n-,-5\n2,20\n1,10"
    add_log(table, text)
    assert points_of(table.other) == [10, 20, -5, 30]

    answer(preview_log(table, text), ("Where is the oldest row?", "At the top")).press("Save this order")

    assert points_of(table.other) == [30, -5, 20, 10]


@pytest.mark.parametrize(
    ("option", "played_on"),
    [("3 September 2026 (day first)", date(2026, 9, 3)), ("9 March 2026 (month first)", date(2026, 3, 9))],
)
def test_a_date_that_could_be_read_two_ways_is_asked_about(table, option, played_on):
    page = preview_log(table, HEADER + "1,03/09/2026,Odo Fenn,4,Marsh\n2,2026-10-04,Odo Fenn,4,Toll")
    assert not can_be_saved(page)

    answer(page, ("Which date is 03/09/2026?", option)).press("Add 2 lines")

    assert [line[2] for line in stored()] == [played_on, date(2026, 10, 4)]


def test_a_date_in_another_order_than_the_rest_is_not_turned_round(table):
    page = preview_log(table, "Date,Odo\n17.09.2026,1\n24.09.2026,2\n10.15.2026,3")

    assert "Row 4: Date must be a date with its year, in the same order as the others" in page


@pytest.mark.parametrize("heading", ["Runde;Wer;Punkte;Summe\n", ""])
def test_the_gm_says_which_column_is_which(table, heading):
    page = preview_log(table, f"{heading}2;Odo Fenn;4;10")
    assert "Say which column has the points" in page
    labels = heading.split(";") if heading else ["Column 1", "Column 2", "Column 3"]

    answer(page, *zip(labels, ("Game session", "Character", "Points"), strict=False)).press("Add 1 line")

    assert stored() == [("Odo Fenn", 2, None, 4, "")]


def test_earned_and_spent_and_a_column_for_each_character(table):
    add_log(table, "Session,Name,Earned,Spent,Note\n1,Odo Fenn,4,3,Dodge")
    preview_log(table, "Session,Ilka Marsh,Odo Fenn\n2,5,-\n3,1,2").press("Keep the old lines, add 3")

    assert (points_of(table.player), points_of(table.other)) == ([5, 1], [4, -3, 2])


def test_a_namesake_is_matched_by_its_player_and_number(table):
    table.accept(table.other, "Ilka Marsh")
    table.accept(table.player, "Ilka Marsh")
    rows = '1,2026-09-03,Ilka Marsh (olly),4,Marsh\n1,2026-09-03,"Ilka Marsh (pat, 2)",2,Marsh\n'

    page = preview_log(table, HEADER + rows + "1,2026-09-03,Ilka Marsh (pat),1,Marsh")

    assert chosen(page, "value-") == ["Ilka Marsh (olly)", "Ilka Marsh (pat, 2)", "Choose…"]


def test_an_unknown_or_shared_name_is_asked_about(table):
    table.accept(table.gm, "Odo Fenn")
    page = preview_log(table, "Character,Points\nIlka,1\nOdo Fenn,2\nAll,3\nTotal,6")
    assert chosen(page, "value-") == ["Ilka Marsh", "Choose…", "Everyone in the party", "Skip these rows"]

    page = answer(page, ("“Odo Fenn”", "Odo Fenn (olly)"), ("“All”", "Everyone in the party"))
    assert "1 row will be skipped" in page
    page.press("Add 5 lines")

    assert [line.points for line in table.other.character.log_lines.all()] == [2, 3]
    assert [line.points for line in table.gm.character.log_lines.all()] == [3]


BAD_ROWS = {
    "1,2026-09-03,Odo Fenn,1.000,": "Points could be 1 or 1000.",
    "1,2026-09-03,Odo Fenn,lots,": "Points must be a whole number.",
    "one,2026-09-03,Odo Fenn,1,": "Game session must be a whole number.",
    "1,3 Sept,Odo Fenn,1,": "Date must be a date with its year",
    "1,31.02.2026,Odo Fenn,1,": "Date must be a date",
    "1,46268,Odo Fenn,1,": "Date must be a date",
    "1,2026-09-03,Odo Fenn,1," + "x" * 4001: "Its text has over 4,000 characters.",
    "1,2026-09-03,Odo Fenn,1,000,Gold": "“Gold” is in a cell with no heading",
}


def test_rows_that_cannot_be_read_are_listed_and_fixed_or_skipped(table):
    page = preview_log(table, HEADER + "\n".join(["1,2026-09-03,Odo Fenn,4,Marsh", *BAD_ROWS]))
    for number, message in enumerate(BAD_ROWS.values(), 3):
        assert f"Row {number}: {message}" in page

    page.press("Preview again", {"cell-0-3-3": "7"}).press("Add 2 lines")

    assert points_of(table.other) == [4, 7]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "Paste some rows"),
        (HEADER, "no rows under the headings"),
        ("Character,Points\n" + "Odo Fenn,1\n" * 5001, "5,001 rows"),
        ("Date,Odo\n" + "".join(f"{n} May,1\n" for n in range(2001)), "2,001 different dates"),
        ("Ilka,Points\n1,2", "Beside characters' own columns, no other can"),
    ],
    ids=["empty", "only headings", "rows", "dates", "two kinds of points"],
)
def test_what_is_no_log_says_why(table, text, message):
    assert message in preview_log(table, text)


def test_only_what_was_previewed_is_added(table):
    page = preview_log(table).press("Add 4 lines", text=LOG.replace(";5;", ";50;"))

    assert "Nothing was saved" in page
    assert stored() == []


def test_a_log_that_has_grown_doubles_nothing_and_can_be_removed(table):
    stale = add_log(table, LOG)
    assert not can_be_saved(preview_log(table))
    page = preview_log(
        table, LOG.replace("\n12;", "\n3;24.09.2026;Ilka;1;Rest\n3;24.09.2026;Odo;1;Rest\n12;")
    )
    assert "2 new lines. No balance changes. 4 are here already." in page
    page.press("Add 2 lines")
    assert points_of(table.player) == [4, -3, 1, 5]

    assert "Ilka Marsh's log changed while this was open" in stale.press("Remove the lines")
    table.gm.open(table.url("past")).press("Remove the lines")
    assert [line[0] for line in stored()] == ["Odo Fenn"] * 2


@pytest.mark.postgres
def test_a_corrected_log_replaces_the_lines_of_its_own_characters(table):
    add_log(table, LOG)
    corrected = "\n".join(row for row in LOG.replace("-3", "-2").splitlines() if "Odo" not in row)
    page = preview_log(table, corrected)
    assert "Ilka Marsh would lose 1 of 3 lines." in page
    assert "Ilka Marsh: removed if you replace Dodge" in page

    assert "You added 1 line, and removed 1." in page.press("Replace: remove 1 line, add 1")

    assert (points_of(table.player), points_of(table.other)) == ([4, -2, 5], [4])


def test_another_part_of_a_log_takes_its_place_and_is_not_replaced_unseen(table):
    add_log(table, "Session,Odo\n1,10\n9,90")
    stale = preview_log(table, "Session,Odo\n1,11")
    preview_log(table, "Session,Odo\n4,40\n-,-1\n5,50").press("Keep the old lines, add 3")

    page = stale.press("Replace: remove 2 lines")

    assert "Nothing was saved" in page
    assert "Odo Fenn would lose 5 of 5 lines." in page
    assert points_of(table.other) == [10, 40, -1, 50, 90]


def test_lines_that_a_release_stored_are_put_oldest_first(table):
    ilka, odo = table.player.character, table.other.character
    for character, number, points in [(ilka, 1, 4), (odo, 2, 5), (ilka, None, -3), (odo, 1, 3), (ilka, 2, 5)]:
        character.log_lines.create(game_session_number=number, points=points)

    import_module("campaigns.characters.migrations.0023_log_in_its_own_order").put_in_order(apps, None)

    assert (points_of(table.player), points_of(table.other)) == ([4, -3, 5], [3, 5])


def test_a_private_characters_lines_are_private(table):
    add_log(table, LOG)
    Character.objects.filter(player=table.player.user).update(is_private=True)

    assert "Ilka" not in table.other.open(table.url("game_session", 1))


def test_the_log_travels_in_the_character_file_and_the_csv_as_text(table):
    add_log(table, HEADER + "1,2026-09-03,Ilka Marsh,0,=1+1 <b>x</b>")
    Character.objects.update(earlier_game_session_count=9)

    copy = import_copy(table.player, "Copy")

    assert stored()[1] == ("Copy", 1, date(2026, 9, 3), 0, "=1+1 <b>x</b>")
    assert copy.earlier_game_session_count == 9
    assert "=1+1 <b>x</b>" in table.player.page("history")
    assert b"Before Levelbook,2026-09-03,1,,,'=1+1" in table.player.page("history_csv").response.getvalue()


def test_a_short_year_could_be_at_either_end(table):
    page = preview_log(table, "Date,Name,XP\n26/09/03,Odo Fenn,1\n26/09/17,Odo Fenn,2")

    assert "26 September 2003 (day first) No date (month first) 3 September 2026 (year first)" in page
    assert not can_be_saved(page)


def test_spending_is_written_with_either_sign_and_can_be_refunded(table):
    add_log(table, "Name,Spent\nOdo Fenn,3\nOdo Fenn,-2")
    add_log(table, "Name,Spent\nIlka Marsh,-5")

    assert (points_of(table.other), points_of(table.player)) == ([-3, 2], [-5])
