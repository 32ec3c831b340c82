"""A built-in game's stages on a phone: steppers, and saving as you go."""

from playwright.sync_api import expect

from tests.browser.network import BadNetwork
from tests.site.table import Table


def test_numbers_are_stepped_and_saved_as_you_go_and_next_takes_the_last_of_them(table_site):
    table = Table("ron-d6")
    table.gm.change_house_rules(starting_attribute_dice=18)
    player = table_site.open_as(table.player, table.player.begin().url)

    player.control("Raise Agility").click(click_count=3)
    expect(player.page.get_by_text("3D left")).to_be_in_viewport()
    player.check()

    network = BadNetwork(player)
    network.hold()
    player.control("Raise Strength").click()
    network.wait_until_held()
    player.control("Lower Strength").click()
    player.control("Next").click()
    network.release()
    player.sees("Each rank adds 1D")
    assert [str(table.player.sheet.attributes[name]) for name in ("Agility", "Strength")] == ["3D", "2D"]

    player.fill("Skill", "Dodge")
    player.control("Raise Score or ranks").first.click()
    expect(player.page.locator("#stage-left")).to_contain_text("Skill ranks 1")
    player.page.reload()
    expect(player.page.get_by_label("Score or ranks", exact=True).first).to_have_value("1")
    expect(player.page.locator("#failure, #restored").locator("visible=true")).to_have_count(0)
