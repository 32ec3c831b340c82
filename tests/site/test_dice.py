"""Rolled steps, in any game."""

import json
from uuid import uuid4

import pytest

from campaigns.advancement.dice import fair_die
from tests.site.test_races import race
from tests.steps import step

COURAGE = {"descend.virtue": "Courage"}


@pytest.fixture
def table(lantern):
    lantern.accept(lantern.player, "Wick")
    return lantern


def choose(table):
    return table.player.page("level_up").follow("Choose and roll")


def rolled(table):
    return [entry.steps for entry in table.player.character.entries.exclude(dice="")]


def test_a_die_shows_every_face_and_no_other():
    assert {fair_die(6) for _ in range(1000)} == {1, 2, 3, 4, 5, 6}


def test_the_site_rolls_once_however_often_the_form_is_sent(table):
    form, other_tab = choose(table), choose(table)

    first, again = form.press("Roll the dice", COURAGE), form.press("Roll the dice", COURAGE)

    assert first.text == again.text == table.player.open(first.url).text
    assert "Depth 1 was rolled" in other_tab.press("Roll the dice", COURAGE)
    assert len(rolled(table)) == 1
    assert "rolled by the site" in table.other.open(table.player.character).follow("History")


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgres
def test_tabs_that_race_get_one_roll(table):
    race(*[(choose(table), "Roll the dice", COURAGE) for _ in range(4)])

    assert len(rolled(table)) == 1


def test_nothing_is_rolled_until_the_choices_are_legal(table):
    assert "Fill in “Virtue”." in choose(table).press("Roll the dice")
    table.player.propose(step("train", virtue="Cunning"), step("learn_secret", name="the well"))

    assert "A waiting proposal needs" in choose(table).press("Roll the dice", COURAGE)
    assert rolled(table) == []


def test_an_occasion_that_comes_again_gets_the_same_choices_and_dice(table):
    choose(table).press("Roll the dice", COURAGE)
    stale_form = choose(table).request_for("Roll the dice", {"descend.virtue": "Cunning"})
    table.gm.award(table.player.character, step("correct", sheet={"depth": 0}))
    assert "have been rolled before" in choose(table)

    table.player.post(
        stale_form[0].partition("?")[0], stale_form[1] | {"seen": table.player.character.version}
    )

    first, second = rolled(table)
    assert first == second


def test_rolls_that_a_request_supplies_are_refused(table):
    character = table.player.character
    url, data = choose(table).request_for("Roll the dice", COURAGE)
    pick = {
        "pick": json.dumps(step("descend", virtue="Courage", rolls=100)),
        "idempotency_key": uuid4(),
        "seen": character.version,
    }

    assert "the site rolls" in table.player.post(url, data | {"descend.rolls": "100"})
    assert "the site rolls" in table.player.post(url, data | {"real_dice": "", "die-d100": "100"})
    for page in ("take", "level-up"):
        assert "needs dice" in table.player.post(f"/characters/{character.pk}/{page}/", pick)
    assert table.player.sheet.depth == 0


def test_a_campaign_may_allow_real_dice_and_the_history_says_so(table):
    settings = table.gm.open(table.url("settings"))
    assert not settings.soup.find(attrs={"name": "gate-descend"})
    settings.press("Save settings", real_dice="on")

    page = choose(table).press("Record my dice", COURAGE | {"die-d100": "101"})
    assert "less than or equal to 100" in page
    page.press("Record my dice", {"die-d100": "42"})

    assert table.player.sheet.virtues["Courage"] == 43
    assert "real dice, typed in" in table.player.page("history")
