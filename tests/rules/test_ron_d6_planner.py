"""Ron D6's routes are legal, reach their goals, and no search finds a cheaper one."""

from contextlib import suppress
from random import Random

import pytest

import rules
from rules.engine.refusals import Refusal
from rules.games.ron_d6 import RON_D6, planner
from rules.games.ron_d6.ranks import RANKS
from tests.rules.walks import ron_d6 as walks
from tests.steps import step

GOALS = planner.PLANNER.goals
MARKSMAN = {
    "attributes": {"Agility": "3D"},
    "skills": {"Ranged Weapons": {"attribute": "Agility", "ranks": 3}},
}
NO_CLASS_DIE = {"rank": "Novice +5", "class_attribute": "Agility", "attributes": {"Agility": "0D"}}
CLASS_CAPS = {"class_skill_ranks": 2, "cap_specializations": True}


def file(start, house):
    return {"system": "ron-d6", "start": start or {}, "house_rules": house}


def plan_json(goal, start=None, **house):
    return rules.plan(file(start, house) | {"goal": goal})


def route(goal, start=None, **house):
    sheet = RON_D6.rules.sheet.from_json(start or {})
    return planner.PLANNER.plan(sheet, GOALS.read(sheet, goal), RON_D6.read_house_rules(house))


def sheet_after(entries, start=None, **house):
    answer = rules.replay(file(start, house) | {"entries": entries})
    assert list(answer) == ["sheet"]
    return answer["sheet"]


def steps_of_type(entries, type_name):
    return [one for entry in entries for one in entry if one["step"] == type_name]


def skills(**ranks):
    return {"skills": {name: {"ranks": number} for name, number in ranks.items()}}


def test_ranged_weapons_from_three_ranks_to_five_takes_two_advancements():
    planned = route({"skills": {"ranged  weapons": {"ranks": 5}}}, MARKSMAN)

    assert (planned.cost, planned.is_cheapest) == ("2 advancements", True)
    assert [entry.steps[0].step for entry in planned.entries] == ["grant_advancement", "advance"] * 2


@pytest.mark.parametrize(
    ("goal", "start", "house", "cost"),
    [
        (skills(Dodge=3), {}, {}, "1 advancement"),
        (skills(Dodge=3), {}, {"attribute_pips": 2}, "2 advancements"),
        (skills(Dodge=3), {}, {"one_rank_each": True}, "3 advancements"),
        ({"skills": {"Dodge": {"ranks": 1, "specializations": {"Knives": 1}}}}, {}, {}, "2 advancements"),
        ({"skills": {"Dodge": {"specializations": {"Knives": 5}}}}, {}, {}, "1 advancement"),
        ({"skills": {"Dodge": {"specializations": {"Knives": 5}}}}, {}, CLASS_CAPS, "3 advancements"),
        (skills(Dodge=0, Charm=0, Search=0, Juggling=0), {}, {}, "1 advancement"),
        (
            skills(Dodge=2, Flying=2, Charm=1),
            NO_CLASS_DIE,
            CLASS_CAPS | {"attribute_pips": 6},
            "1 advancement",
        ),
        ({"rank": "Experienced +1"}, NO_CLASS_DIE, CLASS_CAPS, "1 advancement"),
        ({"rank": "Legend"}, {}, {"powers_per_advancement": 0}, "30 advancements"),
        ({"talents": {"Patron": {"points": 4}}}, {}, {}, "1 advancement and 3 Character Points"),
        ({"drawbacks": {"Debt": {"points": 5}}}, {}, {}, "1 advancement"),
        (
            {"talents": {"Lucky": {}, "Patron": {"points": 5}}, "drawbacks": {"Debt": {"points": 3}}},
            {},
            {},
            "2 advancements and 1 Character Point",
        ),
        ({"toughness": 10}, {}, {}, "2 advancements"),
        ({"character_points": 2500, "advancements": 2}, {}, {}, "no advancements"),
    ],
)
def test_what_a_goal_costs(goal, start, house, cost):
    planned = route(goal, start, **house)

    assert (planned.cost, planned.is_cheapest) == (cost, True)


