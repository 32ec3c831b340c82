from heapq import heappop, heappush
from itertools import count
from random import Random

import pytest

import rules
from rules.engine.refusals import Refusal
from rules.games.fallen_empire import FALLEN_EMPIRE
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.planner import PLANNER
from rules.games.fallen_empire.sheet import Sheet
from tests.rules.walks import Walk
from tests.steps import step

SLUG = FALLEN_EMPIRE.slug


def route(goal, start=None, **house):
    sheet = Sheet.from_json(start or {})
    return PLANNER.plan(sheet, PLANNER.goals.read(sheet, goal), HouseRules(**house))


def type_names(planned):
    return [[each.step for each in entry.steps] for entry in planned.entries]


def awarded(planned):
    return [each.points for entry in planned.entries for each in entry.steps if each.step == "award_points"]


def test_magical_3_with_two_paths_takes_3_more_points_than_a_new_character_has():
    planned = route({"abilities": {"magical": 3}, "paths": ["Fire", "Storm"]})

    assert (planned.cost, planned.is_cheapest, awarded(planned)) == ("13 points", True, [3])
    assert "3 more than you have" in planned.notes[0]
    assert type_names(planned) == [
        ["raise_ability", "learn_path", "learn_path", "raise_ability"],
        ["award_points"],
        ["raise_ability"],
    ]


def test_a_goal_that_is_met_has_no_entries_whoever_the_enemy_is():
    planned = route({"points": 4, "allies": {"marra": "The Duke"}}, {"allies": {"Marra": "Ash"}})

    assert (planned.entries, planned.cost) == ([], "no points")


def test_gated_purchases_have_entries_of_their_own():
    planned = route({"allies": {"Marra": {}}, "traits": ["Oath"], "boxes": {"stress": 6}})

    assert type_names(planned) == [["add_box"], ["add_ally"], ["add_trait"]]
    assert planned.entries[1].steps[0].enemy == "an enemy yet unknown"


def test_a_held_roll_is_resolved_only_for_a_purchase():
    assert type_names(route({"paths": ["Fire"]}, {"rolling": True})) == [["resolve_roll"], ["learn_path"]]
    assert type_names(route({"points": 11}, {"rolling": True})) == [["award_points"]]


def test_points_for_the_soul_are_earned_before_death():
    planned = route({"soul": 1500})

    assert awarded(planned) == [1000, 490]
    assert type_names(planned)[2:] == [["die"], ["transfer_to_soul"], ["transfer_to_soul"]]


@pytest.mark.parametrize(
    ("start", "goal", "house", "reason"),
    [
        ({}, {"abilities": {"mental": 6}}, {}, "no ability rises past 5"),
        ({}, {"paths": list("abcdefghijk")}, {}, "more than 10"),
        ({}, {"allies": {"a": {}, "b": {}, "c": {}}}, {}, "more than 2"),
        ({}, {"details": {"social": ["wit"]}}, {"details_per_ability": 0}, "allow 0"),
        ({}, {"boxes": {"stress": 11}}, {"beyond_five": False}, "more than 5 times"),
        ({}, {"boxes": {"stress": 1_000_000}}, {}, "steps away"),
        ({}, {"soul": 1, "alive": True}, {}, "stay alive"),
        ({}, {"alive": False, "rolling": True}, {}, "can't be held"),
        ({"alive": False}, {"alive": True}, {}, "back to life"),
        ({"alive": False}, {"soul": 11}, {}, "the dead earn no more"),
        ({"alive": False}, {"paths": ["Fire"]}, {}, "The dead can't change"),
    ],
)
def test_an_impossible_goal_gets_its_reason(start, goal, house, reason):
    answer = rules.plan({"system": SLUG, "start": start, "goal": goal, "house_rules": house})

    assert reason in answer["impossible"]


@pytest.mark.parametrize("goal", [{"allies": ["Marra"]}, {"allies": {"Marra": 3}}, {"paths": "Fire"}])
def test_a_malformed_goal_is_an_error(goal):
    assert "isn't well-formed" in rules.plan({"system": SLUG, "goal": goal})["error"]


@pytest.mark.parametrize("seed", range(40))
def test_any_sheet_reached_in_play_can_be_planned(seed):
    walk = Walk(SLUG, Random(seed)).run()
    file = walk.file()

    entries = rules.plan(file | {"goal": walk.sheet.to_json()})["entries"]

    replayed = rules.replay(file | {"entries": entries})
    assert "refused" not in replayed
    goal = PLANNER.goals.read(walk.start, walk.sheet.to_json())
    assert PLANNER.goals.unmet(goal, Sheet.from_json(replayed["sheet"])) == []


def fewest_points_awarded(start, goal, house):
    """Return the fewest points needed, by trying every order of the relevant steps, a point at a time."""
    steps = FALLEN_EMPIRE.read_steps(
        [
            step("award_points", points=1),
            step("resolve_roll"),
            step("raise_ability", ability="mental"),
            step("learn_path", name="Fire"),
            *(step("split_harm", severity=severity) for severity in ("lesser", "severe")),
        ]
    )
    order, seen = count(1), set()
    queue = [(0, 0, start)]
    while True:
        points, _, sheet = heappop(queue)
        if not PLANNER.goals.unmet(goal, sheet):
            return points
        for candidate in steps:
            try:
                after = candidate.apply(sheet, house)
            except Refusal:
                continue
            if (key := after.model_dump_json()) not in seen:
                seen.add(key)
                heappush(queue, (points + (candidate.step == "award_points"), next(order), after))


@pytest.mark.parametrize("seed", range(15))
def test_no_search_finds_a_cheaper_route(seed):
    random = Random(seed)
    house = {"free_point_counts": random.random() < 0.5}
    start = {"points": random.randint(0, 4), "rolling": random.random() < 0.3}
    goal = {
        "points": random.randint(0, 2),
        "abilities": {"mental": random.randint(1, 3)},
        "paths": ["Fire"][: random.randint(0, 1)],
        "harm": {"lesser": random.randint(2, 3), "severe": random.randint(1, 2)},
    }
    sheet = Sheet.from_json(start)

    fewest = fewest_points_awarded(sheet, PLANNER.goals.read(sheet, goal), HouseRules(**house))

    assert sum(awarded(route(goal, start, **house))) == fewest
