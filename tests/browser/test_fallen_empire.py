import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP
from tests.site.table import Table
from tests.steps import step

pytestmark = pytest.mark.slow

FICTION = "Of course she brought a rope."


@pytest.fixture
def table(db):
    """Seat Maren and Hodd at a Fallen Empire table. Maren has spent 4 of her 10 points."""
    table = Table("fallen-empire")
    table.accept(table.other, "Hodd")
    table.accept(table.player, "Maren")
    table.player.submit(*[step("add_box", track="equipment")] * 2)
    return table


def test_an_invited_player_buys_a_box_within_four_pages_and_the_party_sees_it(table_site):
    _, campaign, link = table_site.start_campaign("Fallen Empire")
    other = table_site.join(link, "olly")
    other.fill("Character's name", "Hodd")
    other.tap("Start playing")

    player, pages = table_site.visitor(), []
    player.page.on("load", lambda page: pages.append(page.url))
    player.open(link)
    player.sign_up("pat", "Sign up and join")
    player.fill("Character's name", "Maren")
    player.check()
    player.tap("Start playing")
    player.check()
    assert player.control("Add a box: Equipment").bounding_box()["height"] >= 44
    player.tap("Add a box: Equipment")
    player.fill("How it shows (optional)", FICTION)
    player.check()
    player.tap("Buy for 1 point")
    player.sees("Points 9", "Equipment 4 boxes")
    assert len(pages) <= 4, pages

    player.tap("Add a box: Equipment", "Buy for 3 points")
    player.sees("Points 6", "Equipment 5 boxes")
    other.open(campaign)
    expect(other.page.locator(".reveal").last).to_contain_text(
        f"Maren Extended Equipment to 4 boxes {FICTION}"
    )
    other.check()


def test_a_trait_costs_its_point_once_the_gm_approves_it(table_site, table):
    player = table_site.open_as(table.player, table.player.character)
    player.tap("Add a trait")
    player.fill("Trait", "Knows Every Road")
    player.check()
    player.page.keyboard.press("Enter")
    player.sees("Waiting for the GM", "Points 6")

    gm = table_site.open_as(table.gm, "/queue/", LAPTOP)
    gm.check()
    gm.tap("Approve")
    gm.sees("gail approved it")

    player.page.reload()
    player.sees("Knows Every Road", "Points 5")


def test_nothing_can_be_bought_while_the_dice_are_rolling(table_site, table):
    table.gm.approve(table.player.propose(step("add_trait", name="Knows Every Road")))

    gm = table_site.open_as(table.gm, table.campaign, LAPTOP)
    gm.tap("Other awards", "Hold spending for a roll")
    gm.check()

    player = table_site.open_as(table.player, table.player.character)
    player.sees("Knows Every Road", "Points 5")
    player.tap("Physical")
    expect(player.page.locator("details[open]")).to_contain_text("The dice are rolling")
    expect(player.control("Buy for")).to_have_count(0)
    player.check()


def test_maren_dies_in_a_roll_and_moves_her_points_to_the_soul(table_site, table):
    table.gm.approve(table.player.propose(step("add_trait", name="Knows Every Road")))
    for member in (table.player, table.other):
        table.gm.award(member.character, step("start_roll"))

    gm = table_site.open_as(table.gm, table.campaign, LAPTOP)
    gm.tap("Other awards", "Mark as dead")
    gm.page.get_by_label("Maren").check()
    gm.check()
    gm.tap("Mark as dead")

    player = table_site.open_as(table.player, table.player.character)
    player.sees("Dead.")
    player.check()
    player.tap("Move to the soul")
    player.sees("Points 0", "Soul 5")
    player.check()


def test_the_demo_in_the_dark_and_by_keyboard(demo_site):
    player = demo_site.sign_in("player1", color_scheme="dark")
    player.tap("The Last Milestone")
    player.check()
    player.tap("Maren Ashgrove")
    player.control("Split a box: Severe harm").focus()
    player.page.keyboard.press("Enter")
    player.check()
    for key in ("Tab", "Tab", "Enter"):
        player.page.keyboard.press(key)
    player.sees("Severe harm 2 boxes")
    sheet = player.page.url

    player.open(f"{sheet}level-up/")
    player.tap("Raise: Social", "Show Something new", "Add an ally")
    player.check()

    gm = demo_site.sign_in("gm", LAPTOP)
    gm.open(sheet)
    gm.tap("Add a mental detail")
    gm.check()
    gm.tap("Correct the sheet")
    gm.page.set_viewport_size(player.page.viewport_size)
    gm.check()
