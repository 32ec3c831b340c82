"""A goal keeps its meaning while the sheet changes, and its one tap does what the route says."""

from random import Random

import pytest

from campaigns.goals.plans import plan_for
from rules.engine.draft import Draft
from rules.games.c22.cards import ACE, CARDS
from rules.games.c22.planner import PLANNER
from rules.games.c22.sheet import STARTING_DECK
from tests.site.pages import text_of
from tests.site.table import Table
from tests.site.test_goals import keep_goal
from tests.steps import gain_talent, pips, step


@pytest.fixture
def c22(db):
    table = Table("c22")
    table.accept(table.player, card_upgrades=20, deck=[*STARTING_DECK, "9S"])
    return table


def want_cards(table, *wanted, instead_of=()):
    deck = [code for code in table.player.sheet.deck if code not in instead_of]
    return keep_goal(table, {"sheet.deck": [*deck, *wanted]})


def upgrade(table, add, remove=None):
    return table.player.submit(step("upgrade_card", add=add, remove=remove))


def next_steps(table):
    form = table.player.page("character").press("Take the next steps")
    return [text_of(pick.div) for pick in form.soup.select(".picks li")]


@pytest.mark.parametrize("instead_of", [(), ("9S",), ("8C",)])
@pytest.mark.parametrize("later", [("10S", "9S"), ("JD",), ("3H", "2H")])
@pytest.mark.slow
def test_a_goal_of_one_king_leaves_later_upgrades_standing(c22, instead_of, later):
    want_cards(c22, "KC", instead_of=instead_of)
    upgrade(c22, *later)
    before = c22.player.sheet.deck

    c22.player.page("character").press("Take the next steps").press("Apply now")

    deck = c22.player.sheet.deck
    assert "KC" in deck
    assert not {*instead_of} & {*deck}
    assert later[1:] == () or later[1] not in deck
    assert {*before} - {*deck} <= {*instead_of, later[0]}
    assert "Reached" in c22.player.page("character")


def test_a_card_that_the_goal_never_named_is_not_traded_back(c22):
    want_cards(c22, "KC")
    upgrade(c22, "10S", "9S")

    assert next_steps(c22) == [
        "Add the Jack of clubs",
        "Replace the Jack of clubs with the Queen of clubs",
        "Replace the Queen of clubs with the King of clubs",
    ]


@pytest.mark.parametrize(
    ("wanted", "instead_of", "upgrades", "steps"),
    [
        ("KC", (), [("3H", "2H"), ("JD",), ("QD", "JD"), ("KD", "QD")], 3),
        ("QC", (), [("JD",), ("QD", "JD")], 2),
        ("JC", (), [("JD",)], 1),
        ("9C", ("8C",), [("9H", "8C"), ("10H", "9H")], 2),
    ],
)
def test_a_new_jack_is_taken_before_a_card_is_traded_down(c22, wanted, instead_of, upgrades, steps):
    want_cards(c22, wanted, instead_of=instead_of)
    for each in upgrades:
        upgrade(c22, *each)
    before = c22.player.sheet.deck

    assert len(next_steps(c22)) == steps
    c22.player.page("level_up").press("Apply now")
    assert {*c22.player.sheet.deck} == {*before, wanted}


@pytest.mark.parametrize("seed", range(12))
def test_each_step_of_a_deck_goal_brings_it_one_nearer(c22, seed):
    random, character = Random(seed), c22.player.character
    cards = [code for code, card in CARDS.items() if card.value > ACE]
    held = character.sheet.deck
    unwanted = random.sample([code for code in cards if code in held], seed % 3)
    wanted = random.sample([code for code in cards if code not in held], 2)
    goal = PLANNER.to_lasting_goal(character.sheet, {"deck": [*({*held} - {*unwanted}), *wanted]})

    lengths = []
    while (plan := plan_for(character, goal, Draft(character.ruleset, character.sheet))).unmet_changes:
        lengths.append(plan.length)
        assert lengths == sorted({*lengths}, reverse=True)
        c22.player.submit(plan.now.steps[0].to_json())
        character = c22.player.character

    assert {*wanted} <= {*character.sheet.deck}
    assert not {*unwanted} & {*character.sheet.deck}


def test_a_goal_with_an_ace_says_why_there_is_no_route(c22):
    form = c22.player.page("edit_goal")

    assert "No upgrade adds an Ace" in form.press(
        "Show the route", {"sheet.deck": [*STARTING_DECK, "9S", "AS"]}
    )


def test_a_goal_stays_reached_unless_that_is_undone(c22):
    want_cards(c22, "JC")
    reaching = upgrade(c22, "JC")
    later = upgrade(c22, "QC", "JC")

    assert "Reached" in c22.player.page("character")
    assert "The party's goals" not in c22.gm.open(c22.campaign)
    assert "JC" not in c22.player.page("edit_goal").request_for("Show the route")[1]["sheet.deck"]

    undo = f"/characters/{later.character_id}/history/{reaching.number}/undo/?also={later.number}"
    c22.gm.open(undo).press("Undo", reason="Too soon.")
    assert next_steps(c22) == ["Add the Jack of clubs"]


def test_the_tap_ticks_the_potential_that_is_wanted(db):
    table = Table("c22")
    table.accept(table.player, potential_raises=1)
    keep_goal(table, {"sheet.potentials.Presence": "4"})

    form = table.player.page("character").press("Take the next steps")

    assert [box["value"] for box in form.soup.select(".c22-potentials [checked]")] == ["Presence"]


def test_the_level_that_a_goal_needs_for_a_skill_comes_with_that_skill(db):
    table = Table("four-color-hack")
    table.accept(table.player, xp=5)
    form = table.player.page("edit_goal").press("Add skill")
    route = form.press("Show the route", {"sheet.skills.0.key": "Piloting", "sheet.skills.0.value": "DEX"})
    assert "Level up with the skill Piloting in place of the rolls for" in route

    choosing = route.press("Keep this goal").press("Take the next steps")
    choosing.press("Roll the dice", {"level_up.d8": "body", "level_up.twice": "CON"})

    assert table.player.sheet.skills == {"Piloting": "DEX"}


@pytest.mark.parametrize("begun", ["[", "[]", '{"step": []}', '{"step": "gain_talent", "name": {"a": [1]}}'])
def test_an_address_with_an_unreadable_step_opens_the_plain_form(table, begun):
    assert "Advance to" in table.player.open(
        f"/characters/{table.player.character.pk}/level-up/?begun={begun}"
    )


def test_a_step_that_waits_for_the_gm_is_not_done_yet(table):
    form = table.player.page("edit_goal").press("Add talent")
    typed = {"sheet.talents.0.key": "Patron", "sheet.talents.0.value.points": "1"}
    total = form.press("Show the route", typed).press("Keep this goal").soup.progress["max"]

    proposal = table.player.propose(step("advance"), *pips(), gain_talent("Patron", points=1))

    sheet = table.player.page("character")
    assert sheet.soup.progress["value"] == "0"
    assert f"{total} more wait for the GM" in sheet
    table.gm.approve(proposal)
    assert table.player.page("character").soup.progress["value"] == total
