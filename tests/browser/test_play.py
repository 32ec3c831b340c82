"""Playing from the sheet: two players on phones, and a GM whose screen on a laptop is never reloaded."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.characters.access import LARGE_PARTY
from campaigns.play.models import Roll
from tests.browser.network import BadNetwork
from tests.browser.person import LAPTOP
from tests.site.table import Table

pytestmark = pytest.mark.slow


class Evening:
    def __init__(self, site, table, **sheet):
        self.table = table
        table.accept(table.player, "Vesna", **sheet)
        table.accept(table.other, "Oru")
        self.gm = site.open_as(table.gm, table.url("screen"), LAPTOP)
        self.player = site.open_as(table.player, table.player.character)
        self.other = site.open_as(table.other, table.other.character)
        self.reloads = []
        self.gm.page.on("load", self.reloads.append)
        self.result = self.player.page.locator("#dice-result")

    def roll(self, name):
        """Tap a button that rolls, and return the roll once all three screens show it."""
        self.player.pause()
        self.player.tap(name)
        roll = Roll.objects.latest("pk")
        expect(self.result.locator(f"#rolled-{roll.pk} .roll-total")).to_be_in_viewport(ratio=1)
        for person in (self.gm, self.other):
            expect(person.page.locator(f"#roll-{roll.pk} .roll-total b")).to_have_text(str(roll.result.total))
        return roll

    def roll_until(self, name, is_wanted):
        return next(roll for roll in (self.roll(name) for _ in range(150)) if is_wanted(roll.result))

    def vesnas(self, row):
        """Return her cell on the GM's screen."""
        heading = self.gm.page.get_by_role("rowheader", name=re.compile(f"^{row}"))
        return self.gm.page.locator("tr", has=heading).locator("td").nth(1)

    def end(self):
        for person in (self.gm, self.player, self.other):
            person.page.emulate_media(reduced_motion="reduce")
            person.check()
        assert self.reloads == []


def test_a_roll_explodes_and_a_character_point_is_spent_on_it(table_site):
    evening = Evening(table_site, Table("ron-d6"), skills={"Dodge": {"attribute": "Agility", "ranks": 2}})

    roll = evening.roll_until("Roll Dodge, 4D", lambda result: len(result.faces) > 4)
    expect(evening.result.locator(".apart", has_text="Wild Die").locator(".die")).to_have_count(
        len(roll.result.faces) - 3
    )
    raised = evening.roll("Spend a Character Point")

    expect(evening.vesnas("Character Points")).to_have_text("5")
    evening.end()
    evening.player.tap("History")
    evening.player.sees("Spent 1 Character Point", f"went from {roll.result.total} to {raised.result.total}")


def test_a_player_draws_to_the_black_joker_and_the_dealer_confirms_in_one_tap(table_site):
    evening = Evening(table_site, Table("c22"), deck=["2C", "5H", "JS", "BJ", "RJ"])

    evening.roll_until("Draw for Strength", lambda result: result.faces[-1] == "BJ")
    expect(evening.result).to_contain_text("Sent to the Dealer")
    evening.gm.sees("Drawn by the site")
    evening.gm.check()
    evening.gm.tap("Confirm Vesna's draw")

    expect(evening.vesnas("Card upgrades")).to_have_text("1")
    evening.player.sees("1 card upgrade")
    evening.end()


def test_a_player_raises_an_ability_rolls_the_larger_pool_and_ticks_stress(table_site):
    evening = Evening(table_site, Table("fallen-empire"))

    evening.player.tap("Roll Mental")
    evening.player.check()
    evening.roll("Buy it and roll")
    evening.player.tap("Stress, box 2")

    expect(evening.result.locator(".die")).to_have_count(2)
    expect(evening.vesnas("Mental")).to_contain_text("2 ★")
    expect(evening.vesnas("Stress")).to_contain_text("2/5")
    evening.end()


def test_a_hero_takes_7_damage_and_notes_a_die_which_the_close_out_offers(table_site):
    evening = Evening(table_site, Table("four-color-hack"), body=20)
    gm, player = evening.gm, evening.player

    player.fill("Body: how much", "7")
    player.tap("Body: subtract", "Highest Bonus Hero Die: d12")
    expect(evening.vesnas("Body")).to_contain_text("13/20")
    expect(evening.vesnas("Highest Bonus Hero Die")).to_contain_text("d12")
    expect(player.page.get_by_label("Body: how much")).to_have_value("")

    gm.tap("Body")
    gm.fill("Vesna's Body: how much", "5")
    gm.tap("Vesna's Body: subtract")
    expect(player.page.locator(".body output")).to_have_text("8/20")
    evening.end()
    gm.tap("Party", "Close out")
    expect(gm.page.locator("select", has=gm.page.locator("[value=d12]:checked"))).to_have_count(1)


