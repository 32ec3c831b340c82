"""Once dice have fallen with a purchase on the sheet, its player can't take it back."""

import pytest

from rules.engine.refusals import Refusal
from tests.api.script import Script
from tests.site.table import Table
from tests.steps import step

GAME = """
title = "Brawlers"
points.XP.start = 10
groups.Might = { start = 4, roll = "(score)d6", raise = { cost = { XP = 5 } } }
"""

ROLLS = {
    "a stat": lambda table: table.player.page("character").press("Roll Might"),
    "a formula on the sheet": lambda table: table.player.page("character").press("Roll it", formula="5d6"),
    "a formula on its own": lambda table: table.player.open(table.url("rolls")).press("Roll", formula="5d6"),
    "the API": lambda table: Script.of(table.player).post(
        f"/characters/{table.player.character.pk}/dice", stat="Might"
    ),
    "the GM": lambda table: table.gm.roll("Might", character=table.player.character, is_secret=True),
}


@pytest.fixture
def table(db):
    table = Table.playing(GAME)
    table.accept(table.player)
    return table


def buy_might(table):
    return table.player.submit(step("raise", name="Might"))


def confirmation(table):
    return table.player.page("character").follow("Take it back")


@pytest.mark.parametrize("way", ROLLS)
def test_a_roll_ends_the_time_for_taking_a_purchase_back(table, way):
    entry = buy_might(table)
    already_open, play_count = confirmation(table), table.campaign.play_count

    ROLLS[way](table)

    assert "nothing has been rolled or drawn since" in already_open.press("Take it back")
    assert table.player.sheet.stats["Might"] == 5
    assert "Take it back" not in table.player.page("character")
    assert "Take it back" not in table.player.page("history")
    assert table.campaign.play_count > play_count

    undo = table.gm.open(f"/characters/{entry.character_id}/history/{entry.number}/undo/")
    undo.press("Undo", reason="A slip.")
    assert table.player.sheet.stats["Might"] == 4


def test_earlier_rolls_refused_ones_and_other_peoples_do_not(table):
    table.accept(table.other, "Oru")
    table.player.roll("Might")
    buy_might(table)

    table.other.roll("Might")
    table.gm.open(table.url("rolls")).press("Roll", formula="d20")
    with pytest.raises(Refusal):
        table.player.roll("Might", mode="sideways")

    confirmation(table).press("Take it back")
    assert table.player.sheet.stats["Might"] == 4


def test_so_does_a_draw(cards):
    cards.player.submit(step("upgrade_card", add="10C", remove="9C"))
    already_open = confirmation(cards)

    cards.player.roll("Strength", 2)

    assert "rolled or drawn since" in already_open.press("Take it back")
    assert "10C" in cards.player.sheet.deck
