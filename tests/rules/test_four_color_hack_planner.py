from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

import rules
from rules.engine.refusals import Refusal
from rules.games.four_color_hack import FOUR_COLOR_HACK
from rules.games.four_color_hack.hero_dice import SIZES
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.level_up import LevelUp
from rules.games.four_color_hack.planner import PLANNER
from rules.games.four_color_hack.sheet import Sheet
from tests.rules.walks import Walk, four_color_hack, house_rules
from tests.steps import step

SLUG = FOUR_COLOR_HACK.slug
FLAGS = ("may_spend_dice", "may_rearrange", "may_rename_idiom")


def bee(**powers):
    return {"containers": {"Bee Powers": {"powers": powers}}}


def planner_arguments(goal, start=None, **house):
    sheet = Sheet.from_json(start or {})
    return sheet, PLANNER.goals.read(sheet, goal), HouseRules(**house)


def route(goal, start=None, **house):
    return PLANNER.plan(*planner_arguments(goal, start, **house))


def type_names(entries):
    return [each.step for entry in entries for each in entry.steps]


def price(entries):
    return type_names(entries).count("end_issue"), type_names(entries).count("end_session")


def test_flight_from_d6_to_d10_takes_four_issues():
    planned = route(bee(Flight="d10"), bee(Flight="d6"))

    assert (planned.cost, planned.is_cheapest) == ("4 Issues", True)
    assert type_names(planned.entries) == [
        *["end_issue"] * 4,
        "level_up",
        *["split_die", "split_die", "upgrade_power", "upgrade_power"],
    ]


def test_a_die_that_does_not_restart_is_worth_spending_early():
    planned = route(bee(Flight="d10"), bee(Flight="d6"), improvement_die_restarts=False)

    assert (planned.cost, planned.is_cheapest) == ("3 Issues and 5 other game sessions", True)


def test_a_goal_that_is_met_has_no_entries_whatever_the_limitation():
    goal = {"containers": {"bee powers": {"limitation": "Other", "powers": {"flight": {}}}}}

    assert route(goal, bee(Flight="d6")).entries == []


def test_each_new_skill_takes_a_level_up():
    planned = route({"skills": {"Welding": {}, "Aerobatics": "DEX"}}, {"xp": 5})

    assert planned.cost == "6 game sessions"
    assert type_names(planned.entries) == ["level_up", *["end_session"] * 6, "level_up"]


def test_loose_dice_are_spent_before_any_award():
    start = bee(Flight="d6") | {"hero_dice": ["d6"], "may_spend_dice": True}

    assert type_names(route(bee(Flight="d10"), start).entries)[:2] == ["upgrade_power", "end_issue"]


def test_an_empty_new_container_gets_a_power_of_the_players_choice():
    last = route({"containers": {"Gadgets": {}}}).entries[-1]

    assert (type_names([last]), last.filler) == (["add_power"], {0})
    assert last.free_choice


def test_a_d4_in_the_way_of_a_d20_is_spent_on_filler():
    start = bee(Sting="d4") | {"issues": 9, "improvement_die": "d4", "may_spend_dice": True}

    planned = route({"improvement_die": "d20"}, start, improvement_die_restarts=False)

    assert type_names(planned.entries) == ["upgrade_power", "end_issue"]
    assert planned.entries[0].filler == {0}


@pytest.mark.parametrize(
    ("start", "goal", "reason"),
    [
        ({"idioms": ["Busy"]}, {"idioms": ["Queen bee"]}, "No step adds an idiom"),
        ({"skills": {"Welding": "INT"}}, {"skills": {"welding": "DEX"}}, "no step moves it to DEX"),
        ({}, {"abilities": {"STR": 11}, "level": 2}, "The chance by level 2 is 75%"),
        ({}, {"abilities": {"STR": 12}, "level": 2}, "so level 3 is the soonest"),
        ({}, {"abilities": {"STR": 11, "DEX": 21}}, "No ability rises past 20"),
        ({}, {"spirit": 12}, "Only the dice can give Spirit 12"),
        ({"may_rename_idiom": True}, {"may_rename_idiom": False}, "has no idiom"),
        ({}, {"level": 1_000_000}, "steps away"),
        ({}, {"issues": 1_000_000}, "steps away"),
    ],
)
def test_an_impossible_goal_gets_its_reason(start, goal, reason):
    assert reason in rules.plan({"system": SLUG, "start": start, "goal": goal})["impossible"]


@pytest.mark.parametrize("goal", [{"skills": ["a"]}, {"containers": {"a": 3}}, bee(Flight="d7")])
def test_a_malformed_goal_is_an_error(goal):
    assert "isn't well-formed" in rules.plan({"system": SLUG, "goal": goal})["error"]


def random_goal(random, sizes):
    parts = {
        "level": random.randint(1, 3),
        "xp": random.randint(0, 4),
        "issues": random.randint(0, len(sizes)),
        "skills": {"Welding": "INT"},
        "improvement_die": random.choice(sizes),
        "hero_dice": random.choices(sizes, k=random.randint(1, 2)),
    } | {flag: random.random() < 0.5 for flag in FLAGS}
    powers = {name: random.choice(sizes) for name in ("Flight", "Sting", "Net") if random.random() < 0.5}
    return bee(**powers) | {key: value for key, value in parts.items() if random.random() < 0.2}


