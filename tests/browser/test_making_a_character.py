"""The frame of creation on a phone."""

from playwright.sync_api import expect

from tests.site.making import PLAYBOOKS, SEER, begin
from tests.site.table import Table


def test_the_sheet_is_a_tap_away_and_a_sent_character_is_told_its_answer(table_site):
    table = Table.playing(PLAYBOOKS)
    table.gm.open(table.url("settings")).press("Save", new_characters_wait="on")
    oru = begin(table.player, *SEER)
    player = table_site.open_as(table.player, f"/characters/{oru.pk}/create/stages/playbook/")
    sheet = player.page.get_by_role("complementary", name="Oru so far")

    expect(sheet).to_be_hidden()
    expect(player.control("Review")).to_be_in_viewport(ratio=1)
    player.page.get_by_role("link", name="Sheet", exact=True).click()
    expect(sheet).to_contain_text("Read the Signs")
    expect(sheet).to_be_in_viewport()
    player.check()
    player.tap("Close", "Review", "Send to the MC")

    table.gm.approve(oru.proposals.get())
    player.sees("Oru has joined the party")


def test_enter_in_the_name_begins_the_stages_or_else_goes_on_to_the_rest_of_the_sheet(table_site):
    table = Table.playing(PLAYBOOKS)
    player = table_site.open_as(table.player, table.url("paper_character"))
    name = player.page.locator("[name=name]")

    name.press("Enter")
    expect(player.page.locator("[data-enter-moves-on] :focus:not([name=name])")).to_have_count(1)

    player.open(table.url("new_character"))
    name.fill("Oru")
    name.press("Enter")
    player.sees("saved as you go")
