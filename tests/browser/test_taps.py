"""A tap is what was on the screen when it was made, however late it is sent."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.play.gear import add_gear
from campaigns.play.marks import change_mark
from tests.browser.network import BadNetwork
from tests.browser.person import LAPTOP, Person
from tests.site.table import PASSWORD, Table
from tests.site.test_level_up import begin_advancement, three_pips
from tests.steps import step

pytestmark = pytest.mark.slow


@pytest.fixture
def site(lossy_site):
    return lossy_site


@pytest.fixture
def table(site):
    return Table.ron_d6()


@pytest.fixture
def empire(site):
    table = Table("fallen-empire")
    table.accept(table.player, "Maren", points=20, boxes={"stress": 6})
    return table


def go_offline(person):
    person.page.context.set_offline(True)


def come_back(person):
    person.page.context.set_offline(False)
    person.settle()


def learn(player, power):
    player.control("Show Powers").click()
    player.fill("Power", power)
    player.control("Learn this power").click()


def picks_of(person):
    return person.page.locator(".picks li")


def failures_of(person):
    return person.page.locator("#failure")


def test_powers_that_are_learned_offline_all_arrive_and_half_a_word_stays_in_its_box(site, table):
    table.gm.change_house_rules(powers_per_advancement=3)
    player = site.open_as(table.player, begin_advancement(table).url, LAPTOP)
    player.tap("Attributes")
    go_offline(player)

    player.control("+1 pip: Agility").click()
    learn(player, "Alpha Ray")
    expect(player.page.get_by_label("Power", exact=True)).to_have_value("")
    learn(player, "Beta Wave")
    player.fill("Power", "Gam")
    expect(player.page.locator("#waiting-picks li")).to_contain_text(["Agility", "Alpha Ray", "Beta Wave"])
    player.check(settled=False)
    come_back(player)

    expect(picks_of(player)).to_contain_text(["Advance", "Agility", "Alpha Ray", "Beta Wave"])
    expect(player.page.get_by_label("Power", exact=True)).to_have_value("Gam")
    expect(failures_of(player)).to_be_hidden()


def test_a_last_pick_and_apply_that_are_both_tapped_offline_apply(site, table):
    page = three_pips(begin_advancement(table)).press("Learn this power", {"learn_power.name": "Alpha Ray"})
    player = site.open_as(table.player, page.url, LAPTOP)
    go_offline(player)

    learn(player, "Beta Wave")
    player.control("Apply now").click(force=True)
    come_back(player)

    player.sees("You advanced to Novice +2")
    assert list(table.player.sheet.powers) == ["Alpha Ray", "Beta Wave"]


def test_a_pick_that_is_refused_is_listed_with_its_text_and_stops_the_apply_behind_it(site, table):
    page = three_pips(begin_advancement(table)).press("Learn this power", {"learn_power.name": "Alpha Ray"})
    player = site.open_as(table.player, page.url, LAPTOP)
    go_offline(player)

    learn(player, "Beta Wave")
    learn(player, "One Too Many")
    player.control("Apply now").click(force=True)
    come_back(player)

    player.sees("These picks changed")
    assert not table.player.sheet.powers
    expect(failures_of(player)).to_contain_text("“Learn this power” didn't go through.")
    player.check()
    player.page.reload()
    expect(failures_of(player).locator("blockquote")).to_have_text(["One Too Many"])
    player.tap("Dismiss", "Apply now")
    assert list(table.player.sheet.powers) == ["Alpha Ray", "Beta Wave"]


def test_apply_behind_a_waiting_pick_is_refused_if_another_device_changed_the_picks(site, table):
    page = three_pips(begin_advancement(table)).press("Learn this power", {"learn_power.name": "Alpha Ray"})
    player = site.open_as(table.player, page.url, LAPTOP)
    go_offline(player)
    learn(player, "Beta Wave")
    player.control("Apply now").click(force=True)
    page.press("Take back: Add a pip").press("+1 pip: Strength")

    come_back(player)

    player.sees("These picks changed")
    assert not table.player.sheet.powers


def test_purchases_that_are_made_offline_all_count_unless_one_has_become_dearer(site, empire):
    player = site.open_as(empire.player, empire.player.character)
    player.tap("Add a box: Mana", "Add a box: Equipment")
    go_offline(player)

    for line in ("A new pack.", "And a mule."):
        player.fill("How it shows (optional)", line)
        player.control("Buy for 1 point").click()
    player.control("Add a box: Equipment").click()
    player.control("Add a box: Mana").click()
    player.control("Buy for 1 point").click()
    come_back(player)

    player.sees("Points 18", "Equipment 4 boxes")
    assert [entry.story for entry in empire.player.character.entries.order_by("number")] == [
        "",
        "A new pack.",
        "",
    ]
    expect(failures_of(player).locator("blockquote")).to_have_text(["And a mule."])


def test_two_points_that_are_spent_offline_are_both_spent(site, table):
    table.gm.award(table.player.character, step("award_points", points=1))
    before = table.player.sheet.character_points
    player = site.open_as(table.player, table.player.character)
    go_offline(player)

    player.control("Spend 1").click()
    player.pause()
    player.control("Spend 1").dblclick()
    come_back(player)

    player.sees(f"Character Points {before - 2}")
    assert table.player.sheet.character_points == before - 2


def test_a_double_tap_takes_a_typed_amount_once(site, empire):
    change_mark(character=empire.player.character, actor=empire.gm.user, key="coins", by=20)
    player = site.open_as(empire.player, empire.player.character)
    network = BadNetwork(player)
    network.hold()

    player.fill("Coins: how much", "7")
    player.control("Coins: subtract").dblclick()
    network.release()

    player.settle()
    assert empire.player.character.marks["coins"] == 13


def test_late_taps_on_boxes_add_to_what_the_gm_marked_meanwhile(site, empire):
    player = site.open_as(empire.player, empire.player.character)
    go_offline(player)
    for box in (1, 3, 3):
        player.control(f"Stress, box {box}").click()
    change_mark(character=empire.player.character, actor=empire.gm.user, key="stress", by=3)

    come_back(player)

    assert empire.player.character.marks["stress"] == 5


def test_gear_that_is_added_offline_leaves_no_count_behind_for_the_next(site, table):
    add_gear(character=table.player.character, actor=table.player.user, name="Rope")
    player = site.open_as(table.player, table.player.character)
    player.tap("Add gear")
    go_offline(player)

    player.fill("Count", "5")
    for name in ("Torches", "Map"):
        player.fill("Name", name)
        player.control("Add to the list").click()
    player.control("Rope: one more").click()
    expect(player.page.locator(".gear output")).to_have_text("2")
    expect(player.page.locator("#offline")).to_contain_text("3 taps will be sent")
    come_back(player)

    assert dict(table.player.character.gear.values_list("name", "count")) == {
        "Rope": 2,
        "Torches": 5,
        "Map": 1,
    }


def test_the_last_of_several_picks_is_named_if_it_is_refused(site, table):
    player = site.open_as(table.player, begin_advancement(table).url)
    player.tap("Attributes")
    go_offline(player)

    for name in ("Agility", "Intellect", "Presence", "Strength"):
        player.control(f"+1 pip: {name}").click()
    come_back(player)

    expect(failures_of(player)).to_contain_text("Vesna: “+1 pip: Strength” didn't go through.")


def test_notes_that_are_saved_twice_offline_do_not_clash_with_themselves(site, table):
    player = site.open_as(table.player, table.player.character)
    player.tap("Write notes")
    go_offline(player)

    for text in ("Oru lies.", "Oru lies, often."):
        player.fill("Notes", text)
        player.control("Save the notes").click()
    come_back(player)

    assert table.player.character.notes == "Oru lies, often."
    expect(player.page.locator(".error:visible")).to_have_count(0)


def test_rows_that_are_added_and_removed_offline_end_as_they_were_tapped(site, table):
    player = site.open_as(table.other, table.url("paper_character"))
    player.tap("Add skill")
    rows = player.page.locator(".row").get_by_label("Skill", exact=True)
    rows.nth(0).fill("Dodge")
    rows.nth(1).fill("Stealth")
    player.tap("Add skill")
    go_offline(player)

    player.control("Remove Dodge").click()
    player.control("Add skill").click(click_count=2)
    come_back(player)

    assert [row.input_value() for row in rows.all() if row.input_value()] == ["Stealth"]


def test_a_tap_after_the_sign_in_has_expired_is_sent_after_signing_in(site, table):
    player = site.open_as(table.player, table.player.character)
    player.tap("Add gear")
    player.fill("Name", "Rope")
    Session.objects.all().delete()

    player.control("Add to the list").click()
    player.sees("You were signed out.")
    player.fill("Username", "pat")
    player.fill("Password", PASSWORD)
    player.tap("Sign in")

    expect(player.page.locator(".gear-name")).to_have_text(["Rope"])
    assert player.page.url.endswith(table.player.character.get_absolute_url())


def test_taps_outlast_their_tab_and_those_of_a_day_ago_are_listed_instead(site, table):
    sheet = table.player.character.get_absolute_url()
    context = site.open_as(table.player, "/").page.context
    for name, days_later in (("Rope", 0), ("Lamp", 1)):
        player = Person(context.new_page())
        player.open(sheet)
        BadNetwork(player).requests_to_cut = 100
        player.tap("Add gear")
        player.fill("Name", name)
        player.control("Add to the list").click()
        with player.page.expect_event("close"):
            player.page.close(run_before_unload=True)

        player = Person(context.new_page())
        player.page.clock.set_system_time(timezone.now() + timedelta(days=days_later))
        player.open("/")
        player.settle()

    assert [item.name for item in table.player.character.gear.all()] == ["Rope"]
    expect(failures_of(player).locator("blockquote")).to_have_text(["Lamp"])


def test_gear_is_removed_only_by_a_second_tap(site, table):
    add_gear(character=table.player.character, actor=table.player.user, name="Rope")
    player = site.open_as(table.player, table.player.character)

    player.page.locator(".gear-name").click()
    player.control("Edit Rope").click()
    player.control("Remove…").click()

    player.check()
    assert table.player.character.gear.exists()
    player.tap("Remove Rope")
    assert not table.player.character.gear.exists()
