"""Fallen Empire's rules, beyond the worked cases: refusals, validation and the data for its pages."""

from random import Random

import pytest

from rules import replay
from rules.engine.draft import Draft
from rules.engine.ruleset import Ruleset
from rules.engine.words import ordinal
from rules.games.fallen_empire import FALLEN_EMPIRE, display, layout
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.purchases import Purchase
from rules.games.fallen_empire.sheet import Sheet
from tests.rules.walks import Walk
from tests.steps import step

HOUSE = HouseRules()
PURCHASES = [
    step("raise_ability", ability="mental"),
    step("add_detail", ability="mental", name="wits"),
    step("learn_path", name="Fire"),
    step("add_trait", name="Brave"),
    step("add_box", track="stress"),
    step("split_harm", severity="severe"),
    step("add_ally", name="Marra", enemy="The Prefect"),
]
AWARDS = [step("award_points", points=1), step("award_adventure", sessions=1, outcome="failure")]


def play(*steps, house=None, **start):
    return replay(
        {"system": "fallen-empire", "house_rules": house or {}, "start": start, "entries": [list(steps)]}
    )


def refusal(*steps, **options):
    return play(*steps, **options)["refused"]["message"]


def names(number):
    return [f"Name {index}" for index in range(number)]


def test_the_default_sheet_is_printed_whole_and_alone_needs_no_accepting():
    assert play()["sheet"] == {
        "points": 10,
        "alive": True,
        "rolling": False,
        "soul": 0,
        "abilities": {"physical": 1, "mental": 1, "social": 1, "magical": 0},
        "details": {"physical": [], "mental": [], "social": []},
        "paths": [],
        "traits": [],
        "boxes": {"stress": 5, "mana_burnout": 2, "equipment": 3},
        "harm": {"lesser": 2, "moderate": 2, "severe": 1},
        "allies": {},
    }
    assert not FALLEN_EMPIRE.rules.needs_accepting(Sheet.from_json(play()["sheet"]), HouseRules())
    assert FALLEN_EMPIRE.rules.needs_accepting(Sheet.from_json({"points": 11}), HouseRules())


def test_a_group_fills_in_what_is_left_out_and_spells_its_fixed_names():
    sheet = play(abilities={" MENTAL": "3"}, details={"Social": [" Court  Gossip"]})["sheet"]

    assert sheet["abilities"] == {"physical": 1, "mental": 3, "social": 1, "magical": 0}
    assert sheet["details"] == {"physical": [], "mental": [], "social": ["Court Gossip"]}


@pytest.mark.parametrize(
    ("start", "complaint"),
    [
        ({"abilities": {"social": 0}}, "abilities.social must be 1 or more"),
        ({"boxes": {"stress": 4}}, "boxes.stress must be 5 or more"),
        ({"harm": {"lesser": 1, "severe": 2}}, "harm.lesser must be 2 or more"),
        ({"details": {"magical": []}}, "details.magical is not one of physical, mental or social"),
        ({"details": {"mental": ["wits", "Wits"]}}, "names Wits a second time"),
        ({"allies": {"Marra": " "}}, "allies.Marra can't be blank"),
        ({"soul": -1}, "soul must be 0 or more"),
        ({"coins": 3}, "coins is not a known key"),
    ],
)
def test_a_sheet_that_is_not_well_formed(start, complaint):
    assert complaint in play(**start)["error"]


@pytest.mark.parametrize(
    ("taken", "options", "message"),
    [
        (0, {"points": 2, "abilities": {"mental": 2}}, "Raising Mental to 3 costs 3 points, and you have 2."),
        (0, {"abilities": {"mental": 7}}, "Mental is at 7, and no ability rises past 5."),
        (1, {"details": {"mental": ["Wits"]}}, "The sheet already has the mental detail Wits."),
        (
            1,
            {"details": {"mental": names(3)}},
            "Mental has 3 details, and the house rules allow 3 for each ability.",
        ),
        (
            1,
            {"details": {"mental": names(5)}, "house": {"details_per_ability": 9, "beyond_five": False}},
            "Your sixth mental detail can't be bought: by house rule, nothing advances more than 5 times.",
        ),
        (2, {"paths": names(10)}, "You know 10 paths, and nobody can learn more than 10."),
        (3, {"traits": names(4)}, "Your fifth trait costs 15 points, and you have 10."),
        (4, {"boxes": {"stress": 11}}, "Your seventh extra stress box costs 28 points, and you have 10."),
        (
            5,
            {"points": 5, "harm": {"lesser": 3, "moderate": 3}},
            "Your third split of a harm box costs 6 points, and you have 5.",
        ),
        (6, {"allies": {"MARRA": "Nobody"}}, "The sheet already has the ally MARRA."),
        (6, {"allies": {"A": "X", "B": "X"}}, "You have 2 allies, and nobody can add more than 2."),
    ],
)
def test_a_refusal_gives_the_rule_and_the_numbers(taken, options, message):
    assert refusal(PURCHASES[taken], **options) == message


