import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP

FICTION = "Of course she brought a rope."


@pytest.mark.slow
def test_from_the_invitation_to_the_soul(site):
    gm, campaign, link = site.start_campaign("Fallen Empire")
    other = site.join(link, "olly")
    other.fill("Character's name", "Hodd")
    other.tap("Start playing")

    player, pages = site.visitor(), []
    player.page.on("load", lambda page: pages.append(page.url))
    player.open(link)
    player.sign_up("pat", "Sign up and join")
    player.fill("Character's name", "Maren")
    player.check()
    player.tap("Start playing")
    player.check()
    assert player.control("Equipment").bounding_box()["height"] >= 44
    player.tap("Equipment")
    player.fill("How it shows (optional)", FICTION)
    player.check()
    player.tap("Buy for 1 point")
    player.sees("Points 9", "Equipment 4 boxes")
    assert len(pages) <= 4, pages

    player.tap("Equipment", "Buy for 3 points")
    player.sees("Points 6", "Equipment 5 boxes")
    other.open(campaign)
    expect(other.page.locator(".reveal").last).to_contain_text(f"Maren Add a box to Equipment {FICTION}")
    other.check()

    player.tap("Add a trait")
    player.fill("Trait", "Knows Every Road")
    player.check()
    player.page.keyboard.press("Enter")
    player.sees("Waiting for the GM", "Points 6")
    gm.open("/queue/")
    gm.check()
    gm.tap("Approve")
    gm.sees("gail approved it")

    gm.open(campaign)
    gm.tap("Hold for a roll")
    gm.check()
    player.page.reload()
    player.sees("Knows Every Road", "Points 5")
    player.tap("Physical")
    expect(player.page.locator("details[open]")).to_contain_text("The dice are rolling")
    expect(player.control("Buy for")).to_have_count(0)
    player.check()

    gm.tap("Record a death")
    gm.page.get_by_label("Maren").check()
    gm.check()
    gm.tap("Record a death")
    player.page.reload()
    player.sees("Dead.")
    player.check()
    player.tap("Move to the soul")
    player.sees("Points 0", "Soul 5")
    player.check()


@pytest.mark.slow
def test_the_demo_in_the_dark_and_by_keyboard(demo_site):
    player = demo_site.sign_in("player1", color_scheme="dark")
    player.tap("The Last Milestone")
    player.check()
    player.tap("Maren Ashgrove")
    player.control("Severe harm").focus()
    player.page.keyboard.press("Enter")
    player.check()
    for key in ("Tab", "Tab", "Enter"):
        player.page.keyboard.press(key)
    player.sees("Severe harm 2 boxes")
    sheet = player.page.url

    player.open(f"{sheet}level-up/")
    player.tap("Raise: Social", "Add an ally")
    player.check()

    gm = demo_site.sign_in("gm", LAPTOP)
    gm.open(sheet)
    gm.tap("Add a mental detail")
    gm.check()
    gm.tap("Correct the sheet")
    gm.page.set_viewport_size(player.page.viewport_size)
    gm.check()
