"""A group moves in at twelve game sessions, and mends its thirteenth."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.characters.models import Character
from campaigns.characters.verifying import find_fault
from tests.browser.person import LAPTOP
from tests.past.scenes import LOG, STAT_BLOCK
from tests.site.table import Person

pytestmark = pytest.mark.slow

PASTE = "Paste a stat block, or two columns from a spreadsheet"
ODO = "Name\tOdo Fenn\nRank\tNovice +4\nIntellect\t3D+2\nLanguages\t4D+2\nCharacter Points\t7"


def points_on_sheet(person):
    return person.page.locator(".sheet").get_by_text("Character Points").locator("..").first


def test_a_running_campaign_moves_in_and_a_close_out_is_mended(table_site):
    gm = table_site.open_as(Person("gail"), "/campaigns/new/", LAPTOP)
    gm.fill("Campaign name", "The Salt Road")
    gm.tick("Ron D6")
    gm.fill("Game sessions played before Levelbook", "12")
    gm.tap("Start the campaign")
    campaign = gm.page.url
    gm.tap("Invite players")
    player = table_site.join(gm.page.get_by_label("Invitation link", exact=True).input_value(), "pat")

    gm.open(campaign)
    gm.tap("Bring in your characters", "Bring one from paper")
    gm.fill(PASTE, STAT_BLOCK)
    gm.tap("Fill in the form")
    expect(gm.page.locator(".marked-text .unused > span")).to_have_text(["Move: 5"])
    gm.check()
    gm.page.reload()
    expect(gm.page.locator(".marked-text .unused > span")).to_have_text(["Move: 5"])
    gm.tap("Add to the party", "Details")
    gm.fill("Played by", "pat")
    gm.tap("Hand over")
    gm.open(f"{campaign}characters/from-paper/")
    gm.fill(PASTE, f"{ODO}\nSkills: Gambling 3D")
    gm.tap("Fill in the form")
    gm.check()
    gm.fill("What is “Gambling”?", "Skills: Gambling 3D, under Presence")
    gm.tap("Use these answers")
    gm.page.reload()
    gm.sees("→ Skills › Presence")
    gm.fill("Game sessions played before Levelbook", "9")
    gm.tap("Add to the party")

    gm.open(campaign)
    gm.tap("Journal", "Bring in its past", "Bring in a log")
    gm.fill("Paste rows from a spreadsheet", LOG)
    gm.tap("Preview")
    gm.check()
    gm.tap("Add 4 lines")
    gm.check()
    gm.tap("Add an earlier game session")
    gm.fill("Game session number", "2")
    gm.fill("Title", "Out of the marsh")
    gm.sees("the log's date for game session 2: 17 September 2026")
    gm.tap("Add it to the journal", "#2 Out of the marsh", "Edit")
    gm.fill("Game session number", "1")
    gm.sees("the log's date for game session 1: 3 September 2026")
    gm.check()
    gm.tap("Save")
    gm.sees("3 September 2026 Before Levelbook")
    gm.tap("Journal", "Close out a game session")
    gm.sees("Close out game session 13")
    gm.fill("Title", "The ferry")
    gm.fill("Advancements", "1")
    gm.fill("Character Points", "30")
    gm.tap("Preview", "Record it")

    player.open("/")
    player.tap("Level up", "Advance to", "Attributes", *["+1 pip: Stamina"] * 3, "Next: Skills")
    player.tap("Agility", "+1 rank: Dodge", "+1 rank: Dodge", "Perception", "+1 rank: Search")
    player.tap("Review", "Apply now")
    player.sees("Experienced +3")

    gm.tap("Mend awards or attendance")
    expect(gm.page.get_by_label("Character Points")).to_have_value("30")
    gm.fill("Character Points", "3")
    gm.page.get_by_role("checkbox", name=re.compile("^Odo Fenn")).first.uncheck()
    gm.tap("Preview")
    gm.sees("41 → 14", "Mark as absent", "37 → 7")
    gm.check()
    gm.tap("Record it")
    gm.check()

    ilka, odo = Character.objects.order_by("pk")
    assert [
        (each.sheet.rank, each.sheet.character_points, each.sheet.advancements) for each in (ilka, odo)
    ] == [
        ("Experienced +3", 14, 0),
        ("Novice +4", 7, 0),
    ]
    assert [
        (find_fault(each), each.earlier_game_session_count, each.game_sessions.count())
        for each in (ilka, odo)
    ] == [
        ("", 12, 1),
        ("", 9, 0),
    ]
    # The player's open sheet follows by itself.
    expect(points_on_sheet(player)).to_contain_text("14")
    player.tap("History")
    player.sees(
        "The awards were mended: Earned an advancement; Earned 3",
        "Mended by entry 3",
        "Before Levelbook",
        "The toll bridge",
    )
    player.check()
    for character, rank, points in ((ilka, "Experienced +2", "14"), (odo, "Novice +4", "7")):
        player.open(f"{character.get_absolute_url()}at-game-session/13/")
        expect(player.page.locator(".sheet")).to_contain_text(rank)
        expect(points_on_sheet(player)).to_contain_text(points)
        player.check()
    player.open(f"{campaign}journal/")
    expect(player.page.locator("article h2")).to_have_text(["#13 The ferry", "#1 Out of the marsh"])


def test_a_skill_is_typed_as_one_line_on_a_phone(table_site, table):
    player = table_site.open_as(table.other, table.url("paper_character"))
    player.fill("Character's name", "Oru")
    player.fill("Agility", "4D")
    rows = player.page.locator(".skill-rows .row")
    for index, line in enumerate(("dodge 5D", "Athletics (Lifting) 2", "Stealth 5D+1")):
        player.fill("Skill", line, within=rows.nth(index))
        player.page.keyboard.press("Tab")
        expect(rows).to_have_count(index + 2)

    expect(rows.nth(0)).to_contain_text("1 rank")
    expect(rows.nth(0).locator("option:checked")).to_have_text("Agility")
    expect(rows.nth(1)).to_contain_text("2 ranks: score 4D")
    expect(rows.nth(2)).to_contain_text("isn't made of whole ranks")
    player.check()
    player.page.reload()
    expect(rows.nth(2).get_by_label("Skill", exact=True)).to_have_value("Stealth 5D+1")
    player.fill("Skill", "Stealth 6D", within=rows.nth(2))
    player.tap("Send to the GM")

    player.sees("waits for the GM")
    assert {name: each.ranks for name, each in table.other.sheet.skills.items()} == {
        "Athletics": 0,
        "Dodge": 1,
        "Stealth": 2,
    }
