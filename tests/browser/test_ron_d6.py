import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP
from tests.site.table import Table
from tests.steps import advance, gain_talent, pips, ranks, step, two_powers

STORY = "The countess bought my ship's mortgage."


@pytest.fixture
def table(db):
    """Seat Vesna at a Ron D6 table, at Novice +2 and with two advancements to spend."""
    table = Table("ron-d6")
    skills = {"Ranged Weapons": {"attribute": "Agility", "ranks": 3}}
    table.accept(table.player, rank="Novice +2", attributes={"Agility": "3D"}, skills=skills)
    for _ in range(2):
        table.gm.award(table.player.character, step("grant_advancement"))
    return table


def advance_to_novice_3(table):
    skills = [*ranks("Ranged Weapons", times=1), *ranks("Dodge", times=1), *ranks("Stealth", times=1)]
    table.player.submit(advance(), *pips("Agility"), *skills)


@pytest.mark.slow
def test_vesna_comes_from_paper_and_the_gm_grants_her_two_advancements(table_site):
    gm, campaign, link = table_site.start_campaign("Ron D6")

    player = table_site.join(link, "pat")
    player.check()
    player.tap("From paper")
    player.fill("Character's name", "Vesna")
    player.fill("Rank", "Novice +2")
    player.fill("Agility", "3D")
    player.tap("Add skill")
    expect(player.page.get_by_label("Skill", exact=True).last).to_be_focused()
    row = player.page.locator(".skill-rows .row").nth(1)
    player.fill("Skill", "Ranged Weapons", within=row)
    player.fill("Score or ranks", "6D", within=row)
    player.page.keyboard.press("Tab")
    expect(player.page.locator("#totals")).to_contain_text("Skill ranks 3")
    player.check()
    player.fill("Skill", "Ranged Wepons", within=row)
    player.tap("Send to the GM")
    expect(player.control("Use Ranged Weapons")).to_be_visible()
    player.check()
    player.tap("Use Ranged Weapons", "Send to the GM")
    player.sees("waits for the GM")
    player.check()

    gm.open("/")
    gm.tap("Open the queue")
    gm.check()
    gm.tap("Accept")
    gm.sees("gail approved it")
    for _ in range(2):
        gm.open(campaign)
        gm.tap("Other awards", "Grant an advancement")
        gm.check()
        gm.tap("Grant an advancement")
    gm.sees("2 advancements to spend")
    gm.check()


@pytest.mark.slow
def test_a_skill_at_its_cap_can_be_raised_after_its_attribute_with_no_page_load(table_site, table):
    player = table_site.open_as(table.player, "/")
    player.tap("Level up")
    player.page.evaluate("window.sameLoad = true")
    player.tap("Advance to Novice +3", "Skills", "Agility")
    expect(player.control("+1 rank: Ranged Weapons")).to_be_disabled()
    player.sees("Ranged Weapons is at 3 ranks, the most that Agility 3D allows. Raise Agility to 4D first.")
    player.check()
    player.tap("Show Attributes", *["+1 pip: Agility"] * 3)
    player.tap("Next: Skills", "+1 rank: Ranged Weapons", "Dodge", "Stealth", "Review")
    assert player.page.evaluate("window.sameLoad")
    player.check()
    player.tap("Apply now")
    player.sees("You advanced to Novice +3", "Novice +3")


@pytest.mark.postgres
def test_a_talent_goes_to_the_gm_with_a_story_that_survives_a_reload(table_site, table):
    advance_to_novice_3(table)

    player = table_site.open_as(table.player, table.player.character)
    player.tap("Spend now", "Advance to Novice +4", "Powers")
    for power in ("Telepathy", "Levitation"):
        player.fill("Power", power)
        player.page.keyboard.press("Enter")
        player.sees(f"Learn the power {power}")
    player.tap("Next: Talent")
    player.fill("Talent", "Patron")
    player.fill("Points", "3")
    player.tap("Take a drawback")
    player.fill("Drawback", "Debt")
    player.fill("Its points", "2")
    player.check()
    player.tap("Add this talent", "Review")
    with player.page.expect_response("**/level-up/"):
        player.fill("The story", STORY)
    player.page.reload()
    player.tap("Send to the GM")
    player.sees("Waiting for the GM", "Novice +3")
    player.check()

    gm = table_site.open_as(table.gm, "/queue/", LAPTOP)
    expect(gm.page.locator("#nav-queue")).to_have_text("Queue 1")
    gm.sees(STORY, "Advance one rank", "Price: 1 advancement")
    gm.check()
    gm.tap("Approve")
    gm.sees("gail approved it")
    expect(gm.page.locator("#nav-queue")).to_have_text("Queue")
    gm.check()

    player.page.reload()
    player.sees("Novice +4", "Telepathy", "Levitation", "Patron 3 points", "Debt 2 points")


@pytest.mark.slow
def test_the_sheet_and_the_history_show_an_approved_level_up(table_site, table):
    advance_to_novice_3(table)
    talent = gain_talent("Patron", points=3, drawback={"name": "Debt", "points": 2})
    table.gm.approve(table.player.propose(advance(), *two_powers(), talent, story=STORY))

    player = table_site.open_as(table.player, table.player.character)
    player.sees(
        "Novice +4", "Telepathy", "Levitation", "Patron 3 points", "Debt 2 points", "4 ranks, score 8D"
    )
    player.check()
    player.tap("History")
    player.sees(
        "pat · approved by gail",
        "Gained the 3-point talent Patron, with the 2-point drawback Debt",
        STORY,
        "Earned an advancement",
        "Joined the campaign",
    )
    player.check()
    player.tap("What changed", within=player.page.locator("li.card", has_text="Raised Agility to 4D"))
    player.sees("Agility 3D → 4D", "Ranged Weapons 3 ranks → 4 ranks")


def press(person, name):
    """Tab to a control, however far on it is, and press Enter."""
    person.tab_to(person.control(name))
    with person.page.expect_response(lambda response: response.request.method == "POST"):
        person.page.keyboard.press("Enter")
    person.settle()


@pytest.mark.slow
def test_the_keyboard_keeps_its_place_when_the_pressed_button_goes(table_site):
    gm, campaign, link = table_site.start_campaign("Ron D6")
    player = table_site.join(link, "pat")
    player.fill("Character's name", "Vesna")
    player.tap("Begin", "Powers and traits")
    press(player, "Add power")
    press(player, "Remove this row")
    expect(player.control("Add power")).to_be_focused()
    player.tap("Review", "Send to the GM")

    gm.open("/queue/")
    press(gm, "Accept")
    expect(gm.control("See it in the history")).to_be_focused()
    gm.tap("Go to the party", "Other awards", "Grant an advancement", "Grant an advancement")
    assert gm.page.url == campaign

    player.open("/")
    player.tap("Level up")
    press(player, "Advance to")
    expect(player.control("Attributes")).to_be_focused()
    player.page.keyboard.press("Enter")
    expect(player.page.get_by_role("region", name="Attributes")).to_be_focused()
    player.page.keyboard.press("Tab")
    expect(player.control("+1 pip")).to_be_focused()