def test_the_house_rule_that_ends_the_table_leaves_paths_alone():
    assert play(PURCHASES[2], paths=names(6), house={"beyond_five": False})["sheet"]["points"] == 3


def test_counting_the_free_point_leaves_magic_alone():
    magic = step("raise_ability", ability="magical")

    assert play(magic, house={"free_point_counts": True})["sheet"]["points"] == 9


@pytest.mark.parametrize("purchase", PURCHASES, ids=lambda each: each["step"])
def test_a_purchase_is_a_reveal_and_waits_for_the_end_of_a_roll(purchase):
    assert FALLEN_EMPIRE.read_step(purchase).reveals
    assert refusal(purchase, rolling=True).startswith("The dice are rolling")


def test_awards_and_death_can_come_during_a_roll():
    sheet = play(*AWARDS, step("die"), rolling=True)["sheet"]

    assert (sheet["points"], sheet["alive"], sheet["rolling"]) == (12, False, False)


@pytest.mark.parametrize(
    "taken",
    [*PURCHASES, *AWARDS, step("start_roll"), step("resolve_roll"), step("die")],
    ids=lambda each: each["step"],
)
def test_the_dead_do_not_change(taken):
    assert refusal(taken, alive=False, rolling=True).startswith("The dead can't change")


def test_a_soul_takes_no_more_than_is_left_and_a_correction_can_raise_the_dead():
    assert (
        refusal(step("transfer_to_soul", points=11), alive=False) == "That costs 11 points, and you have 10."
    )
    assert play(step("correct", sheet={"alive": True}), PURCHASES[0], alive=False)["sheet"]["points"] == 9


@pytest.mark.parametrize("alive", [True, False])
@pytest.mark.parametrize("rolling", [True, False])
def test_a_gm_step_is_meant_for_exactly_the_sheets_it_applies_to(alive, rolling):
    for taken in [*AWARDS, step("start_roll"), step("resolve_roll"), step("die")]:
        applies = "refused" not in play(taken, alive=alive, rolling=rolling)
        assert FALLEN_EMPIRE.read_step(taken).is_meant_for(Sheet(alive=alive, rolling=rolling)) == applies


def test_an_empty_line_is_priced_after_the_proposals_that_wait():
    waiting = {1: FALLEN_EMPIRE.read_steps([step("add_trait", name="Brave")])}

    laid_out = layout.with_offers(Draft(Ruleset(FALLEN_EMPIRE.rules, HOUSE), Sheet(), waiting=waiting))

    assert (laid_out.traits.offer.price, laid_out.traits.offer.gated) == ({"points": 3}, True)
    assert (laid_out.paths.offer.price, laid_out.paths.offer.gated) == ({"points": 1}, False)


def test_splits_are_spread_over_the_boxes_and_a_huge_row_is_not_drawn():
    sheet = Sheet.from_json({"harm": {"lesser": 5, "severe": 2}, "boxes": {"stress": 1_000_000}})

    drawn = layout.sheet_layout(sheet, HOUSE)

    assert [list(map(len, row.pips)) for row in drawn.harm] == [[3, 2], [1, 1], [2]]
    assert [list(map(len, row.pips)) for row in drawn.boxes] == [[], [1, 1], [1, 1, 1]]


@pytest.mark.parametrize("seed", range(20))
def test_a_sheets_total_cost_grows_by_the_price_of_each_purchase(seed):
    walk = Walk("fallen-empire", Random(seed))
    assert display.total_cost(Sheet(), walk.house) == 0
    for _ in range(20):
        before = walk.sheet
        bought = any(isinstance(each, Purchase) for each in walk.take_entry())
        grown = display.total_cost(walk.sheet, walk.house) - display.total_cost(before, walk.house)
        assert grown == (before.points - walk.sheet.points if bought else 0)


def test_the_gm_is_warned_of_everything_past_a_cap():
    sheet = Sheet.from_json(
        {
            "abilities": {"magical": 6},
            "details": {"social": names(4)},
            "paths": names(11),
            "boxes": {"mana_burnout": 8},
            "allies": dict.fromkeys(names(3), "Rome"),
        }
    )

    assert list(display.cap_warnings(sheet, HouseRules(beyond_five=False))) == [
        "Magical is at 6; the most is 5.",
        "Social has 4 details; the most is 3.",
        "There are 11 paths; the most is 10.",
        "There are 3 allies; the most is 2.",
        "There are 6 extra mana burnout boxes; by house rule, the most is 5.",
    ]


def test_ordinals():
    assert [ordinal(each) for each in (1, 10, 11, 22, 113)] == ["first", "tenth", "11th", "22nd", "113th"]


def test_a_path_is_learnt_once():
    entries = [[{"step": "learn_path", "name": name}] for name in ("Fire", "FIRE")]

    refused = replay({"system": "fallen-empire", "entries": entries})["refused"]

    assert refused == {"entry": 1, "message": "The sheet already has the path Fire."}
