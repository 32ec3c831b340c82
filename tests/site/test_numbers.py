"""Every kind of number field reads thousands alike."""

import pytest

from campaigns.game_editor.game_drafts import game_draft_of
from campaigns.library.loading import library_of
from tests.site.table import Table

THOUSANDS = pytest.mark.parametrize("typed", ["1,000", "1 000"])
QUESTION = "could be 1 or 1000. Write the one that you mean."


def award(table, typed):
    return table.gm.open(table.url("award", "award_points")).press("Award", {"award_points.points": typed})


def add_gear(table, typed):
    return (
        table.player.page("character").follow("Add gear").press("Add to the list", name="Coins", count=typed)
    )


def add_to_mark(table, typed):
    return table.player.page("character").press("Fate Points: add", amount=typed)


def add_counter(table, typed):
    return table.gm.open(table.url("counters")).press("Add to every sheet", name="Gold", maximum=typed)


@THOUSANDS
def test_a_thousand_is_a_thousand(table, typed):
    for send in (award, add_gear, add_to_mark, add_counter):
        send(table, typed)

    character = table.player.character
    assert character.sheet.character_points == 1006
    assert (character.gear.get().count, character.marks["fate_points"]) == (1000, 1000)
    assert table.campaign.counters[0]["maximum"] == 1000


@pytest.mark.parametrize("send", [award, add_gear, add_to_mark, add_counter])
def test_a_dot_is_asked_about(table, send):
    assert QUESTION in send(table, "1.000")

    character = table.player.character
    assert (character.entry_count, character.marks, character.gear.count()) == (1, {}, 0)
    assert table.campaign.counters == []


@THOUSANDS
def test_a_game_of_your_own_reads_thousands_in_its_editor_and_on_its_sheet(db, typed):
    table = Table.playing(b'title = "Coin"\n[points.XP]\n[groups.Wealth]\n')
    balance = table.gm.open(table.url("game_editor")).follow("Add a balance")
    paper = table.gm.open(table.url("paper_character"))
    wealth = "sheet.group_wealth.listed.wealth"

    assert QUESTION in balance.press("Keep in", name="Gold", start="1.000")
    assert QUESTION in paper.press("Add to the party", {wealth: "1.000"}, name="Rich")
    balance.press("Keep in", name="Gold", start=typed)
    paper.press("Add to the party", {wealth: typed, "sheet.numbers.xp": typed}, name="Rich", for_guest=[])

    assert game_draft_of(table.campaign).definition["points"]["Gold"]["start"] == 1000
    assert (table.gm.sheet.stats["Wealth"], table.gm.sheet.points["XP"]) == (1000, 1000)


@THOUSANDS
def test_a_librarys_points_and_requirements_can_be_a_thousand(table, typed):
    table.stock_library(f"talent|Tycoon|{typed}|Character Points {typed}, Agility 3D")

    library = library_of(table.campaign)
    [row] = library.rows(with_secrets=True)
    assert row.points == "1000"
    assert [term[0].meanings[0].least for term in library.terms(row)] == [1000, 9]