@pytest.mark.parametrize("seed", range(120))
def test_a_route_is_legal_and_reaches_its_goal_and_the_rest_of_it_stays_cheapest(seed):
    random = Random(seed)
    start, goal = four_color_hack.start(random), random_goal(random, SIZES)
    house = house_rules(FOUR_COLOR_HACK, random).to_json()
    file = {"system": SLUG, "house_rules": house, "start": start, "goal": goal}

    entries = rules.plan(file)["entries"]

    replayed = rules.replay(file | {"entries": entries})
    assert "refused" not in replayed
    assert PLANNER.goals.unmet(planner_arguments(goal, start)[1], Sheet.from_json(replayed["sheet"])) == []
    planned, done = route(goal, start, **house), random.randint(0, len(entries))
    midway = rules.replay(file | {"entries": entries[:done]})["sheet"]
    if planned.is_cheapest:
        assert price(route(goal, midway, **house).entries) == price(planned.entries[done:])


@pytest.mark.parametrize("seed", range(20))
def test_any_dice_and_levels_reached_in_play_can_be_planned(seed):
    walk = Walk(SLUG, Random(seed)).run()
    by_rule = walk.sheet.model_dump(mode="json", exclude={*PLANNER.by_chance, "idioms"})

    assert "entries" in rules.plan(walk.file() | {"goal": by_rule})


def is_reachable_within(start, goal, house, issues, sessions):
    """Return whether any order of steps meets the goal in time. "Waste" stands for any unwanted power."""
    skill = {"skip": ["STR", "DEX"], "skill": {"name": "Welding", "ability": "INT"}}
    steps = [
        LevelUp.with_lowest_faces({"d8": "body"} | skill),
        LevelUp.with_lowest_faces({"d8": "body"}),
        *FOUR_COLOR_HACK.read_steps(
            [
                step("end_issue"),
                step("end_session"),
                *(step("split_die", die=die) for die in SIZES),
                *(step("upgrade_power", container="Bee Powers", name=name) for name in ("Flight", "Net")),
                *(step("add_power", container="Bee Powers", name="Net", die=die) for die in SIZES),
                step("add_power", container="Bee Powers", name="Waste", die="d4"),
            ]
        ),
    ]
    seen, stack = set(), [(start, sessions)]
    while stack:
        sheet, left = stack.pop()
        if sessions is None:
            # Unlimited game sessions buy any level and XP, so those needn't be distinguished.
            sheet = sheet.replace(level=goal.wanted.level, xp=100)
        if (key := (sheet.model_dump_json(), left)) in seen or sheet.issues > start.issues + issues:
            continue
        seen.add(key)
        if not PLANNER.goals.unmet(goal, sheet):
            return True
        for candidate in steps:
            try:
                after = candidate.apply(sheet, house)
            except Refusal:
                continue
            if getattr(candidate, "name", "") == "Waste":
                after = after.replace(containers=sheet.containers)
            if candidate.step != "end_session" or left is None:
                stack.append((after, left))
            elif left:
                stack.append((after, left - 1))
    return False


def small_case(random):
    small = SIZES[:3]
    start = bee(Flight=random.choice(small[:2])) | {
        "xp": random.randint(0, 6),
        "issues": random.randint(0, 2),
        "improvement_die": random.choice([None, *small[:2]]),
        "hero_dice": random.choices(small[:2], k=random.randint(0, 1)),
        "may_spend_dice": random.random() < 0.5,
    }
    goal = random_goal(random, small[:2])
    goal = {key: value for key, value in goal.items() if key not in FLAGS[1:]}
    goal |= bee(Flight=random.choice(small), **random.choice([{}, {"Net": random.choice(small[:2])}]))
    house = {rule: random.random() < 0.5 for rule in ("improvement_die_restarts", "issue_adds_to_session")}
    return planner_arguments(goal, start, dice_any_time=random.random() < 0.3, **house)


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.slow
def test_no_search_finds_a_cheaper_route(seed):
    arguments = small_case(Random(seed))

    issues, sessions = price(PLANNER.plan(*arguments).entries)

    assert is_reachable_within(*arguments, issues, sessions)
    assert not (issues and is_reachable_within(*arguments, issues - 1, None))
    assert not (sessions and is_reachable_within(*arguments, issues, sessions - 1))


@pytest.mark.parametrize(("score", "wanted"), [(0, 2), (10, 12), (17, 20), (19, 20)])
def test_an_abilitys_odds_are_those_of_counting_every_roll(score, wanted):
    @cache
    def chance(score, levels):
        if not levels:
            return Fraction(score >= wanted)
        outcomes = list(product(range(1, 21), repeat=2))
        return sum(chance(score + (max(faces) > score), levels - 1) for faces in outcomes) / len(outcomes)

    [odds] = PLANNER.odds(
        *planner_arguments({"abilities": {"STR": wanted}, "level": 4}, {"abilities": {"STR": score}})
    )

    assert odds.by == [(f"level {1 + levels}", chance(score, levels)) for levels in (1, 2, 3)]
    assert "rolled twice" in odds.note


def test_the_odds_of_body_are_those_of_counting_every_roll():
    @cache
    def chance(body, strength, dexterity, levels):
        if not levels:
            return Fraction(body >= 19)
        outcomes = list(product(range(1, 9), range(1, 21), range(1, 21)))
        rises = ((d8, first > strength, second > dexterity) for d8, first, second in outcomes)
        return sum(
            chance(body + d8 - 1 + first + second, strength + first, dexterity + second, levels - 1)
            for d8, first, second in rises
        ) / len(outcomes)

    start = {"abilities": {"DEX": 19}}
    [odds] = PLANNER.odds(*planner_arguments({"body": 19, "level": 3}, start, body_from=("STR", "DEX")))

    assert odds.by == [("level 2", chance(10, 10, 19, 1)), ("level 3", chance(10, 10, 19, 2))]


def test_the_odds_stop_short_of_a_distant_level():
    [odds] = PLANNER.odds(*planner_arguments({"abilities": {"STR": 20}, "level": 1_000_000}))

    assert odds.by[-1][0] == "level 31"
    assert "next 30 levels" in odds.note
