from fractions import Fraction

import pytest

from campaigns.common.templatetags.widgets import percent
from campaigns.goals.operations import set_goal
from tests.site.pages import text_of
from tests.site.table import Table
from tests.steps import step

FIVE_RANKS = {"sheet.skills.0.value.ranks": "5"}


def route(table, typed):
    return table.player.page("edit_goal").press("Show the route", typed)


def keep_goal(table, typed):
    return route(table, typed).press("Keep this goal")


def test_a_route_is_shown_in_legs_and_changes_nothing(table):
    page = route(table, FIVE_RANKS)

    assert "Ranged Weapons 3 ranks → 5 ranks The cheapest route: 2 advancements" in page
    now, later = (leg.get_text(" ") for leg in page.soup.select(".milestones > li"))
    assert "Add a pip to Agility (×3)" in now
    assert "Grant an advancement" in later
    assert "free choice" in page
    assert table.player.character.entry_count == 1
    assert "Set a goal" in table.player.page("character")


def test_one_tap_fills_the_form_and_leaves_the_free_choice_to_the_player(table):
    keep_goal(table, FIVE_RANKS)

    form = table.player.page("character").press("Take the next steps")
    while "Left to pick" in form:
        form = form.press(text_of(form.soup.select_one(".chip")))
    sheet = form.press("Apply now")

    assert table.player.sheet.rank == "Novice +2"
    assert "The cheapest route: 1 advancement" in sheet.follow("See the route")
    assert 0 < int(sheet.soup.progress["value"]) < int(sheet.soup.progress["max"])


def test_a_goal_is_worked_out_again_when_the_house_rules_change(table):
    keep_goal(table, FIVE_RANKS)

    table.gm.change_house_rules(attribute_pips=1)

    assert "The cheapest route: 6 advancements" in table.player.page("goal")


def test_a_step_that_needs_the_gm_says_so_and_a_waiting_proposal_counts(table):
    form = table.player.page("edit_goal").press("Add talent")
    page = form.press(
        "Show the route", {"sheet.talents.0.key": "Patron", "sheet.talents.0.value.points": "2"}
    )
    assert "Gain the 2-point talent Patron needs approval" in page
    page.press("Keep this goal")

    pips = [step("add_pip", attribute="Stamina")] * 3
    proposal = table.player.propose(step("advance"), *pips, step("gain_talent", name="Patron", points=2))
    assert "Take the next steps" not in table.player.page("goal")
    table.gm.approve(proposal)

    assert "Reached" in table.player.page("character")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"sheet.skills.0.value.ranks": "11"}, "No route gets there."),
        ({"sheet.attributes.Agility": "2D"}, "lowers or removes something in attributes"),
        ({"sheet.attributes.Agility": "many"}, "Agility must be a die code"),
        ({}, "Raise or add something"),
    ],
)
def test_an_unreachable_goal_says_why_and_keeps_what_was_typed(table, typed, message):
    page = route(table, typed)

    assert message in page
    assert "Keep this goal" not in page
    assert {name: page.value(name) for name in typed} == typed


def test_the_gm_sees_the_partys_goals_and_other_players_do_not(table):
    keep_goal(table, FIVE_RANKS)

    assert "Vesna Agility skill Ranged Weapons 3 ranks → 5 ranks" in table.gm.open(table.campaign)
    for page in (table.campaign, table.player.character):
        assert "5 ranks" not in table.other.open(page)


def test_a_goal_can_be_changed_and_dropped(table):
    page = keep_goal(table, FIVE_RANKS)

    assert page.follow("Change the goal").value("sheet.skills.0.value.ranks") == "5 ranks"
    assert "Set a goal" in page.press("Drop it")


def test_a_goal_that_a_correction_made_unreachable_breaks_no_page(table):
    character = table.player.character
    table.gm.award(character, step("correct", sheet={"skills": {"Juggling": {"attribute": "Agility"}}}))
    keep_goal(table, {"sheet.skills.0.value.ranks": "2"})

    table.gm.award(character, step("correct", sheet={"skills": {}}))

    for page in (
        table.player.page("character"),
        table.player.page("edit_goal"),
        table.gm.open(table.campaign),
    ):
        assert page.status == 200


def test_four_color_shows_odds_for_a_score_and_leads_to_the_roll(db):
    table = Table("four-color-hack")
    table.accept(table.player, xp=5, abilities={"STR": 13})

    page = keep_goal(table, {"sheet.abilities.STR": "14", "sheet.level": "3"})

    # Two d20s, of which one must beat 13: 1 - (13/20)² by level 2, and 1 - (13/20)⁴ by level 3.
    assert "57.8%" in page
    assert "82.1%" in page
    assert page.press("Take the next steps").value("level_up.twice") == "STR"


def test_fallen_empires_route_is_followed_to_its_end(db):
    table = Table("fallen-empire")
    character = table.accept(table.player)
    assert "10 points" in keep_goal(table, {"sheet.abilities.magical": "3"})

    table.player.page("goal").press("Take the next steps").press("Apply now")

    assert table.player.sheet.abilities["magical"] == 3
    assert "Reached" in table.player.open(character)


