"""A game's own stages on a phone: dealing by tapping, points that count themselves, and dice."""

import pytest
from playwright.sync_api import expect

from tests.game_editor.stages import game_text
from tests.site.making import begin
from tests.site.table import Table

pytestmark = pytest.mark.slow


def test_numbers_are_dealt_stepped_and_rolled(table_site):
    table = Table.playing(game_text("tables"))
    oru = begin(table.player)
    player = table_site.open_as(table.player, f"/characters/{oru.pk}/create/stages/abilities/")
    left = player.page.locator("#stage-left")

    player.page.locator("#row-spread1-dex").click(position={"x": 10, "y": 10})
    player.tap("8", "STR: no number")
    expect(left).to_have_text("Left to give: 14, 13, 12, 10")
    player.page.reload()
    player.tap("DEX: 15", "STR: 8")
    expect(player.control("STR: 15")).to_be_visible()
    expect(left).to_have_text("Left to give: 14, 13, 12, 10, 8")
    player.check()

    player.tap("Points", "Raise DEX")
    player.fill("STR", "15")
    expect(left).to_contain_text("17 points left")
    player.check()

    player.page.emulate_media(color_scheme="dark")
    player.tap("Dice", "Roll the dice")
    expect(player.page.locator(".die")).to_have_count(24)
    player.tap("Give them out as they fell")
    expect(left).to_have_text("Every number is given")
    player.check()
    assert oru.proposals.get().steps[0].rolls == oru.kept_rolls.get().step.rolls
