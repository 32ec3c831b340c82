"""What holds for every game's planner."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import plan, replay
from rules.engine.planning import Planner, Route
from rules.engine.refusals import Refusal
from rules.engine.system import Extras
from rules.systems import SYSTEMS
from tests.lantern import LANTERN
from tests.rules.test_command import run
from tests.rules.walks import Walk

every_game = pytest.mark.parametrize(
    "game", [slug for slug, system in SYSTEMS.items() if system.extras.planner]
)
randoms = st.randoms(use_true_random=True)
FREE_EDITS = {"correct", "grant_trait"}


def part_of(sheet, random):
    return {key: value for key, value in sheet.items() if random.random() < 0.3}


@every_game
@given(random=randoms)
def test_every_route_is_legal_reaches_its_goal_and_lowers_nothing(game, random):
    walk = Walk(game, random).run(8)
    goals, file = walk.system.extras.planner.goals, walk.file()
    for _ in range(4):
        goal = part_of(walk.sheet.to_full_json(walk.house), random)
        answer = plan(file | {"goal": goal})
        if "entries" not in answer:
            assert answer.get("impossible") or "well-formed" in answer["error"]
            continue
        result = replay(file | answer)
        assert "refused" not in result
        assert not FREE_EDITS & {step["step"] for entry in answer["entries"] for step in entry}
        end = result["sheet"]
        for key, wanted in goal.items():
            assert goals.meets((key,), end[key], wanted), key
        for key, had in file["start"].items():
            if isinstance(had, dict):
                assert goals.meets((key,), end[key], had), key


@every_game
def test_a_goal_that_is_met_needs_no_entries(game):
    system = SYSTEMS[game]

    assert plan({"system": game, "goal": system.rules.sheet().to_full_json(system.rules.house_rules())}) == {
        "entries": []
    }


@every_game
@pytest.mark.parametrize(
    "wrong", [None, 7, "x", [], [7], [{}], {"x": None}, {"x": {"y": [7]}}, True, -1, 10**30]
)
def test_any_json_in_any_key_of_a_goal_gets_an_answer(game, wrong):
    system = SYSTEMS[game]
    for key in [*system.rules.sheet().to_full_json(system.rules.house_rules()), "colour"]:
        [outcome] = plan({"system": game, "goal": {key: wrong}})
        assert outcome == "error" or (key != "colour" and outcome in ("entries", "impossible"))


def test_the_command_prints_a_line_for_each_goal():
    goals = [{"abilities": {"Mental": "2"}}, {"abilities": {"mental": 6}}, None]
    lines = "\n".join(json.dumps({"system": "fallen-empire", "goal": goal}) for goal in goals)

    status, answers = run("plan", stdin=lines.encode())

    assert answers[0] == {"entries": [[{"step": "raise_ability", "ability": "mental"}]]}
    assert (status, [list(answer) for answer in answers[1:]]) == (1, [["impossible"], ["error"]])


def test_a_goal_that_names_something_twice_is_an_error():
    goal = {"attributes": {"Agility": "3D", "AGILITY": "4D"}}

    assert "attributes.agility is there twice" in plan({"system": "ron-d6", "goal": goal})["error"]


def test_a_route_that_misses_its_goal_is_never_returned():
    system = SYSTEMS["c22"]
    idle = Planner(route=lambda start, goal, house: Route([], "nothing", is_cheapest=True))

    with pytest.raises(Refusal, match="No step can give the level"):
        idle.plan(
            system.rules.sheet(),
            idle.goals.read(system.rules.sheet(), {"level": 2}),
            system.rules.house_rules(),
        )


def test_a_game_may_have_no_planner(monkeypatch):
    monkeypatch.setitem(SYSTEMS, LANTERN.slug, replace(LANTERN, extras=Extras()))

    assert plan({"system": LANTERN.slug, "goal": {}}) == {"error": "Lantern has no planner."}


def test_only_a_custom_game_has_no_planner_and_plan_says_so():
    answer = plan({"system": "custom", "house_rules": {"title": "Spend XP"}, "goal": {}})

    assert [slug for slug, system in SYSTEMS.items() if not system.extras.planner] == ["custom"]
    assert answer == {"error": "A game of your own has no planner."}


def test_a_goal_set_on_a_copy_of_the_sheet_holds_only_what_was_added():
    system = SYSTEMS["ron-d6"]
    sheet, edited = (system.rules.sheet.from_json({"powers": names}) for names in (["Fly"], ["Fly", "Hide"]))

    assert system.extras.planner.goals.between(sheet, edited) == {"powers": ["Hide"]}
