"""A GM writes a game with a class by forms alone, and a player makes a character in it and takes a level."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP, PHONE
from tests.site.table import Table

pytestmark = pytest.mark.slow

WARDEN = """Level\tXP\tHit points\tFeatures
1st\t0\t10\tStand Firm
2nd\t300\t16\tSecond Breath, Feat
3rd\t900\t22\t—
4th\t2,700\t28\tFeat
5th\t6,500\t34\tDouble Strike
"""


def keep(gm):
    gm.settle()
    gm.tap("Keep in the draft")


def save(gm):
    gm.tap("Review and save")
    gm.check()
    gm.tap("Save")


def write_the_game(gm):
    gm.tap("Add a group")
    gm.fill("Name", "Abilities")
    gm.fill("Names", "Might, Grace, Wits")
    gm.page.get_by_label("Players can raise").uncheck()
    keep(gm)

    gm.tap("Add a class")
    gm.fill("Name", "Warden")
    gm.fill("Paste its table", WARDEN)
    gm.tap("Read the table")
    gm.check()
    keep(gm)

    gm.tap("Edit Feats")
    gm.fill("Names", "Brawny")
    gm.tap("Add them", "Edit Brawny")
    gm.fill("Description", "You can carry a pony.")
    gm.fill("Adds to", "Might")
    gm.check()
    keep(gm)
    keep(gm)

    gm.tap("Add a stage")
    gm.fill("Name", "Abilities")
    gm.fill("Stats to set", "Abilities")
    gm.fill("Numbers to deal out", "15 13 10")
    gm.check()
    keep(gm)
    save(gm)


def make_a_character(pat):
    pat.fill("Character's name", "Ilse")
    pat.tap("Begin")
    pat.page.get_by_label("Warden").click()
    pat.sees("Stand Firm")
    pat.check()
    pat.tap("Next", "Might: no number", "Wits: no number", "Grace: no number")
    pat.check()
    pat.tap("Review")
    pat.check()
    pat.tap("Start playing")


def test_a_class_is_pasted_played_changed_and_undone(table_site):
    table = Table("custom")
    gm = table_site.open_as(table.gm, table.url("game_editor"), LAPTOP)
    write_the_game(gm)
    pat = table_site.open_as(table.player, table.url("new_character"), PHONE)
    make_a_character(pat)
    sheet, sheet_url = pat.page.locator(".sheet"), table.player.character.get_absolute_url()
    expect(sheet).to_contain_text("Stand Firm From Warden", use_inner_text=True)
    at_level_1 = table.player.sheet.values(table.campaign.ruleset.house).all_values

    gm.open(sheet_url)
    gm.tap("Give an award")
    gm.fill("What they get", "XP")
    gm.fill("How many", "300")
    gm.tap("Give an award")
    pat.sees("Level 2 is in reach.")
    pat.check()
    pat.tap("Level up")
    pat.page.get_by_label("Warden").click()
    pat.sees("You gain Second Breath and 6 hit points.", "You can carry a pony.")
    pat.check()
    pat.page.get_by_label("Brawny").click()
    pat.tap("Send to the GM")

    gm.open("/queue/")
    gm.sees("Brawny")
    gm.check()
    gm.tap("Approve")
    pat.open(sheet_url)
    expect(sheet).to_contain_text("15, and 1 from Brawny")

    gm.open(table.url("game_editor"))
    gm.tap("Edit Classes", "Edit Warden", "Edit its table")
    gm.fill("Features at level 2", "Second Breath, Feat, Watchful")
    gm.page.keyboard.press("Tab")
    gm.sees("New: Watchful")
    keep(gm)
    gm.open(table.url("game_editor"))
    save(gm)
    expect(sheet).to_contain_text("Watchful From Warden 2", use_inner_text=True)
    pat.check()

    gm.open(f"{sheet_url}history/")
    gm.tap("Undo", within=gm.page.locator("#entry-2"))
    gm.fill("Reason", "Not before the next game session.")
    gm.check()
    gm.tap("Undo")
    expect(sheet).not_to_contain_text("Watchful")
    pat.sees("Level 2 is in reach.")
    assert table.player.sheet.values(table.campaign.ruleset.house).all_values == at_level_1
    assert table.player.sheet.picks == {"First class": ("Warden",)}
