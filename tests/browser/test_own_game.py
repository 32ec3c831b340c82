"""A GM defines a game in the browser, and the table plays it."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.network import BadNetwork
from tests.browser.person import LAPTOP, PHONE, Site
from tests.game_editor.scenes import definition, edit
from tests.server import ON_POSTGRES, Server
from tests.site.table import Person, Table
from tests.steps import step

pytestmark = pytest.mark.slow


def keep(gm):
    gm.settle()
    gm.tap("Keep in the draft")


def choose(gm, label, option):
    gm.fill(label, option)
    gm.settle()


def define_the_game(gm):
    gm.tap("Add a balance")
    gm.fill("Name", "XP")
    keep(gm)

    gm.tap("Add a group")
    gm.fill("Name", "Attributes")
    gm.fill("Names", "Might, Grace, Wits")
    gm.fill("Starts at", "1")
    gm.fill("Highest", "5")
    gm.fill("Amount", "4")
    choose(gm, "Shown as", "Dots")
    choose(gm, "Kind of price", "So many times the new rating")
    gm.sees("1→2: 8 XP")
    gm.tap("Try: Raise Might")
    gm.sees("Tried: Raise Might.")
    gm.check()
    keep(gm)

    gm.tap("Add a group")
    gm.fill("Name", "Skills")
    choose(gm, "Each is under one of", "Attributes")
    gm.fill("Names", "Fencing (Graec)\nLore (Wits)")
    gm.tick("Never above what it is under")
    gm.sees("There is no stat in Attributes called Graec. Did you mean Grace?")
    gm.check()
    gm.fill("Names", "Fencing (Grace)\nLore (Wits)")
    gm.fill("Amount", "2")
    keep(gm)

    gm.tap("Add a group")
    gm.fill("Name", "Talents")
    gm.tick("Things that one has or hasn't")
    gm.fill("Amount", "5")
    gm.page.get_by_label("It needs your approval").first.check()
    keep(gm)
    gm.check()
    gm.tap("Review and save")
    gm.check()
    gm.tap("Save the game")


def download(person, link):
    with person.page.expect_download() as started:
        person.control(link).click()
    return started.value.path()


def sheet_text(person):
    return person.page.locator("#sheet .sheet").inner_text()


def first_gm(site):
    gm = site.visitor(LAPTOP)
    gm.open(site.owner_link)
    gm.sign_up("gail", "Create the owner")
    gm.fill("Campaign name", "Our Own")
    return gm


@pytest.mark.skipif(ON_POSTGRES, reason="It needs two sites, each with a database of its own.")
def test_from_an_empty_game_to_a_second_site(table_site, browser, tmp_path_factory):
    gm = first_gm(table_site)
    gm.tick("An empty game")
    gm.check()
    gm.tap("Start the campaign")
    gm.check()
    define_the_game(gm)
    campaign = gm.page.url
    gm.tap("Invite players")

    player = table_site.join(gm.page.get_by_label("Invitation link", exact=True).input_value(), "pat")
    player.fill("Character's name", "Vesna")
    player.check()
    player.tap("Start playing", "Level up")
    player.sees("Raising Might to 2 costs 8 XP, and you have 0.")
    gm.open(campaign)
    gm.tap("Close out a game session")
    gm.fill("Title", "The First Night")
    gm.page.get_by_label("XP", exact=True).first.fill("20")
    gm.tap("Preview", "Record it")
    player.page.reload()
    player.tap("Show Skills", "Raise: Fencing")
    player.sees("Fencing can't go above 1 while Grace is 1. Raise Grace first.")
    player.tap("Show Attributes", "Raise: Might")
    player.check()
    player.tap("Review", "Apply now", "Level up", "Show Talents")
    player.fill("Talent", "Sea Legs")
    player.tap("Add this talent", "Review", "Send to the GM")
    gm.tap("Queue")
    gm.check()
    gm.tap("Approve")
    expect(player.page.locator("#sheet")).to_contain_text("Sea Legs")
    player.check()

    gm.open(campaign)
    gm.tap("Settings", "Edit the game", "Edit Attributes", "Edit Might")
    gm.fill("Name", "Strength")
    keep(gm)
    gm.fill("Amount", "2")
    keep(gm)
    gm.tap("Review and save")
    gm.sees("The stat Might is now called Strength.", "No character's numbers change.")
    gm.check()
    gm.tap("Save the game")
    expect(player.page.locator("#sheet h3").filter(has_text="Strength")).to_contain_text("2")
    gm.tap("Vesna", "History")
    raised = gm.page.locator("#entry-2")
    expect(raised).to_contain_text("Raised Might to 2")
    expect(raised).to_contain_text("Paid 10 XP")
    gm.tap("Undo", within=raised)
    gm.fill("Reason", "It is cheaper now.")
    gm.tap("Undo")
    expect(player.page.locator("#sheet .stats")).to_contain_text("15")
    player.tap("Level up", "Raise: Strength", "Review", "Apply now")
    expect(player.page.locator("#sheet .stats")).to_contain_text("11")
    sheet = sheet_text(player)
    player.tap("Share")
    character_file = download(player, "Download the character file")
    gm.open(f"{campaign}rules/")
    gm.check()
    game_file = download(gm, "Download its file")

    with Server(tmp_path_factory.mktemp("second")) as server:
        second = Site(browser, server)
        there = first_gm(second)
        there.tick("A game file")
        there.page.get_by_label("Its file").set_input_files(game_file)
        there.tap("Start the campaign")
        there.open(f"{there.page.url}characters/import/")
        there.page.get_by_label("Character file").set_input_files(character_file)
        there.tap("Import")
        there.check()
        there.tap("Accept", "Sheet")
        assert sheet_text(there) == sheet
        second.close()


def test_two_rolled_levels_lead_to_an_approved_feat_on_a_sheet_that_prints(table_site):
    table = Table.playing("classes-and-levels")
    player = table_site.open_as(table.player, table.url("new_character"))
    player.fill("Character's name", "Vesna")
    player.tap("Start playing")
    table.gm.award(table.player.character, step("award", name="XP", times=900))

    player.tap("Level up")
    player.tap("Show Class", "Take: Wizard")
    player.check()
    player.tap("Review", "Apply now", "Level up")
    for _ in range(2):
        player.tap("Show Level", "Roll: Level")
        player.check()
        player.tap("Roll the dice")
        player.check()
        player.tap("Go on levelling up")
    player.tap("Show Feats")
    if not player.page.get_by_label("Feat", exact=True).is_visible():
        player.tap("Add to Feats")
    player.fill("Feat", "Alert")
    player.tap("Add this feat", "Review", "Send to the GM")
    gm = table_site.open_as(table.gm, "/queue/", LAPTOP)
    gm.tap("Approve")

    expect(player.page.locator("#sheet")).to_contain_text("Alert")
    player.check()
    gm.page.set_viewport_size(PHONE)
    gm.open(table.url("campaign"))
    gm.check()
    [printed] = PdfReader(BytesIO(player.page.pdf())).pages
    assert "Alert" in printed.extract_text()


def test_typing_on_a_slow_phone_loses_nothing_while_another_tab_edits(table_site):
    table = Table.playing("spend-xp")
    gm = table_site.open_as(table.gm, table.url("game_editor"), PHONE)
    gm.check()
    gm.tap("Edit Skills", "Add names")
    network = BadNetwork(gm)

    network.hold()
    gm.fill("More names", "Running (Might), Knots (Wits)")
    gm.fill("Amount", "3")
    network.wait_until_held()
    gm.fill("Highest", "4")
    edit(table, "XP", start="5")
    network.release()
    gm.sees("Running (Might)", "Knots (Wits)")
    gm.check()
    keep(gm)

    game = definition(table)
    assert (game["points"]["XP"], game["groups"]["Skills"]["max"]) == ({"start": 5}, "MIN(parent, 4)")
    assert list(game["groups"]["Skills"]["names"])[5:] == ["Running", "Knots"]


@pytest.mark.parametrize("options", [{"java_script_enabled": False}, {"by_keyboard": True}], ids=str)
def test_the_editor_works_without_javascript_and_by_keyboard(table_site, options):
    table, table_site.options = Table.playing("spend-xp"), options
    gm = table_site.open_as(table.gm, table.url("game_editor"), LAPTOP)

    gm.tap("Add a derived number")
    gm.fill("Name", "Speed")
    gm.fill("Formula", "Grace * 3")
    gm.tap("Try: Raise Grace")
    gm.sees("was 3")
    gm.tap("Keep in the draft", "Review and save", "Save the game")

    assert table.campaign.house_rules["derived"]["Speed"] == "Grace * 3"


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_table_of_prices_is_typed_in_boxes_and_kept_over_another_gms_price(table_site, viewport):
    table = Table.playing("spend-xp")
    gm = table_site.open_as(table.gm, table.url("game_editor"), viewport)
    gm.tap("Edit Attributes")
    expect(gm.page.get_by_label("To 2")).to_be_hidden()
    edit(table, "Attributes", {"raise-cost-0-amount": "9"}, name="Traits")

    choose(gm, "Kind of price", "A table: a price for each step")
    choose(gm, "To 2", "1,000")
    choose(gm, "To 3", "2,000")
    gm.tap("Ladders", "Add a word")
    expect(gm.page.get_by_label("Word 6")).to_be_visible()
    keep(gm)
    gm.sees("Someone else has changed “Kind of price” to: 9 * new.")
    gm.check()
    keep(gm)
    assert definition(table)["groups"]["Traits"]["raise"] == {"cost": {"XP": "CHOOSE(new - 1, 1000, 2000)"}}

    gm.tap("Edit Wounds", "Remove…")
    gm.check()
    gm.tap("Remove Wounds", "More", "Discard the draft")
    gm.check()
    gm.tap("Discard every change")
    gm.sees("You discarded the draft.")


def test_a_games_caveat_shows_only_while_it_is_ticked(table_site):
    gm = table_site.open_as(Person("gail"), "/campaigns/new/", PHONE)
    caveat = gm.page.get_by_text("These are the draft rules")

    expect(caveat).to_be_hidden()
    gm.tick("The Four Color Hack")
    expect(caveat).to_be_visible()
    gm.check()
    gm.tick("Fate Core")
    expect(caveat).to_be_hidden()