def test_a_custom_games_skill_rolls_its_formula(table_site):
    evening = Evening(table_site, Table.playing("spend-xp"), stats={"Might": 2, "Athletics": 1})

    roll = evening.roll("Roll Athletics")

    assert (len(roll.result.faces), roll.result.total) == (3, sum(face >= 5 for face in roll.result.faces))
    evening.end()


@pytest.fixture
def player(table_site, table):
    return table_site.open_as(table.player, table.player.character)


def test_a_double_tap_rolls_once_and_the_page_does_not_move(player):
    button = player.control("Roll Ranged Weapons")
    button.evaluate("button => button.scrollIntoView({block: 'center'})")
    before = player.page.evaluate("scrollY")

    button.evaluate("""button => {
        document.addEventListener("morphed", () => setTimeout(() => button.click()), { once: true });
        const now = performance.now();
        Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
        button.click();
        button.click();
    }""")
    player.sees("Wild Die")
    player.page.wait_for_timeout(300)
    player.settle()

    assert (Roll.objects.count(), player.page.evaluate("scrollY")) == (1, before)


def test_a_roll_whose_answer_is_lost_is_not_made_again(table_site, player):
    BadNetwork(player).answers_to_lose = 1

    player.tap("Roll Agility")

    expect(player.page.locator("#dice-result .roll-total b")).to_have_text(
        str(Roll.objects.get().result.total)
    )
    table_site.errors.clear()


def test_on_a_slow_network_each_tap_keeps_the_modifier_that_it_was_made_with(player):
    network = BadNetwork(player)
    network.hold()
    player.control("Roll Agility").click()
    player.control("Roll Willpower").click()
    player.control("Dice").click()
    player.fill("Modifier", "+3")

    network.release()
    player.settle()

    assert [each.result.bonus for each in Roll.objects.order_by("pk")] == [0, 0]
    expect(player.page.get_by_label("Modifier")).to_have_value("+3")
    player.tap("Roll Ranged Weapons")
    assert Roll.objects.latest("pk").result.bonus == 3
    expect(player.page.get_by_label("Modifier")).to_be_hidden()


def test_dice_move_only_if_motion_is_welcome(player):
    player.tap("Roll Agility")
    die = player.page.locator("#dice-result .die").first
    expect(die).to_have_css("animation-name", "tumble")

    player.page.emulate_media(reduced_motion="reduce")

    expect(die).to_have_css("animation-name", "none")


def test_without_javascript_the_result_and_its_stat_are_both_in_view(table_site, table):
    table_site.options = {"java_script_enabled": False, "reduced_motion": "reduce"}
    player = table_site.open_as(table.player, table.player.character)

    player.tap("Roll Willpower")

    expect(player.page.locator("#dice-result .roll-total")).to_be_in_viewport(ratio=1)
    expect(player.control("Roll Willpower")).to_be_in_viewport(ratio=1)


def test_gear_and_notes_are_changed_in_place_while_the_gm_changes_them_too(table_site, table, player):
    gm = table_site.open_as(table.gm, table.player.character, LAPTOP)
    gm.tap("Write notes")
    expect(gm.page.locator("#id_notes")).to_be_focused()
    player.tap("Add gear")
    expect(player.page.locator("#new-gear [name=name]")).to_be_focused()
    player.fill("Name", "Rope")
    player.tap("Add to the list", "Rope: one more", "Write notes")
    player.page.locator("#id_notes").fill("Trust nobody.")
    player.tap("Save the notes")
    expect(player.page.locator("#id_notes")).to_be_hidden()
    expect(gm.page.locator("#id_notes")).to_have_value("Trust nobody.")
    expect(gm.page.locator("#gear output")).to_have_text("2")

    player.tap("Edit the notes")
    player.page.locator("#id_notes").fill("Trust Oru.")
    gm.page.locator("#id_notes").fill("Trust Tam.\nBuy rope.")
    gm.tap("Save the notes", "Rope: one more")
    expect(player.page.locator("#gear output")).to_have_text("3")
    player.tap("Save the notes")

    player.sees("They wrote: “Trust Tam.”")
    expect(player.page.locator("#id_notes")).to_have_value("Trust Oru.\nBuy rope.")
    player.check()


