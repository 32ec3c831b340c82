from datetime import date, datetime
from io import BytesIO

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.characters.models import Character, LogLine
from tests.deletion.traces import import_copy
from tests.past.scenes import LOG, add_log, choose, played_before, preview_log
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
    assert table.gm.open(table.url("add_earlier_game_session")).value("played_on") == "2026-09-03"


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


@pytest.mark.parametrize(
    ("order", "played_on"), [("DAY_FIRST", date(2026, 9, 3)), ("MONTH_FIRST", date(2026, 3, 9))]
)
def test_a_date_that_could_be_read_two_ways_is_asked_about(table, order, played_on):
    page = preview_log(table, HEADER + "1,03/09/2026,Odo Fenn,4,Marsh")
    assert "Which date is 03/09/2026? 3 September 2026 9 March 2026" in page
    assert not page.soup.find(attrs={"name": "record"})

    page.press("Preview again", dates=order).press("Add 1 line")

    assert LogLine.objects.get().played_on == played_on


@pytest.mark.parametrize("heading", ["Runde;Wer;Punkte;Summe\n", ""])
def test_the_gm_says_which_column_is_which(table, heading):
    page = preview_log(table, f"{heading}2;Odo Fenn;4;10")
    assert "Say which column has the points" in page
    labels = heading.split(";") if heading else ["Column 1", "Column 2", "Column 3"]
    answers = [
        choose(page, *each) for each in zip(labels, ("Game session", "Character", "Points"), strict=False)
    ]

    page.press("Preview again", answers[0] | answers[1] | answers[2]).press("Add 1 line")

    assert stored() == [("Odo Fenn", 2, None, 4, "")]


def test_earned_and_spent_and_a_column_for_each_character(table):
    add_log(table, "Session,Name,Earned,Spent,Note\n1,Odo Fenn,4,3,Dodge")
    add_log(table, "Session,Ilka Marsh,Odo Fenn\n2,5,-\n3,1,2")

    assert [(name[0], number, points) for name, number, _, points, _ in stored()] == [
        ("O", 1, 4),
        ("O", 1, -3),
        ("I", 2, 5),
        ("I", 3, 1),
        ("O", 3, 2),
    ]


def test_a_namesake_is_matched_by_its_player_and_number(table):
    table.accept(table.other, "Ilka Marsh")
    twin = table.accept(table.player, "Ilka Marsh")
    rows = '1,2026-09-03,Ilka Marsh (olly),4,Marsh\n1,2026-09-03,"Ilka Marsh (pat, 2)",2,Marsh\n'

    page = preview_log(table, HEADER + rows + "1,2026-09-03,Ilka Marsh (pat),1,Marsh")

    chosen = [each.select_one("[selected]")["value"] for each in page.soup.select("select[name^=name-]")]
    assert sorted(chosen) == sorted(["", str(twin.pk), str(twin.pk - 1)])


def test_an_unknown_or_shared_name_is_asked_about(table):
    table.accept(table.gm, "Odo Fenn")
    page = preview_log(table, "Character,Points\nIlka,1\nOdo Fenn,2\nAll,3\nTotal,6")
    assert all(f"Whose is “{name}”?" in page for name in ("Ilka", "Odo Fenn", "All", "Total"))
    answers = choose(page, "Ilka", "Ilka Marsh") | choose(page, "Odo Fenn", "Odo Fenn (olly)")
    answers |= choose(page, "All", "Everyone in the party") | choose(page, "Total", "Leave these rows out")

    page = page.press("Preview again", answers)
    assert "1 row is left out" in page
    page.press("Add 5 lines")

    assert [line.points for line in table.other.character.log_lines.all()] == [2, 3]
    assert [line.points for line in table.gm.character.log_lines.all()] == [3]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,2026-09-03,Odo Fenn,1.000,", "Row 3: The amount “1.000” could be 1 or 1000."),
        ("1,2026-09-03,Odo Fenn,lots,", "The amount “lots” must be a whole number."),
        ("one,2026-09-03,Odo Fenn,1,", "The game session “one” must be a whole number."),
        ("1,3 Sept,Odo Fenn,1,", "The date “3 Sept” must be a date with its year"),
        ("1,31.02.2026,Odo Fenn,1,", "The date “31.02.2026” must be a date"),
        ("1,46268,Odo Fenn,1,", "is a spreadsheet's number for a date"),
        ("1,2026-09-03,Odo Fenn,1," + "x" * 4001, "has 4,001 characters"),
        ("1,2026-09-03,Odo Fenn,1,000,Gold", "is in a cell with no heading"),
    ],
)
def test_a_row_that_cannot_be_read_is_named_and_nothing_is_added(table, row, message):
    page = preview_log(table, f"{HEADER}1,2026-09-03,Odo Fenn,4,Marsh\n{row}")

    assert message in page
    table.gm.post(page.url, page.request_for("Preview again")[1] | {"record": ""})
    assert stored() == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "Paste some rows"),
        ("one cell", "No row has two columns"),
        (HEADER, "no rows under its headings"),
        ("Character,Points\n" + "Odo Fenn,1\n" * 5001, "5,001 rows"),
        ("Character,Points,XP\nOdo Fenn,1,2", "Only one column can be “Points”"),
    ],
)
def test_what_is_no_log_says_why(table, text, message):
    assert message in preview_log(table, text)


def test_only_what_was_previewed_is_added(table):
    page = preview_log(table).press("Add 4 lines", text=LOG.replace(";5;", ";50;"))

    assert "Nothing was added" in page
    assert stored() == []


def test_a_log_brought_in_again_doubles_nothing_and_can_be_removed(table):
    stale = add_log(table, LOG)
    page = preview_log(table, LOG + "1;03.09.2026;Odo Fenn;4;Out of the marsh\n")
    assert "1 new line. No balance changes. 4 are here already." in page
    page.press("Add 1 line")

    stale.press("Remove the lines")
    assert [line[0] for line in stored()] == ["Odo Fenn"] * 2
    stale.soup.select("form[action$='remove/']")[0].decompose()
    assert "Odo Fenn's log changed while this was open" in stale.press("Remove the lines")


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

    assert "Which date is 26/09/03? 26 September 2003 3 September 2026" in page


def test_a_refund_a_total_and_a_column_that_is_left_out(table):
    add_log(table, "Name,Spent\nOdo Fenn,3\nOdo Fenn,-2")
    add_log(table, "Name,Spent\nOdo Fenn,-5")
    page = preview_log(table, "Session,Ilka XP,Odo Fenn,Notes\n1,4,6,Marsh\n,4,6,Total")
    assert "Left out, unless you say below what it is: Ilka XP." in page
    page.press("Add 1 line")

    assert [line.points for line in LogLine.objects.order_by("pk")] == [-3, 2, -5, 6]