@pytest.mark.parametrize(
    ("goal", "start", "house", "reason"),
    [
        (skills(Dodge=11), {}, {}, "Dodge can't reach 11 ranks"),
        ({"skills": {"Dodge": {"specializations": {"Knives": 11}}}}, {}, {}, "Dodge (Knives) can't reach"),
        (skills(Dodge=5), {"rank": "Elite +4"}, {}, "2 advancements from Legend"),
        (skills(Dodge=1), {"rank": "Legend"}, {}, "Legend is the last rank"),
        ({"advancements": 31}, {}, {}, "31 advancements in hand"),
        ({"strength_damage": "1000000D"}, {}, {}, "Strength Damage 1000000D"),
        ({"attributes": {"Psionics": "1D"}}, {}, {}, "no Psionics attribute"),
        (skills(Divination=1), {}, {}, "no Magic attribute"),
        ({"class_attribute": "Agility"}, {}, {}, "the class attribute"),
        ({"skills": {"Ranged Weapons": {"attribute": "Strength"}}}, MARKSMAN, {}, "belongs to Agility"),
        ({"powers": ["Telepathy"]}, {}, {"powers_per_advancement": 0}, "no powers option"),
        ({"talents": {"Giant": {}}}, {}, {"creation_only_talents": ["giant"]}, "only a new character"),
        ({"talents": {"Patron": {"points": 6}}}, {}, {}, "at most 5"),
        ({"drawbacks": {"Debt": {"points": 6}}}, {}, {}, "at most 5"),
        ({"talents": {"Patron": {"points": 2}}}, {"talents": {"Patron": {"points": 1}}}, {}, "already has"),
        ({"toughness": 3}, {}, {"toughness_per_die": 0}, "add nothing"),
        ({"rank": "Experienced +1"}, NO_CLASS_DIE, CLASS_CAPS | {"attribute_pips": 2}, "must also reach 1D"),
    ],
)
def test_an_impossible_goal_gets_its_reason(goal, start, house, reason):
    assert reason in plan_json(goal, start, **house)["impossible"]


@pytest.mark.parametrize(
    "goal",
    [
        {"toughness": "high"},
        {"strength_damage": 3},
        {"skills": ["Dodge"]},
        {"skills": {"Dodge": 3}},
        {"skills": {"Divination": {}}, "attributes": 7},
        {"talents": {"Patron": None}},
    ],
)
def test_a_malformed_goal_is_an_error(goal):
    assert plan_json(goal)["error"].startswith("The goal isn't well-formed")


def test_a_goal_already_met_needs_nothing_even_past_the_caps():
    start = {"rank": "Legend", "advancements": 2, "skills": {"Dodge": {"attribute": "Agility", "ranks": 12}}}
    goal = {"rank": "Hero +1", "advancements": 1, "attributes": {"Agility": "1d+2"}, **skills(Dodge=11)}

    assert plan_json(goal, start) == {"entries": []}


def test_filler_is_marked_named_and_ungated():
    (entry,) = route({"powers": ["Telepathy"]}, {"advancements": 1}).entries

    assert [entry.steps[index].step for index in sorted(entry.filler)] == ["learn_power", *["add_pip"] * 3]
    assert entry.free_choice == "1 power and a second option"


def test_a_talent_that_waits_for_points_comes_after_what_can_be_bought_now():
    goal = {"rank": "Novice +4", "talents": {"Patron": {"points": 5}, "Lucky": {}}}

    entries = plan_json(goal, {"advancements": 3, "character_points": 1})["entries"]

    assert steps_of_type(entries[:1], "gain_talent") == [step("gain_talent", name="Lucky")]
    assert entries[2] == [step("award_points", points=3)]


def test_strength_damage_comes_from_training_unless_a_talent_is_quicker():
    assert not steps_of_type(plan_json({"strength_damage": "5D"})["entries"], "gain_talent")

    planned = route({"strength_damage": "9D"})

    assert planned.cost == "1 advancement"
    assert "lifting +45" in planned.notes[-1]


@pytest.mark.parametrize(("wanted", "is_met"), [("0D", True), ("1D+2", True), ("2D", True), ("10D", False)])
def test_strength_damage_is_a_minimum_like_any_die_code(wanted, is_met):
    assert GOALS.meets(("strength_damage",), "2D", wanted) is is_met


def test_a_search_cut_short_is_not_called_cheapest(monkeypatch):
    goal = skills(Dodge=4, Stealth=4, Search=4, Tracking=4, Charm=3)
    answers = set()
    for work in range(0, 3000, 100):
        monkeypatch.setattr(planner, "WORK_LIMIT", work)
        try:
            planned = route(goal, one_rank_each=True)
            answers.add(planned.cost if planned.is_cheapest else "unproved")
        except Refusal as refusal:
            answers.add("unfound" if "may exist" in str(refusal) else str(refusal))

    assert answers - {"unproved"} == {"unfound", "7 advancements"}


def random_house(random):
    return {
        "attribute_pips": random.choice([1, 2, 3, 3, 4, 6]),
        "one_rank_each": random.random() < 0.5,
        "cap_specializations": random.random() < 0.5,
        "powers_per_advancement": random.randint(0, 3),
        "class_skill_ranks": random.choice([0, 1, 2, 10]),
        "toughness_per_die": random.choice([0, 1, 3, 3]),
    }


