"""A player takes a level on a phone, and ticks what it lets them choose."""

import pytest
from playwright.sync_api import expect

from tests.game_editor.test_choosing import fighter, in_draft
from tests.rules.custom_table import set_

pytestmark = pytest.mark.slow


def test_ticks_are_saved_as_they_are_made_and_lead_from_a_level_through_its_choices(table_site):
    table = fighter(3, 2700).stock_library("Feats|Grappler|||||Hold them fast, and **pin** them.")
    table.gm.award(table.player.character, set_("INT", 13))
    pat = table_site.open_as(table.player, table.player.character)
    pat.sees("Level 4 is in reach.")
    pat.tap("Level up")
    pat.check()

    pat.page.get_by_label("Fighter").click()
    pat.sees("You reach Fighter 4. You gain 10 hit points.", "Hold them fast")
    pat.check()
    pat.page.get_by_label("Ability Score Improvement").click()
    pat.sees("Choose 2.")
    pat.page.get_by_label("STR").first.click()
    pat.sees("Choose 1 more.")
    pat.check()
    pat.page.get_by_role("checkbox", name="DEX").click()

    expect(pat.control("Send to the GM")).to_be_visible()
    assert in_draft(table.player)[2:] == ["Pick STR (Ability increases)", "Pick DEX (Ability increases)"]
    pat.page.go_back()
    expect(pat.page.get_by_role("checkbox", name="DEX")).to_be_checked()

    pat.tap("Sheet", "Level up")
    pat.sees("You reach Fighter 4.")
    expect(pat.page.locator("#failure, #restored").locator("visible=true")).to_have_count(0)
