import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP
from tests.site.table import Table
from tests.steps import step

pytestmark = pytest.mark.slow

DICE_HAVE_LANDED = "Promise.all(document.getAnimations().map((animation) => animation.finished))"
BEE_POWERS = {"limitation": "Useless in smoke", "powers": {"Flight": "d6", "Bee Senses": "d6"}}


@pytest.fixture
def table(db):
    """Seat Bee Girl at a table of The Four Color Hack, with the XP of three Issues to spend."""
    table = Table("four-color-hack")
    table.accept(table.player, "Bee Girl", abilities={"DEX": 14}, containers={"Bee Powers": BEE_POWERS})
    for _ in range(3):
        table.gm.award(table.player.character, step("end_issue"))
    return table


def roll_a_level(table):
    """Roll for Bee Girl's next level, and return the page that shows the dice."""
    return table.player.page("roll", "level_up").press(
        "Roll the dice", {"level_up.d8": "body", "level_up.twice": "DEX"}
    )


def reach_level_2_and_improve_both_powers(table):
    roll_a_level(table)
    upgrades = [step("upgrade_power", container="Bee Powers", name=name) for name in BEE_POWERS["powers"]]
    table.player.submit(step("split_die", die="d8"), *upgrades)


def award(gm, campaign, title, field, value):
    gm.open(campaign)
    gm.tap("Other awards", title)
    gm.page.get_by_label("Bee Girl").check()
    gm.fill(field, value)
    gm.check()
    gm.tap(title)


def choose(player, label, role="radio"):
    with player.page.expect_response("**/roll/level_up/*"):
        player.page.get_by_role(role, name=label).check()
    player.settle()


def faces(player):
    return player.page.locator(".rolls .hero-die text").all_text_contents()


def test_bee_girl_joins_and_earns_xp_in_her_first_three_issues(table_site):
    gm, campaign, link = table_site.start_campaign("The Four Color Hack")
    player = table_site.join(link, "pat")
    player.fill("Character's name", "Bee Girl")
    player.tap("Begin")
    player.fill("DEX", "14")
    player.tap("Next", "Add container")
    player.fill("Container", "Bee Powers")
    player.fill("Limitation", "Useless in smoke")
    for power in ("Flight", "Bee Senses"):
        player.tap("Add power")
        player.fill("Power", power)
        player.fill("Die", "d6")
    expect(player.page.locator("#stage-left")).to_contain_text("Total worth of powers 4 d4s")
    player.check()
    player.tap("Review", "Send to the Editor")

    gm.open("/queue/")
    gm.sees("4 d4s")
    gm.tap("Accept")
    for _ in range(3):
        award(gm, campaign, "Give end-of-Issue awards", "Highest Bonus Hero Die", "None")

    player.page.reload()
    player.tap("Spend now", "Show Powers")
    player.sees("Reach level 2 first.")
    player.check()


def test_the_odds_follow_the_choices_and_the_dice_are_rolled_only_once(table_site, table):
    player = table_site.open_as(table.player, table.player.character)
    player.tap("Spend now", "Choose and roll")
    player.sees("30% to roll 15+")
    choose(player, "DEX Twice")
    player.sees("51% to roll 15+")
    expect(player.page.get_by_label("DEX Twice")).to_be_focused()
    choose(player, "Body, now 10")
    player.check()
    choosing = player.page.url
    with player.page.expect_request(choosing) as sent:
        player.tap("Roll the dice")
    player.sees("Level 2!")
    player.check()
    rolled, dice = player.page.url, faces(player)
    assert len(dice) == 9
    player.page.evaluate(DICE_HAVE_LANDED)
    player.check()

    player.page.emulate_media(reduced_motion="reduce")
    player.page.reload()
    assert faces(player) == dice
    assert player.page.evaluate("document.getAnimations().length") == 0
    form = {name: sent.value.headers[name] for name in ("content-type", "idempotency-key")}
    assert player.page.request.post(choosing, data=sent.value.post_data, headers=form).url == rolled
    player.page.reload()
    assert faces(player) == dice