def random_goal(random):
    def traits():
        return {name: {"points": random.randint(0, 5)} for name in random.sample(walks.TRAITS[2:], 2)}

    def skill():
        return {"ranks": random.randint(0, 4), "specializations": {"Lifting": random.randint(0, 3)}}

    names = random.sample(["Dodge", "Athletics", "Divination", "Stealth"], 2)
    parts = {
        "rank": random.choice(RANKS[:20]),
        "advancements": random.randint(0, 2),
        "character_points": random.randint(0, 20),
        "attributes": {"Strength": f"{random.randint(1, 3)}D+{random.randint(0, 2)}"},
        "skills": {name: random.choice([{}, skill(), skill()]) for name in names},
        "powers": ["Telepathy", "Levitation", "Empathy"][: random.randint(1, 3)],
        "talents": traits(),
        "drawbacks": traits(),
        "strength_damage": f"{random.randint(1, 7)}D",
        "toughness": random.randint(0, 12),
    }
    return {key: parts[key] for key in random.sample(list(parts), random.randint(1, 4))}


def test_random_routes_reach_their_goals_and_replanning_midway_costs_the_remainder():
    routes = 0
    for random in map(Random, range(150)):
        start, goal, house = walks.start(random), random_goal(random), random_house(random)
        answer = plan_json(goal, start, **house)
        if "impossible" in answer:
            continue
        routes += 1
        entries = answer["entries"]
        end = sheet_after(entries, start, **house)
        assert plan_json(goal, end, **house) == {"entries": []}
        assert end["toughness"] >= goal.get("toughness", 0)
        assert int(end["strength_damage"][:-1]) >= int(goal.get("strength_damage", "0D")[:-1])
        assert set(end["drawbacks"]) == {"Debt", *goal.get("drawbacks", ())}

        done = random.randint(0, len(entries))
        rest = plan_json(goal, sheet_after(entries[:done], start, **house), **house)["entries"]
        assert len(steps_of_type(rest, "advance")) == len(steps_of_type(entries[done:], "advance"))
    assert routes > 90


def useful_steps(sheet, wanted):
    for name, skill in wanted.skills.items():
        known = sheet.skills.get(name) or skill.replace(ranks=0, specializations={})
        if sheet.attributes[skill.attribute].dice < max(skill.ranks, *skill.specializations.values(), 0):
            yield step("add_pip", attribute=skill.attribute)
        for class_skill in (False, True):
            fields = {"attribute": skill.attribute, "class_skill": class_skill}
            if known.ranks < skill.ranks:
                yield step("raise_skill", name=name, **fields)
            for specialization, ranks in skill.specializations.items():
                if known.specializations.get(specialization, 0) < ranks:
                    yield step("raise_specialization", skill=name, name=specialization, **fields)
    yield from (step("learn_power", name=name) for name in wanted.powers[len(sheet.powers) :][:1])
    yield from (step("gain_talent", name=name) for name in wanted.talents if name not in sheet.talents)


def fingerprint(sheet):
    ranks = {
        name: (skill.ranks, sorted(skill.specializations.items())) for name, skill in sheet.skills.items()
    }
    opened = sheet.advancement
    used = opened and (opened.class_skill_left, frozenset(opened.left.items()), opened.raised)
    return (
        str(sorted(ranks.items())),
        *sheet.attributes.values(),
        sheet.powers,
        frozenset(sheet.talents),
        used,
    )


def fewest_advancements(start, goal, house):
    """Return a lower bound, by trying every order of every useful step and leaving options unfilled."""
    start, house = RON_D6.rules.sheet.from_json(start | {"advancements": 30}), RON_D6.read_house_rules(house)
    goal, sheets = GOALS.read(start, goal), [start]
    (advance,) = RON_D6.read_steps([step("advance")])
    advancements = 0
    while all(GOALS.unmet(goal, sheet) for sheet in sheets):
        advancements += 1
        seen, waiting = {}, [advance.apply(sheet, house) for sheet in sheets]
        while waiting:
            sheet = waiting.pop()
            if seen.setdefault(fingerprint(sheet), sheet) is sheet:
                for one in RON_D6.read_steps(list(useful_steps(sheet, goal.wanted))):
                    with suppress(Refusal):
                        waiting.append(one.apply(sheet, house))
        sheets = list(
            {
                fingerprint(sheet.without_transient_state()): sheet.without_transient_state()
                for sheet in seen.values()
            }.values()
        )
    return advancements


def small_case(random):
    start = {
        "rank": random.choice(RANKS[2:5]),
        "class_attribute": "Agility",
        "attributes": {"Agility": f"1D+{random.randint(0, 2)}", "Presence": f"{random.randint(0, 2)}D+2"},
    }
    goal = skills(Dodge=random.randint(1, 3), **{random.choice(["Charm", "Stealth"]): random.randint(1, 2)})
    if random.random() < 0.6:
        goal["skills"]["Dodge"]["specializations"] = {"Knives": random.randint(1, 2)}
    goal |= random.choice([{}, {"powers": ["Telepathy", "Empathy"]}, {"talents": {"Lucky": {}}}])
    return start, goal, random_house(random) | {"powers_per_advancement": random.randint(1, 2)}


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.slow
def test_no_exhaustive_search_finds_fewer_advancements(seed):
    start, goal, house = small_case(Random(seed))

    planned = route(goal, start, **house)

    assert planned.is_cheapest
    assert int(planned.cost.split()[0]) == fewest_advancements(start, goal, house)
