"""The picker in each form that asks for a name, without JavaScript."""

from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.library.operations import change_write_in_policies
from tests.library.scenes import choosable, picker_rows, readable, talent_form, with_pips
from tests.site.table import Table
from tests.steps import gain_talent


def test_what_can_be_taken_comes_first_and_the_rest_says_what_is_missing(stocked):
    page = talent_form(stocked).press("Show Talent").press("Choose a talent")
    rows = picker_rows(page)

    assert list(rows) == ["Dragon Friend", "Patron", "Steady Aim", "Danger Sense", "Giant's Blood"]
    assert choosable(page) == list(rows)[:3]
    assert (
        "never surprised, even asleep. Needs Perception 3D; you have 2D. Price: 1 Character Point."
        in rows["Danger Sense"]
    )
    assert "needs approval" in rows["Patron"]
    assert "3 points 2 Character Points" in rows["Patron"]
    assert "needs approval" not in rows["Steady Aim"]
    assert "current" in page.soup.find(id="page-talent")["class"]


def test_what_costs_too_much_comes_later_too(stocked):
    stocked.stock_library("talent|Ace|5")
    stocked.player.submit({"step": "spend_points", "points": 5})

    rows = picker_rows(talent_form(stocked).press("Choose a talent"))

    assert list(rows)[3] == "Ace"
    assert "costs 4 Character Points, and you have 1" in rows["Ace"]


def test_a_choice_fills_in_the_form_and_can_be_cleared(stocked):
    page = talent_form(stocked).press("Choose a talent").press("Choose Patron at 3")
    page = page.press("Choose a drawback").press("Choose Shaky Hands at 2")

    assert page.press("Clear Shaky Hands").value("gain_talent.drawback.points") == ""
    assert "Gain the 3-point talent Patron, with the 2-point drawback Shaky Hands" in page.press(
        "Add this talent"
    )


def test_a_row_with_one_value_does_not_ask_for_its_points(stocked):
    stocked.stock_library("talent|Ace|2")
    page = talent_form(stocked).press("Choose a talent").press("Choose Ace")
    assert page.soup.find(attrs={"name": "gain_talent.points"})["type"] == "hidden"
    assert page.press("Clear Ace").soup.find(id="field-gain_talent-points")

    assert "Gain the 2-point talent Ace" in page.press("Add this talent")


def test_a_long_library_is_searched_and_paged_with_the_queries_of_a_short_one(stocked):
    def queries_to_open():
        form = talent_form(stocked)
        with CaptureQueriesContext(connection) as queries:
            page = form.press("Choose a talent")
        return len(queries), page

    few, page = queries_to_open()
    page.press("Start over")
    stocked.stock_library(*(f"talent|Knack {number:04}|||||Trick no{number}x." for number in range(2000)))
    many, page = queries_to_open()

    assert many == few
    assert "1 to 8 of 2005" in page
    assert "9 to 16 of 2005" in page.press("More talents")
    assert list(picker_rows(page.press("Find", search="no1234x"))) == ["Knack 1234"]
    # Enter presses the form's first button.
    assert list(picker_rows(page.press("Continue", search="dragon"))) == ["Dragon Friend"]


def test_where_write_ins_are_not_allowed_a_player_is_offered_none(stocked):
    change_write_in_policies(campaign=stocked.campaign, gm=stocked.gm.user, policies={"talent": "no"})

    assert not talent_form(stocked).soup.find(id="field-gain_talent-name-other")


def test_taking_a_write_in_back_keeps_its_line(stocked):
    page = talent_form(stocked).press(
        "Add this talent", {"gain_talent.name": "Luck", "gain_talent.name.does": "Reroll."}
    )

    assert page.press("Take back: Gain").value("gain_talent.name.does") == "Reroll."


def test_a_library_skill_brings_its_attribute(stocked):
    page = talent_form(stocked)
    button = page.soup.find(id="field-raise_skill-name-picker")
    button.string = "Browse"

    page = page.press("Browse").press("Choose Science").press("Add this skill")

    assert "Raise Science by a rank" in page
    assert "needs approval" not in page.soup.find(id="review").text


def test_a_counter_offer_is_not_bound_but_says_what_is_missing(stocked):
    proposal = stocked.player.propose(*with_pips(gain_talent("Luck")))
    page = stocked.gm.open(proposal).follow("Counter-offer").press("Take back: Gain").press("Choose a talent")

    assert "Needs Perception 3D" in picker_rows(page)["Danger Sense"]
    page.press("Choose Danger Sense").press("Add this talent").press("Send the counter-offer")
    offer = stocked.player.open(proposal)
    assert "You are never surprised" in offer
    offer.press("Accept the offer")
    assert list(stocked.player.sheet.talents) == ["Danger Sense"]


def test_a_gift_can_be_a_secret_row(stocked):
    page = stocked.gm.open(stocked.url("award", "grant_trait")).press(
        "Choose a talent or drawback", story="The tide."
    )

    page.press("Choose Marked by the Deep").press("Give a trait")

    assert stocked.player.sheet.drawbacks["Marked by the Deep"].points == 2
    assert stocked.player.character.entries.latest("number").story == "The tide."


