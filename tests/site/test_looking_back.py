import pytest

from tests.steps import plain_advancement, spend, step

pytestmark = pytest.mark.postgres


def test_the_sheet_at_any_entry_keeps_the_house_rules_that_applied_then(table):
    entry = table.player.submit(spend(2))
    table.gm.change_house_rules(toughness_base=10)
    table.player.submit(*plain_advancement())

    then = table.other.open(entry).follow("What changed")

    for shown in ("After entry 1", "Rank Novice +1", "Character Points 4 was 6", "Toughness 6"):
        assert shown in then


def test_the_timeline_reaches_the_sheet_at_each_game_session(table):
    table.close_out("First", party__points="3")
    table.player.submit(*plain_advancement(), spend())
    table.close_out("Second")

    timeline = table.player.page("history").follow("Timeline")

    assert "Novice +1 Joined First Game session 1 Novice +2 Entry 2 Second Game session 2" in timeline
    assert "Rank Novice +1 Character Points 9" in timeline.follow("First")
    assert "Character Points 8" in timeline.follow("Second")


def test_a_game_session_before_a_character_joined_has_no_sheet(table):
    table.close_out()
    table.accept(table.other, "Late")

    assert "hadn't joined yet" in table.other.page("sheet_at_game_session", 1)


def test_a_balance_leads_to_the_entries_that_made_it(table):
    table.gm.award(table.player.character, step("award_points", points=4))
    table.player.submit(*plain_advancement())
    table.player.submit(spend())

    page = table.other.open(table.player.character).follow("History").follow("Character Points")

    assert "began with 6 Character Points" in page
    assert [entry["id"] for entry in page.soup.select(".timeline > li")] == ["entry-3", "entry-1"]