def test_a_route_that_is_not_proved_cheapest_is_only_a_route(lantern):
    lantern.accept(lantern.player)

    assert "A route: some oil" in route(lantern, {"sheet.virtues.Courage": "4"})


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(1, 3), "33.3%"),
        (Fraction(1, 10**5), "under 0.1%"),
        (1 - Fraction(1, 10**5), "over 99.9%"),
    ],
)
def test_odds_are_never_rounded_to_certainty(chance, shown):
    assert percent(chance) == shown


def test_a_goal_that_no_longer_fits_says_so_and_can_be_set_anew(table):
    vesna, goal = table.player.character, {"skills": {"Telepathy": {"attribute": "Psionics", "ranks": 1}}}
    table.gm.award(vesna, step("correct", sheet={"attributes": {"Psionics": "1D"}}))
    set_goal(character=vesna, actor=table.player.user, goal_json=goal, length=1)
    table.gm.award(vesna, step("correct", sheet={"attributes": {"Agility": "3D"}}))

    assert "This goal no longer fits the sheet" in table.player.page("character")
    assert "The party's goals" not in table.gm.open(table.campaign)
    assert "The cheapest route" in keep_goal(table, FIVE_RANKS)


def test_next_steps_that_can_no_longer_be_bought_leave_the_draft_alone(table):
    page = keep_goal(table, FIVE_RANKS)
    table.gm.award(table.player.character, step("correct", sheet={"advancements": 0}))

    assert "Nothing on the way to this goal can be bought now" in page.press("Take the next steps")
    assert "Nothing yet" in table.player.page("level_up")


def test_the_tap_for_a_score_and_a_skill_rolls_that_score_twice_as_the_odds_say(db):
    table = Table("four-color-hack")
    table.accept(table.player, xp=5, abilities={"DEX": 14})
    form = table.player.page("edit_goal").press("Add skill")
    typed = {"sheet.abilities.DEX": "15", "sheet.skills.0.key": "Welding", "sheet.skills.0.value": "INT"}
    page = form.press("Show the route", typed).press("Keep this goal")
    assert "By level 2 51%" in page
    assert "The cheapest route: no more Issues or game sessions" in page

    page.press("Take the next steps").press("Roll", {"level_up.d8": "body"})

    [level_up] = table.player.character.entries.latest("number").steps
    assert (len(level_up["rolls"]["DEX"]), level_up["skill"]["name"]) == (2, "Welding")


def test_the_tap_goes_on_making_the_choices_that_the_odds_assume_until_the_score_is_reached(db):
    table = Table("four-color-hack")
    table.accept(table.player, xp=15, abilities={"DEX": 12})
    form = table.player.page("edit_goal").press("Add skill")
    typed = {"sheet.abilities.DEX": "15", "sheet.skills.0.key": "Welding", "sheet.skills.0.value": "INT"}
    choosing = form.press("Show the route", typed).press("Keep this goal").press("Take the next steps")
    assert "Which ability rolls twice? DEX" in choosing
    choosing.press("Roll", {"level_up.d8": "body"})

    sheet = table.player.page("character")
    assert "1 of 2 steps" in sheet
    sheet.press("Take the next steps").press("Roll", {"level_up.d8": "body"})

    [level_up] = table.player.character.entries.latest("number").steps
    assert (table.player.sheet.level, len(level_up["rolls"]["DEX"])) == (3, 2)
    assert "Take the next steps" not in table.player.page("character")


def test_a_tap_says_that_what_needs_approval_follows_in_another(db):
    table = Table("fallen-empire")
    table.accept(table.player)
    typed = {"sheet.allies.0.key": "Marra", "sheet.abilities.magical": "2"}
    form = table.player.page("edit_goal").press("Add ally")
    page = form.press("Show the route", typed).press("Keep this goal")
    assert "new with an enemy yet unknown" in page

    review = page.press("Take the next steps")
    assert "The steps that need approval are sent separately" in review
    review.press("Apply now")

    assert "sent separately" not in table.player.page("goal").press("Take the next steps")


def test_a_roll_that_would_need_approval_is_not_offered(db):
    table = Table("four-color-hack").stock_library("skill|Welding|||ask")
    table.accept(table.player, xp=5)
    goal = {"skills": {"Welding": "INT"}}
    set_goal(character=table.player.character, actor=table.player.user, goal_json=goal, length=1)

    page = table.player.page("character")

    assert "a roll can't wait" in page
    assert "Take the next steps" not in page


def test_a_step_that_needs_what_is_still_waiting_is_offered_once_that_is_approved(db):
    table = Table("fallen-empire").stock_library("trait|Oath|||ask", "path|Storm||Oath|open")
    character = table.accept(table.player)
    goal = {"paths": ["Storm"], "traits": ["Oath"]}
    set_goal(character=character, actor=table.player.user, goal_json=goal, length=2)
    proposal = table.player.propose(step("add_trait", name="Oath"))

    page = table.player.page("goal")
    assert "once the waiting proposals are answered" in page
    assert "Take the next steps" not in page
    table.gm.approve(proposal)
    table.player.page("goal").press("Take the next steps").press("Apply now")

    assert table.player.sheet.paths == ("Storm",)


def test_an_ally_in_a_goal_needs_no_enemy(db):
    table = Table("fallen-empire")
    table.accept(table.player)

    page = (
        table.player.page("edit_goal")
        .press("Add ally")
        .press("Show the route", {"sheet.allies.0.key": "Marra"})
    )

    assert "The cheapest route: no points" in page
    assert "Gain Marra as an ally, and an enemy yet unknown" in page
