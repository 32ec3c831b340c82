"""A table fills its library, and plays from it."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.network import BadNetwork
from tests.browser.person import LAPTOP
from tests.site.table import LIBRARY_CSV
from tests.steps import step

pytestmark = pytest.mark.slow

PIPS = ["+1 pip: Stamina"] * 3


def open_talents(player):
    player.tap("Level up", "Advance to", "Attributes", *PIPS, "Show Talent", "Choose a talent")


def test_from_a_pasted_library_to_a_printed_sheet(table_site, table):
    table.gm.award(table.player.character, step("grant_advancement"))
    table.accept(table.other, "Oru", advancements=1)
    gm = table_site.open_as(table.gm, table.campaign, LAPTOP)
    gm.tap("Library", "Paste or upload")
    gm.fill("Paste rows from a spreadsheet", LIBRARY_CSV.read_text("utf-8"))
    gm.tap("Preview")
    gm.check()
    gm.tap("Import 9 rows")
    gm.sees("Left to you: must have met a dragon", "Marked by the Deep")
    gm.check()

    player = table_site.open_as(table.player, table.player.character)
    open_talents(player)
    player.sees("Needs Perception 3D; you have 2D.", "Only a new character can have it.")
    expect(player.control("Choose Giant's Blood")).to_have_count(0)
    player.check()
    player.tap("Take a drawback", "Choose a drawback")
    player.sees("Shaky Hands")
    assert "Marked" not in player.page.content()
    player.tap("Choose a talent", "Choose Steady Aim", "Add this talent", "Review", "Apply now")
    player.tap("Steady Aim")
    expect(player.page.locator(".item").get_by_text("+1D when you spend a round aiming.")).to_be_visible()
    player.check()

    open_talents(player)
    player.tap("Something else", within=player.page.locator("#option-talent"))
    player.fill("Talent", "nite owl")
    player.fill("What it does (optional)", "sees at nite")
    player.tap("Add this talent", "Review")
    player.fill("The story", "A year of night watches.")
    player.tap("Send to the GM")
    player.open(table.url("library"))
    assert "Marked" not in player.page.content()

    gm.tap("Queue")
    gm.sees("sees at nite")
    gm.tap("Other answers", "Wording for the library")
    gm.fill("Name", "Night Owl")
    gm.fill("What it does", "You see by starlight.")
    gm.check()
    gm.tap("Approve, and add to the library")
    # The player's open page follows by itself.
    player.sees("Night Owl", "Who has it: Vesna")

    second = table_site.open_as(table.other, table.other.character)
    open_talents(second)
    second.page.get_by_label("Search talents").press_sequentially("starlight")
    second.sees("1 in the library")
    second.tap("Choose Night Owl", "Add this talent", "Review")
    second.fill("The story", "Vesna taught him.")
    second.tap("Send to the GM")
    gm.tap("Queue", "Approve")
    second.sees("You see by starlight.")
    second.tap("Share")
    [printed] = PdfReader(BytesIO(second.page.pdf())).pages
    assert "Night Owl You see by starlight." in " ".join(printed.extract_text().split())


def test_a_search_typed_on_a_slow_network_loses_no_letter_while_the_gm_edits(table_site, table):
    table.stock_library(*(f"talent|Knack {number}|||open||Trick number {number}." for number in range(2000)))
    player = table_site.open_as(table.player, table.player.character)
    open_talents(player)
    network, search = BadNetwork(player), player.page.get_by_label("Search talents")

    network.hold()
    search.press_sequentially("knack 19")
    network.wait_until_held()
    search.press_sequentially("99")
    table.stock_library("talent|Knack 1999|||open||Reworded meanwhile.")
    network.release()

    player.sees("1 in the library", "Reworded meanwhile.")
    expect(search).to_have_value("knack 1999")
    expect(search).to_be_focused()
    player.tap("Choose Knack 1999")
    expect(player.page.locator(".chosen")).to_be_in_viewport()
    player.tap("Add this talent", "Review", "Apply now")
    assert list(table.player.sheet.talents) == ["Knack 1999"]


@pytest.mark.parametrize("options", [{"java_script_enabled": False}, {"by_keyboard": True}], ids=str)
def test_the_picker_and_the_tab_work_without_javascript_and_by_keyboard(table_site, table, options):
    table.stock_library()
    table_site.options = options
    player = table_site.open_as(table.player, table.url("library"))
    player.fill("Search the library", "aim")
    player.tap("Search")
    expect(player.main).not_to_contain_text("Danger Sense")

    player.open(table.player.character.get_absolute_url())
    open_talents(player)
    player.fill("Search talents", "aim")
    player.page.get_by_label("Search talents").press("Enter")
    player.sees("1 in the library")
    player.tap("Choose Steady Aim", "Add this talent", "Review", "Apply now")

    assert list(table.player.sheet.talents) == ["Steady Aim"]
