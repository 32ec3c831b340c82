"""What has happened is told in the past tense, and what may happen isn't."""

from django.core.management import call_command

from tests.site.pages import text_of
from tests.site.table import Table
from tests.steps import spend, step


def test_a_message_says_who_did_what(table):
    assert "You spent 1 Character Point in play." in table.player.page("character").press("Spend 1")
    assert "Vesna spent 1 Character Point in play." in table.gm.open(table.player.character).press("Spend 1")


def test_an_award_is_told_once_for_all_those_to_whom_it_did_the_same(db):
    table = Table("c22")
    table.accept(table.player, "Ash")
    table.accept(table.other, "Bo")
    table.accept(table.seat("cleo"), "Cy", level=4)

    page = table.gm.open(table.url("award", "grant_level")).press("Grant a level")

    assert "Ash and Bo reached level 2. Cy reached level 5." in page


def test_an_entry_keeps_its_stored_words_and_nothing_depends_on_them(table):
    entry = table.player.submit(spend())
    entry.summary["lines"] = ["Spend 1 Character Point in play"]
    entry.save()

    preview = table.gm.open(entry).follow("Undo")
    history = preview.press("Undo", reason="A slip.")

    assert "Undo “Spend 1 Character Point in play”" in preview
    assert "Had this undone" not in preview
    assert "Had this undone: “Spend 1 Character Point in play”" in history
    assert table.player.sheet.character_points == 6
    call_command("verify")


def test_the_history_leads_to_each_balance_and_the_timeline(table):
    table.player.submit(spend())
    table.gm.award(table.player.character, step("grant_advancement"))
    history = table.player.page("history")

    points = history.follow("Character Points")

    links = [text_of(link) for link in history.soup.select("#history-filters a")]
    assert links == ["All", "Advancements", "Character Points", "Timeline"]
    assert text_of(points.soup.select_one("#history-filters [aria-current]")) == "Character Points"
    assert ("Spent 1 Character Point" in points, "Earned an advancement" in points) == (True, False)
    assert "Earned an advancement" in points.follow("All")
    assert ("Starting sheet ·" in history, "Entry 0" in history) == (True, False)
    assert "The starting sheet" in history.follow("Timeline")
