"""Rolling from a sheet, without JavaScript, and what a roll can cost or earn."""

import re

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaigns.campaign.operations import change_gates
from campaigns.characters.operations import set_retired
from campaigns.play.models import Roll
from campaigns.play.rolls import NO_DIE_FOR_THIS_ROLL, add_die
from rules.engine.refusals import Refusal
from tests.steps import spend, step


def tray(page):
    return " ".join(page.soup.find(id="dice-result").get_text(" ").split())


def test_a_tap_rolls_and_the_sheet_comes_back_at_that_stat_with_the_result(table):
    sheet = table.player.page("character")

    page = sheet.press("Roll Ranged Weapons, 6D", modifier="+2", label="The lock")

    roll = Roll.objects.get()
    assert (len(roll.result.dice), roll.result.total) == (6, sum(roll.result.faces) + 2)
    assert tray(page).startswith(f"Ranged Weapons 6D, +2 The lock Total: {roll.result.total}")
    assert len(page.soup.select("#dice-result .die")) == len(roll.result.faces)
    assert page.response.redirect_chain[-1][0].endswith("#" + sheet.find("button", "Roll Ranged")["id"])
    assert (page.value("modifier"), table.player.character.entry_count) == ("", 1)


def test_only_those_who_may_roll_get_buttons_whoever_filled_the_cache(table):
    character = table.player.character

    counts = [
        len(each.open(character).soup.select(".rollable"))
        for each in (table.other, table.player, table.other)
    ]

    assert counts == [0, 9, 0]
    assert not table.player.page("sheet_at_entry", 0).soup.select(".rollable")


@pytest.mark.parametrize(
    ("button", "typed", "cause"),
    [
        ("Roll Agility", {"modifier": "lots"}, "“lots” isn't a modifier"),
        ("Roll Agility", {"modifier": "+200D"}, "more than 100 dice"),
        ("Roll it", {"formula": "2d6 +"}, "Try 2d6"),
        ("Roll it", {"formula": ""}, "Tap a stat on the sheet"),
    ],
)
def test_a_refused_roll_says_why_and_keeps_what_was_typed(table, button, typed, cause):
    page = table.player.page("character").press(button, typed, label="The lock")

    assert cause in page
    assert page.soup.select_one("#dice-options[open]")
    assert {name: page.value(name) for name in (*typed, "label")} == typed | {"label": "The lock"}
    assert not Roll.objects.exists()


def test_a_refused_roll_can_be_made_from_where_it_was_refused(table):
    table.player.page("character").press("Roll Agility", modifier="x").press("Roll Agility", modifier="1")

    assert Roll.objects.get().result.rating == "3D, +1"


def test_a_retired_character_rolls_nothing(table):
    sheet = table.player.page("character")
    set_retired(character=table.player.character, actor=table.player.user, retired=True)

    assert "Vesna is retired" in sheet.press("Roll Agility")
    assert not table.player.page("character").soup.select(".rollable, #roll")


@pytest.mark.postgres
def test_a_character_point_buys_a_die_and_the_history_says_so(table):
    first = table.player.roll("Agility", 2, 2, 2)
    page = table.player.open(f"{table.player.character.get_absolute_url()}?roll={first.pk}")

    page = page.press("Spend a Character Point (6 left)")

    second = Roll.objects.latest("pk")
    assert second.result.dice[:3] == Roll.objects.get(pk=first.pk).result.dice
    assert "(5 left)" in tray(page)
    assert table.player.character.entries.latest("number").steps == [spend(1)]
    history = table.player.page("history")
    assert f"On a roll of Agility, which went from 6 to {second.result.total}." in history
    assert "See the dice" not in history
    assert table.player.page("rolled", 1).status == 404


def test_a_point_that_was_spent_on_a_roll_cannot_be_taken_back(table):
    table.player.page("character").press("Roll Agility").press("Spend a Character Point")

    assert "Take it back" not in table.player.page("character")
    assert "no approval and no dice" in table.player.page("undo", 1)


def test_a_die_is_bought_only_for_the_latest_roll(table):
    stale = table.player.page("character").press("Roll Agility")
    table.player.roll("Strength")

    assert NO_DIE_FOR_THIS_ROLL in stale.press("Spend a Character Point")
    assert table.player.sheet.character_points == 6


def test_a_die_that_cannot_be_paid_for_is_not_rolled(table):
    page = table.player.page("character").press("Roll Agility")
    table.player.submit(spend(6))

    assert "you have 0" in page.press("Spend a Character Point")
    assert Roll.objects.count() == 1
    assert "No more dice to buy" in table.player.page("character").press("Roll Agility")