def test_a_new_character_chooses_rows_and_describes_a_write_in(stocked):
    page = stocked.other.open(stocked.url("paper_character")).press("Choose a talent", name="Oru")
    page = (
        page.press("Choose Giant's Blood").press("Choose a skill").press("Choose Science").press("Add power")
    )

    page.press(
        "Send to the GM", {"sheet.powers.0.value": "Glow", "sheet.powers.0.value.does": "Like a lamp."}
    )
    stocked.other.page("edit_start").press("Send to the GM")

    sheet = stocked.other.sheet
    assert (sheet.talents["Giant's Blood"].points, sheet.skills["Science"].attribute) == (3, "Intellect")
    assert readable(stocked.other.page("character"))["Glow"] == "Like a lamp."


def test_a_goal_that_falls_short_of_a_requirement_has_no_route_and_says_what_to_add(stocked):
    page = stocked.player.page("edit_goal").press("Choose a talent").press("Choose Danger Sense")

    assert "No route gets there. Danger Sense needs Perception 3D. Add" in page.press("Show the route")
    assert "Keep this goal" in page.press("Show the route", {"sheet.attributes.Perception": "3D"})


def test_the_fallen_empire_sheet_leads_to_the_picker(db):
    table = Table("fallen-empire").stock_library(
        "trait|Light Sleeper|||open||Hears all.", "detail|haggling||||social"
    )
    table.accept(table.player)

    sheet = table.player.page("character")
    sheet.follow("Add a trait").follow("Choose a trait").press("Choose Light Sleeper").press("Confirm")
    sheet.follow("Add a social detail").follow("Choose a detail").press("Choose haggling").press("Confirm")

    assert readable(table.player.page("character")) == {"Light Sleeper": "Hears all."}
    assert table.player.sheet.details["social"] == ("haggling",)


def test_a_c22_style_and_its_effect_are_both_chosen(db):
    table = Table("c22").stock_library("style|River|||||Water listens.", "effect|Fog||River|||Nobody sees.")
    table.accept(table.player)

    page = table.player.page("level_up").press("Choose a Style")
    assert "1 skill point" in picker_rows(page)["River"]
    page.press("Choose River").press("Choose an Effect").press("Choose Fog").press("Learn this Style").press(
        "Apply now"
    )

    assert readable(table.player.page("character")) == {
        "About River": "Water listens.",
        "Fog": "Nobody sees.",
    }


@pytest.fixture
def heroes(db):
    table = Table("four-color-hack").stock_library("power|Flight|||open||Up.", "skill|Welding||||INT|Sparks.")
    containers = {"Suit": {"limitation": "Heavy", "powers": {"Punch": "d6"}}}
    table.accept(
        table.player,
        xp=9,
        improvement_die="d4",
        may_spend_dice=True,
        may_rearrange=True,
        containers=containers,
    )
    return table


def test_a_heros_power_is_chosen(heroes):
    page = heroes.player.page("level_up").press("New power").press("Choose a power").press("Choose Flight")

    page.press("Add this power").press("Apply now")

    assert readable(heroes.player.page("character")) == {"Flight": "Up."}


def test_a_power_is_chosen_into_a_rearrangement(heroes):
    page = heroes.player.page("level_up").press("Rearrange").press("Choose a power").press("Choose Flight")

    page.press("Use this", {"rearrange.powers.0.value": "d4", "rearrange.powers.1.value": "d4"}).press(
        "Apply now"
    )

    assert heroes.player.sheet.containers["Suit"].powers == {"Punch": "d4", "Flight": "d4"}


def test_a_heros_skill_is_chosen_before_the_roll(heroes):
    page = heroes.player.page("roll", "level_up").press("Choose a skill").press("Choose Welding")

    page.press(
        "Roll the dice", {"level_up.d8": "body", "level_up.twice": "WIS", "level_up.skip": ["STR", "DEX"]}
    )

    assert heroes.player.sheet.skills == {"Welding": "INT"}


def test_an_effect_of_one_style_can_be_chosen_for_another(db):
    table = Table("c22").stock_library("effect|Burn")
    table.accept(table.player, styles={"Fire": {"Burn": {}}, "Lava": {}})

    assert choosable(table.player.page("level_up").press("Choose an Effect")) == ["Burn"]


@pytest.mark.parametrize(
    "value",
    [
        "",
        "0:",
        "9" * 9 + ":x",
        "3:gain_talent.nope",
        "[1]",
        '{"gain_talent.name": 1}',
        '{"gain_talent.name": "\\ud800"}',
        '{"step": "gain_talent", "name": "\\ud800"}',
    ],
)
@pytest.mark.slow
@pytest.mark.postgres
def test_a_value_that_no_button_carries_does_no_harm(stocked, value):
    url = talent_form(stocked).url

    assert stocked.player.post(url, {"browse": value, "choose": value}).status == 200
    assert (
        stocked.player.open(
            url.replace("level-up", "take") + "?" + urlencode({"begun": value, "browse": value})
        ).status
        == 200
    )