def test_bee_girl_splits_her_d8_to_improve_both_powers(table_site, table):
    player = table_site.open_as(table.player, roll_a_level(table).url)
    player.tap("Go on levelling up")
    player.sees("Level 3 costs 6 XP, and you have 1.", "takes a d6, and you hold a d8. Split a d8 first.")
    player.check()
    player.tap("Split a d8", "Improve Flight")
    player.check()
    player.tap("Improve Bee Senses")
    player.sees("Price: a d8")
    player.tap("Review", "Apply now")
    expect(player.main.get_by_role("img", name="d8")).to_have_count(2)
    player.check()


def test_bee_girl_gives_up_two_rolls_for_a_new_skill(table_site, table):
    reach_level_2_and_improve_both_powers(table)
    gm = table_site.open_as(table.gm, "/", LAPTOP)
    award(gm, table.url("campaign"), "Give end-of-Issue awards", "Highest Bonus Hero Die", "d20")

    player = table_site.open_as(table.player, table.player.character)
    player.tap("Spend now", "Choose and roll")
    choose(player, "Spirit, now")
    player.tap("A new skill")
    for ability in ("INT", "CHA"):
        choose(player, ability, "checkbox")
    player.fill("New skill", "Aerobatics")
    player.fill("Skill's ability", "DEX")
    player.tap("Roll the dice")
    player.sees("The ability to roll twice is yours to choose")
    player.check()
    choose(player, "DEX Twice")
    player.tap("Roll the dice")
    player.sees("Level 3!", "New skill: Aerobatics")


def test_a_new_container_needs_a_limitation_and_the_editors_approval(table_site, table):
    reach_level_2_and_improve_both_powers(table)
    table.gm.award(table.player.character, step("end_issue", bonus_die="d20"))

    player = table_site.open_as(table.player, roll_a_level(table).url)
    player.tap("Go on levelling up", "New container")
    player.fill("Container", "Gadgets")
    player.fill("Power", "Honey Net")
    player.tap("Add this container")
    player.sees("Gadgets is a new container, so it needs a limitation.")
    player.fill("Limitation", "Sticks to everything")
    player.check()
    player.tap("Add this container", "Review", "Send to the Editor")
    player.sees("Waiting for the Editor", "Held until then: a d4")

    gm = table_site.open_as(table.gm, "/queue/", LAPTOP)
    gm.sees("Honey Net", "Sticks to everything", "Price: a d4")
    gm.check()
    gm.tap("Approve")
    player.page.reload()
    player.sees("Limitation: Sticks to everything")
    player.check()


def test_the_demos_bee_girl_rearranges_her_powers_in_the_dark(demo_site):
    player = demo_site.sign_in("player1", color_scheme="dark")
    player.tap("Bee Girl")
    player.check()
    player.tap("Spend now", "Show Powers", "Rearrange Bee Powers")
    expect(player.control("Rearrange Bee Powers")).to_be_focused()
    player.tap("Remove Bee Senses", "Use this arrangement")
    player.sees("must stay worth 4 d4s, and these powers come to 2 d4s")
    player.check()
    player.fill("Die", "d8")
    player.tap("Use this arrangement", "Show Idioms")
    player.fill("Idiom", "Busy as a bee")
    player.fill("New wording", "Queen bee")
    player.tap("Rename this idiom", "Review")
    player.check()
    player.tap("Apply now")
    player.sees("Queen bee")
    expect(player.main).not_to_contain_text("Bee Senses")
    player.tap("History", "See the dice")
    player.page.evaluate(DICE_HAVE_LANDED)
    player.sees("Up to 15!", "Given up for the skill", "+4 for the d8 less 1 +2 for STR and DEX")
    player.check()


def test_without_javascript_a_form_that_opens_is_in_view(demo_site):
    player = demo_site.sign_in("player1", java_script_enabled=False)
    player.tap("Bee Girl", "Spend now", "Show Powers", "Rearrange Bee Powers")
    expect(player.control("Rearrange Bee Powers")).to_be_focused()
    expect(player.main.get_by_text("Resize, drop or add powers")).to_be_in_viewport()