def test_a_gate_on_spending_is_not_skipped_by_a_roll(table):
    change_gates(campaign=table.campaign, gm=table.gm.user, gates={"spend_points": "always"})

    assert "Spend a Character Point" not in table.player.page("character").press("Roll Agility")
    with pytest.raises(Refusal, match="needs the GM's approval"):
        add_die(character=table.player.character, actor=table.player.user, roll_id=Roll.objects.get().pk)


def test_a_point_on_a_secret_roll_tells_the_history_nothing_of_it(table):
    character = table.player.character
    roll = table.gm.roll("Agility", character=character, is_secret=True)

    with pytest.raises(Refusal):
        add_die(character=character, actor=table.player.user, roll_id=roll.pk)
    assert add_die(character=character, actor=table.gm.user, roll_id=roll.pk).is_secret
    assert character.entries.latest("number").story == ""


def test_only_a_gm_rolls_in_secret(table):
    with pytest.raises(PermissionDenied):
        table.player.roll("Agility", is_secret=True)


def test_after_a_secret_roll_the_next_is_secret_too(table):
    page = table.gm.open(table.player.character).press("Roll Agility", is_secret="on").press("Roll Strength,")

    assert list(Roll.objects.values_list("is_secret", flat=True)) == [True, True]
    assert "Secret" in tray(page)


@pytest.mark.parametrize("name", ["rolls", "screen"])
def test_a_refused_secret_formula_is_still_secret_once_corrected(table, name):
    refused = table.gm.open(table.url(name)).press("Roll", formula="2d6 +", is_secret="on")

    refused.press("Roll", formula="2d6 + 1").press("Roll", formula="d20")
    table.gm.open(table.url(name)).press("Roll", formula="d4", is_secret=[]).press("Roll", formula="d8")

    secrecy = dict(Roll.objects.values_list("subject", "is_secret"))
    assert secrecy == {"2d6 + 1": True, "d20": True, "d4": False, "d8": False}


def test_a_stat_stays_secret_through_a_refusal_an_offer_and_a_reload(empire):
    character = empire.player.character
    refused = empire.gm.open(character).press("Roll Mental", modifier="lots", is_secret="on")
    refused.press("Roll Mental", modifier="1").press("Just roll")

    empire.gm.open(character).press("Roll it", formula="d6")

    assert list(Roll.objects.values_list("is_secret", flat=True)) == [True, True]


def test_the_next_point_is_offered_before_the_roll_and_the_larger_pool_is_rolled(empire):
    offer = empire.player.page("character").press("Roll Mental", modifier="1", label="The seal")
    assert "Raise Mental by one first?" in offer
    assert not Roll.objects.exists()

    offer.press("Buy it and roll")

    roll = Roll.objects.get()
    assert (len(roll.result.dice), roll.label, empire.player.sheet.abilities["mental"]) == (3, "The seal", 2)
    assert "Take it back" not in empire.player.page("character")


def test_a_roll_keeps_the_sheet_that_it_was_made_with(empire):
    empire.player.page("character").press("Roll Mental").press("Just roll 1 die")
    empire.player.submit(step("raise_ability", ability="mental"))

    page = empire.other.open(Roll.objects.get())

    assert "Mental 1 die" in page
    assert "Mental 1" in page.follow("The sheet that it was made with")


def test_nothing_is_offered_to_someone_who_cannot_pay(empire):
    empire.gm.award(empire.player.character, step("correct", sheet={"points": 0}))

    page = empire.player.page("character").press("Roll Mental")

    assert tray(page).startswith(f"{Roll.objects.get().result.outcome} Mental 1 die")


def test_an_offer_is_not_taken_at_a_price_that_was_not_seen(empire):
    offer = empire.player.page("character").press("Roll Mental")
    empire.player.submit(step("raise_ability", ability="mental"))

    assert "changed while this was open" in offer.press("Buy it and roll")
    assert (empire.player.sheet.abilities["mental"], Roll.objects.count()) == (2, 0)


def test_the_trays_own_answer_counts_the_point_that_was_just_spent(table):
    roll, left = table.player.roll("Agility"), []
    for _ in range(2):
        url = reverse("dice", args=[roll.character_id])
        answer = table.player.client.post(url, {"add_die": roll.pk}, headers={"HX-Request": "true"})
        roll = Roll.objects.latest("pk")
        left += re.findall(r"\((\d) left\)", answer.text)

    assert (left, roll.entry_number) == (["5", "4"], 2)
