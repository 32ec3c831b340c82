"""What was typed and not sent comes back where it was typed, or else is shown."""

import pytest
from playwright.sync_api import expect

from campaigns.play.gear import add_gear, remove_gear
from tests.browser.person import LAPTOP
from tests.game_editor.scenes import add, definition, edit
from tests.site.table import Table

pytestmark = pytest.mark.slow


@pytest.fixture
def table(table_site):
    return Table.playing()


@pytest.fixture
def gm(table_site, table):
    return table_site.open_as(table.gm, table.url("game_editor"), LAPTOP)


def test_names_that_were_typed_for_a_new_group_come_back_there_and_nowhere_else(table, gm):
    before = definition(table)
    gm.tap("Add a group")
    gm.fill("Names", "Fire, Frost")
    gm.tap("Back to the whole game", "Edit Attributes")

    expect(gm.page.locator("[name=more]")).to_have_value("")
    gm.tap("Keep in the draft")
    assert definition(table) == before

    gm.tap("Add a group")
    expect(gm.page.locator("[name=more]")).to_have_value("Fire, Frost")


def test_every_field_comes_back_in_a_form_that_refreshes_itself(gm):
    gm.tap("Add a derived number")
    gm.fill("Name", "Speed")
    gm.fill("Formula", "Grace + 3")
    gm.settle()

    gm.page.reload()

    expect(gm.page.locator("#restored")).to_be_visible()
    gm.settle()
    expect(gm.page.get_by_label("Name", exact=True)).to_have_value("Speed")
    expect(gm.page.get_by_label("Formula", exact=True)).to_have_value("Grace + 3")


def test_a_second_row_of_prices_survives_two_reloads(table, gm):
    add(table, "a balance", name="Gold")
    gm.page.reload()
    gm.tap("Edit Attributes", "Add a price in another balance")
    amount = gm.page.locator("[name=raise-cost-1-amount]")
    amount.fill("7")

    for _ in range(2):
        gm.page.reload()
        expect(amount).to_have_value("7")
        gm.settle()

    gm.tap("Keep in the draft")
    assert definition(table)["groups"]["Attributes"]["raise"]["cost"]["Gold"] == 7
    gm.tap("Edit Attributes")
    expect(gm.page.locator("#restored, #failure").filter(visible=True)).to_have_count(0)

    amount.fill("8")
    gm.page.reload()
    expect(amount).to_have_value("8")
    gm.tap("Discard it")
    expect(amount).to_have_value("7")
    expect(gm.page.locator("#restored, #failure").filter(visible=True)).to_have_count(0)


def test_the_game_as_text_is_not_doubled_when_the_game_has_changed_since(table, gm):
    gm.open(table.url("game_text"))
    box = gm.page.locator("textarea[name=text]")
    box.fill(box.input_value() + "\n# My note")
    edit(table, "XP", name="Fame")

    gm.page.reload()

    expect(gm.page.locator("#failure blockquote")).to_contain_text("# My note")
    expect(box).to_have_value(table.gm.open(table.url("game_text")).value("text"))
    gm.check()


def test_the_text_of_a_large_game_survives_a_reload(table, gm):
    gm.open(table.url("game_text"))
    box = gm.page.locator("textarea[name=text]")
    typed = box.input_value() + f"# {'A long note. ' * 12_000}"
    box.fill(typed)

    gm.page.reload()

    gm.settle()
    assert box.input_value() == typed


def test_an_edit_of_gear_that_has_been_removed_is_shown(table_site, table):
    rope = add_gear(character=table.accept(table.player), actor=table.player.user, name="Rope")
    player = table_site.open_as(table.player, table.player.character)
    player.page.locator(".gear-name").click()
    player.control("Edit Rope").click()
    player.fill("Note", "Elven, fifty feet")
    player.tap("History")
    remove_gear(item=rope, actor=table.gm.user)

    player.tap("Sheet")

    expect(player.page.locator("#failure blockquote")).to_have_text(["Elven, fifty feet"])
    player.check()


def test_notes_that_come_back_still_clash_with_a_change_that_was_made_meanwhile(table_site, table):
    character = table.accept(table.player)
    player = table_site.open_as(table.player, character)
    player.tap("Write notes")
    player.fill("Notes", "Mine.")
    player.tap("History")
    table.gm.open(character).follow("Write notes").press("Save the notes", notes="The GM's.")

    player.tap("Sheet", "Save the notes")

    player.sees("Someone else has changed “Notes” to: The GM's.")
    expect(player.page.get_by_label("Notes", exact=True)).to_have_value("Mine.")


def test_what_was_typed_comes_back_with_its_form_after_a_hold(table_site):
    table = Table("fallen-empire")
    table.player.bring("Maren")
    player = table_site.open_as(table.player, table.player.character)
    name, failure = player.page.locator("[name='add_ally.name']"), player.page.locator("#failure")
    player.tap("Add an ally")
    expect(name).to_be_focused()
    name.fill("Oren")

    held = table.gm.open(table.campaign).press("Hold spending for a roll")
    expect(failure).to_contain_text("Oren")
    held.press("Resolve the roll")

    expect(name).to_have_value("Oren")
    expect(failure).to_be_hidden()


def test_the_review_names_ticks_that_were_not_picked(table_site):
    table = Table("c22")
    table.accept(table.player, potential_raises=1)
    player = table_site.open_as(table.player, f"{table.player.character.get_absolute_url()}level-up/")
    for name in ("Strength", "Finesse", "Fortitude"):
        player.page.locator(f".c22-potentials [value={name}]").check()

    player.tap("Show Review", "Pick it now")

    expect(player.page.locator(".picks")).to_contain_text("Fortitude")
