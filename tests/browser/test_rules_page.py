"""A player reads a game's rules on a phone."""

import pytest
from playwright.sync_api import expect

from rules.games.custom.game import Game
from tests.rules.custom_table import example
from tests.site.table import Table

pytestmark = pytest.mark.slow


def test_a_wide_class_table_scrolls_in_its_own_box(table_site):
    game, slots = example("tables"), {f"Level {level} slots": level for level in range(3, 10)}
    game["derived"] |= dict.fromkeys(slots, 0)
    game["groups"]["Classes"]["names"]["Wizard"]["adds"] |= {name: [0, each] for name, each in slots.items()}
    table = Table("custom", house=Game.read(game))
    player = table_site.open_as(table.player, table.url("house_rules"))

    player.tap("Classes")
    player.check()

    last = player.page.get_by_role("columnheader", name="Level 9 slots")
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport()
    assert player.page.evaluate("scrollX") == 0