def test_a_refused_formula_outlasts_someone_elses_change(table_site, table):
    gm = table_site.open_as(table.gm, table.url("screen"), LAPTOP)
    gm.fill("Formula", "2d6 +")
    gm.page.get_by_label("Roll in secret").check()
    gm.tap("Roll")

    table.player.page("character").press("Fate Points: add", amount="4")

    expect(gm.page.locator(".marks td")).to_have_text("4")
    expect(gm.page.get_by_label("Formula")).to_have_value("2d6 +")
    gm.sees("I can't read")


def test_a_secret_formula_that_is_corrected_and_entered_stays_secret(table_site, table):
    gm = table_site.open_as(table.gm, table.url("screen"))
    formula, secret = gm.page.get_by_label("Formula"), gm.page.get_by_label("Roll in secret")
    secret.check()
    formula.fill("1d1 +")
    formula.press("Enter")
    gm.sees("I can't read")

    formula.fill("1d1 + 40")
    gm.pause()
    formula.press("Enter")
    gm.sees("41")
    table.player.page("character").press("Fate Points: add", amount="4")

    expect(gm.page.locator(".marks td")).to_have_text("4")
    expect(secret).to_be_checked()
    assert "1d1" not in table.player.page("rolls")
    gm.check()


def test_a_folded_tray_says_whether_the_next_roll_is_secret(table_site, table):
    gm = table_site.open_as(table.gm, table.player.character)
    options, tag = gm.control("Dice"), "summary => getComputedStyle(summary, '::after').content"
    gm.tap("Dice")
    gm.tick("Roll in secret")
    gm.tap("Dice", "Roll Agility")
    gm.page.reload()
    assert options.evaluate(tag) == '"secret"'

    gm.tap("Dice")
    gm.page.get_by_label("Roll in secret").uncheck()
    assert options.evaluate(tag) != '"secret"'


def test_notes_that_were_saved_do_not_come_back_as_unsent(table, player):
    player.tap("Write notes")
    player.page.locator("#id_notes").fill("Trust nobody.")
    player.tap("Save the notes", "History")
    table.gm.open(table.player.character).follow("Edit the notes").press("Save the notes", notes="Trust Tam.")

    player.tap("Sheet", "Edit the notes")

    expect(player.page.locator("#id_notes")).to_have_value("Trust Tam.")


def test_a_phone_shows_five_characters_at_a_glance_and_changes_a_mark(table_site, table):
    for name in ("Oru", "Sister Ilse", "Tam Sorrel", "The Stowaway"):
        table.gm.bring(name, for_guest=True)
    gm, party = (table_site.open_as(table.gm, table.url(page)) for page in ("screen", "campaign"))
    for cell in gm.page.locator(".screen-grid :is(thead th, .marks td)").all():
        expect(cell).to_be_visible()
        expect(cell).to_be_in_viewport(ratio=1)
    gm.check()

    gm.tap("Fate Points", "Vesna's Fate Points: add")

    cell = gm.page.locator(".marks [data-name=Vesna]")
    expect(cell.locator(".brief")).to_have_text("1")
    gm.check()
    gm.fill("Vesna's Fate Points: how much", "3")
    gm.page.reload()
    expect(gm.page.get_by_label("Vesna's Fate Points: how much")).to_have_value("3")
    gm.tap("Vesna's Fate Points: add")
    expect(cell.locator(".brief")).to_have_text("4")
    gm.tap("Fate Points")
    expect(cell).to_have_text("4", use_inner_text=True)
    gm.check()
    party.sees("Fate Points 4")


def test_the_widest_screen_keeps_its_headings_in_view(table_site, table):
    for number in range(LARGE_PARTY - 1):
        skills = {f"Skill {number}{letter}": {"attribute": "Agility", "ranks": 1} for letter in "abcde"}
        table.gm.bring(f"Hero {number}", for_guest=True, skills=skills)
    gm = table_site.open_as(table.gm, table.url("screen"), LAPTOP)

    gm.page.locator(".screen-grid").evaluate("grid => { grid.scrollIntoView(); grid.scrollTo(1e5, 1e5); }")
    assert gm.page.locator(".screen-grid").evaluate("grid => grid.scrollLeft > 0 && grid.scrollTop > 0")

    expect(gm.page.get_by_role("columnheader", name="Vesna")).to_be_in_viewport(ratio=0.9)
    expect(gm.page.get_by_role("rowheader", name="Skill 9e Hero 9 3D")).to_be_in_viewport(ratio=0.9)
    assert gm.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
