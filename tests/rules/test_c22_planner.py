"""C22's routes are legal, reach their goals, and cost what an exhaustive search says they must."""

import json
from collections import Counter
from itertools import combinations, permutations
from pathlib import Path
from random import Random

import pytest

from rules import plan, replay
from rules.engine.refusals import Refusal
from rules.games.c22 import C22
from rules.games.c22.cards import CARDS, JOKERS
from rules.games.c22.planner import PLANNER
from rules.games.c22.planner.matching import cheapest_matching
from rules.games.c22.sheet import POTENTIALS, STARTING_DECK
from tests.rules.test_c22 import SAMSONS_DECK
from tests.rules.walks import c22 as walk
from tests.steps import step

MOVABLE = [code for code, card in CARDS.items() if card.value > 1]
BENCHMARKS = Path(__file__).parents[2] / "benchmarks" / "goals" / "c22.jsonl"


def plan_json(goal, house_rules=None, **start):
    return plan({"system": "c22", "house_rules": house_rules or {}, "start": start, "goal": goal})


def route(goal, house_rules=None, **start):
    sheet = C22.rules.sheet.from_json(start)
    return PLANNER.plan(sheet, PLANNER.goals.read(sheet, goal), C22.read_house_rules(house_rules or {}))


def sheet_after(entries, house_rules=None, **start):
    answer = replay({"system": "c22", "house_rules": house_rules or {}, "start": start, "entries": entries})
    assert "refused" not in answer
    return answer["sheet"]


def count_steps(entries):
    return Counter(taken["step"] for entry in entries for taken in entry)


def total_cost(entries, house_rules, start):
    """Return the levels, granted upgrades, upgrades used and skill points spent."""
    taken = count_steps(entries)
    left = sheet_after(entries, house_rules, **start)["skill_points"]
    points = start["skill_points"] + 4 * taken["grant_level"] - left
    return taken["grant_level"], taken["grant_card_upgrade"], taken["upgrade_card"], points


def edit_deck(deck, out="", into=""):
    return [*(code for code in deck if code not in out.split()), *into.split()]


def test_samson_needs_four_upgrades_and_makes_room_among_his_fours():
    goal = {"deck": edit_deck(SAMSONS_DECK, "3S", "5S QC")}

    assert route(goal, deck=SAMSONS_DECK).cost == "4 card upgrades"
    assert plan_json(goal, deck=SAMSONS_DECK, card_upgrades=4)["entries"] == [
        [
            step("upgrade_card", add="5S", remove="4S"),
            step("upgrade_card", add="4S", remove="3S"),
            step("upgrade_card", add="JC"),
            step("upgrade_card", add="QC", remove="JC"),
        ]
    ]


def test_a_king_takes_three_upgrades_each_granted_when_it_is_needed():
    planned = route({"deck": [*STARTING_DECK, "KH"]}, card_upgrades=1)

    assert (planned.cost, planned.is_cheapest) == ("3 card upgrades", True)
    assert [entry.steps[0].gm_only for entry in planned.entries] == [False, True, False, True, False]
    assert planned.notes[0] == "The Dealer must grant 2 card upgrades."
    assert "Levels and Black Jokers" in planned.notes[1]


@pytest.mark.parametrize(
    ("deck", "wanted", "upgrades"),
    [
        ("KS", "2C", 1),
        ("7S", "7H", 1),
        ("QS", "QH", 2),
        ("KS", "KH", 3),
        ("", "2C", 2),
        ("2C", "KC", 11),
        ("2C", "3C 10C", 3),
        ("JC JD JH JS", "JC JD JH JS QC", 2),
        (" ".join(MOVABLE[:-1]), " ".join(MOVABLE[1:]), 11),
        (" ".join(MOVABLE[1:]), " ".join(MOVABLE), 2),
    ],
)
def test_known_decks(deck, wanted, upgrades):
    entries = plan_json({"deck": edit_deck(JOKERS, into=wanted)}, deck=edit_deck(JOKERS, into=deck))[
        "entries"
    ]

    assert count_steps(entries)["upgrade_card"] == upgrades


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ({"deck": [*STARTING_DECK, "AS", "AH"]}, "the Ace of hearts is out of reach"),
        ({"deck": [*STARTING_DECK, "3C"]}, "the Ace of spades must stay"),
        ({"deck": ["AS", *JOKERS]}, "never shrinks: yours has 23 cards, and the goal has 3"),
        ({"skills": {"Athletics": {"specifics": {"Climb": 5}}}}, "Specific Skills of Athletics stop at 4"),
        ({"skills": {"Weapon Skill": {"specifics": {"Feint": 4}}}}, "stop at 3"),
        ({"skills": {"athletics": {"potential": "Finesse"}}}, "Athletics belongs to Strength"),
        ({"styles": {"Fire": {"Burn": {"influence": 5}}}}, "+4 is the most"),
        ({"styles": {"Fire": {"Burn": {"duration": 5}}}}, "can't last 5 turns"),
        ({"skills": {"Athletics": {"ranks": 1_000_000}}}, "steps away"),
        ({"potentials": {"Strength": 1_000_000}}, "steps away"),
        ({"recovery": 1_000_000}, "steps away"),
    ],
)
def test_an_impossible_goal_gets_its_reason(goal, reason):
    answer = plan_json(goal, deck=[*STARTING_DECK, "AS"], skills={"Athletics": {"potential": "Strength"}})

    assert reason in answer["impossible"]


@pytest.mark.parametrize(
    ("goal", "place"),
    [
        ({"recovery": "lots"}, "recovery"),
        ({"recovery": -1}, "recovery"),
        ({"skills": []}, "skills"),
        ({"skills": {"Stealth": 3}}, "skills.Stealth"),
        ({"skills": {"Stealth": {"potential": "Luck"}}}, "skills.Stealth.potential"),
        ({"deck": ["2C"]}, "deck"),
    ],
)
def test_a_malformed_goal_is_an_error(goal, place):
    assert f"well-formed: {place} " in plan_json(goal)["error"]


def test_a_goal_that_is_met_needs_nothing_even_past_the_caps():
    sheet = {
        "skills": {"Stealth": {"potential": "Finesse", "ranks": 9, "specifics": {"Hide": 9, "Sneak": 0}}},
        "styles": {"Fire": {"Burn": {"influence": 9, "duration": 9}}, "Ice": {}},
    }
    planned = route(sheet | {"recovery": 2}, **sheet)

    assert (planned.entries, planned.cost, planned.notes) == ([], "nothing", [])


@pytest.mark.parametrize(
    ("name", "potential"), [("athletics", "Strength"), ("Weapon Skill", "Finesse"), ("Cooking", "Presence")]
)
def test_a_new_skill_takes_the_best_potential_that_it_is_listed_under(name, potential):
    answer = plan_json({"skills": {name: {}}}, potentials={"Finesse": 4, "Presence": 5})

    assert answer["entries"] == [[step("raise_skill", name=name, potential=potential)]]


def test_a_weapon_skill_shares_the_raise_that_another_skill_needs():
    goal = {"skills": {"Weapon Skill": {"ranks": 4}, "Stealth": {"ranks": 4}}}

    assert route(goal, {"potentials_per_raise": 1}).cost == "8 skill points and 1 Potential raise"


def test_a_specific_rank_waits_for_the_potential_if_its_free_rank_is_needed():
    skills = {"Athletics": {"potential": "Strength", "ranks": 3}}
    planned = route({"skills": {"Athletics": {"ranks": 4, "specifics": {"Climb": 2}}}}, skills=skills)

    assert planned.cost == "3 skill points and 1 Potential raise"
    assert [[taken.describe() for taken in entry.steps] for entry in planned.entries] == [
        ["Raise Climb (Athletics) by a rank"],
        ["Grant a level", "Grant a level"],
        ["Raise Strength, Finesse and Fortitude by 1"],
        ["Raise Climb by a rank, and Athletics with it"],
    ]
    assert planned.entries[2].free_choice == "Strength and any 2 other Potentials"


def test_filler_and_gated_steps_have_entries_of_their_own():
    goal = {
        "skills": {"Cooking": {"ranks": 2}, "Health": {"ranks": 2}, "Athletics": {}},
        "styles": {"Ice": {}},
    }
    planned = route(goal, potentials={"Strength": 0})

    assert [(len(entry.steps), entry.filler, entry.free_choice) for entry in planned.entries] == [
        (1, {0}, "any Effect of Ice"),
        (2, set(), ""),
        (1, {0}, "any Specific Skill of Athletics"),
        (1, set(), ""),
        (1, set(), ""),
    ]


@pytest.mark.parametrize(("per_level", "granted"), [(0, 4), (1, 1), (2, 0)])
def test_granted_upgrades_make_up_only_what_the_needed_levels_do_not_bring(per_level, granted):
    goal = {"recovery": 3, "card_upgrades": 1, "deck": [*STARTING_DECK, "KH"]}
    taken = count_steps(plan_json(goal, {"upgrades_per_level": per_level})["entries"])

    assert (taken["grant_level"], taken["grant_card_upgrade"]) == (3, granted)


def random_goal(random, start, house_rules):
    aces = [code for code in start["deck"] if code not in MOVABLE]
    size = random.randint(len(start["deck"]) - len(aces), 32)
    most = min(3, house_rules["specific_max"])
    parts = {
        "level": random.randint(1, 14),
        "recovery": random.randint(0, 5),
        "skill_points": random.randint(0, 20),
        "card_upgrades": random.randint(0, 3),
        "potential_raises": random.randint(0, 2),
        "potentials": {name: random.randint(0, 5) for name in random.sample(POTENTIALS, 3)},
        "skills": {
            name: {"ranks": random.randint(0, 6), "specifics": {"CLIMB": random.randint(0, most)}}
            for name in random.sample(["Athletics", "Resist Mental", "Stealth"], 2)
        },
        "styles": {
            random.choice(walk.STYLES): {
                name: {"influence": random.randint(0, 4), "duration": random.randint(0, 4)}
                for name in random.sample(walk.EFFECTS, random.randint(0, 2))
            }
        },
        "deck": [*aces, *random.sample(MOVABLE, size)],
    }
    return dict(random.sample(list(parts.items()), random.randint(1, 5)))


@pytest.mark.parametrize("seed", range(80))
def test_a_route_reaches_its_goal_and_planning_again_on_the_way_costs_the_rest(seed):
    random = Random(seed)
    house_rules = {
        "upgrades_per_level": random.randint(0, 5),
        "potentials_per_raise": random.randint(1, 8),
        "specific_max": random.randint(1, 10),
    }
    start = walk.start(random)
    goal = random_goal(random, start, house_rules)

    entries = plan_json(goal, house_rules, **start)["entries"]
    end = sheet_after(entries, house_rules, **start)
    assert not PLANNER.goals.unmet(
        PLANNER.goals.read(C22.rules.sheet.from_json(start), goal), C22.rules.sheet.from_json(end)
    )
    assert end["recovery"] >= goal.get("recovery", 0)

    singles = [[taken] for entry in entries for taken in entry]
    done = random.randint(0, len(singles))
    midway = sheet_after(singles[:done], house_rules, **start)
    again = plan_json(goal, house_rules, **midway)["entries"]
    assert total_cost(again, house_rules, midway) == total_cost(singles[done:], house_rules, midway)


def may_replace(added, removed):
    """Apply the rulebook's table, independently of the engine. A value of 0 stands for no card."""
    if added > 11:
        return removed == added - 1
    return removed >= added - 1 or (added == 11 and not removed)


def decks_by_distance(deck, depth):
    """Return the decks at each distance up to `depth` upgrades, as bit sets of the movable cards."""
    cards = [(1 << index, CARDS[code].value) for index, code in enumerate(MOVABLE)]
    swaps = {bit: [new for new, to in cards if may_replace(to, value)] for bit, value in [(0, 0), *cards]}
    layers = [{sum(1 << MOVABLE.index(code) for code in deck)}]
    for _ in range(depth):
        reached = {
            held ^ old | new
            for held in layers[-1]
            for old, replacements in swaps.items()
            if held & old == old
            for new in replacements
            if not held & new
        }
        layers.append(reached.difference(*layers))
    return layers


@pytest.mark.parametrize(
    ("deck", "depth"),
    [
        (["3S", "KH"], 5),
        (["9C", "JD", "QH"], 3),
        (["2S", "3C", "3D", "3H", "3S"], 3),
        (["JC", "JD", "JH", "JS", "QC"], 3),
        (edit_deck(MOVABLE, "7H KS"), 9),
        (edit_deck(MOVABLE, "2C JD QS"), 5),
    ],
)
def test_no_deck_can_be_reached_in_fewer_upgrades(deck, depth):
    random = Random(0)
    for distance, layer in enumerate(decks_by_distance(deck, depth)):
        for bits in random.sample(sorted(layer), min(len(layer), 12)):
            wanted = [code for index, code in enumerate(MOVABLE) if bits >> index & 1]
            entries = plan_json({"deck": [*wanted, *JOKERS]}, deck=[*deck, *JOKERS])["entries"]
            assert count_steps(entries)["upgrade_card"] == distance, wanted


@pytest.mark.parametrize("seed", range(30))
def test_no_matching_is_cheaper(seed):
    random = Random(seed)
    size = random.randint(1, 6)
    costs = [[random.randint(0, 9) for _ in range(size)] for _ in range(size)]
    pairs = cheapest_matching(costs)

    assert sorted(row for row, _ in pairs) == list(range(size))
    assert sum(costs[row][column] for row, column in pairs) == min(
        sum(costs[row][column] for row, column in enumerate(order)) for order in permutations(range(size))
    )


def exhaustive_minimum(start, goal, house):
    """Return the fewest levels and the fewest skill points, each over all routes within a few levels."""
    specifics = [
        step("raise_specific", skill="Athletics", name=name, potential="Strength", with_general=free)
        for name in ("Climb", "Swim")
        for free in (False, True)
    ]
    raises = [
        step("raise_potentials", names=names)
        for names in combinations(POTENTIALS[:3], house.potentials_per_raise)
    ]
    general = step("raise_skill", name="Athletics", potential="Strength")
    steps = C22.read_steps([step("grant_level"), general, *specifics, *raises])
    queue, seen, costs = [start], set(), []
    for sheet in queue:
        levels = sheet.level - start.level
        if not PLANNER.goals.unmet(goal, sheet):
            costs.append((levels, start.skill_points + 4 * levels - sheet.skill_points))
            continue
        for candidate in steps if sheet.level < 6 else steps[1:]:
            try:
                after = candidate.apply(sheet, house)
            except Refusal:
                continue
            if (key := json.dumps(after.to_json(), sort_keys=True)) not in seen:
                seen.add(key)
                queue.append(after)
    return min(levels for levels, _ in costs), min(points for _, points in costs)


@pytest.mark.parametrize("seed", range(20))
def test_no_skill_can_be_reached_with_fewer_levels_or_skill_points(seed):
    random = Random(seed)
    house_rules = {"potentials_per_raise": random.randint(2, 3), "specific_max": 2}
    strength = random.randint(0, 2)
    start = {
        "level": random.randint(2, 4),
        "skill_points": random.randint(0, 3),
        "potential_raises": 1,
        "potentials": {"Strength": strength},
        "skills": random.choice([{}, {"Athletics": {"potential": "Strength", "ranks": strength}}]),
    }
    specifics = {
        name: random.randint(0, 2) for name in random.sample(["Climb", "Swim"], random.randint(0, 2))
    }
    goal = {
        "potentials": {"Finesse": random.randint(3, 4), "Fortitude": random.randint(3, 4)},
        "skills": {"Athletics": {"ranks": random.randint(0, strength + 2), "specifics": specifics}},
    }
    sheet = C22.rules.sheet.from_json(start)

    levels, _, _, points = total_cost(plan_json(goal, house_rules, **start)["entries"], house_rules, start)
    assert (levels, points) == exhaustive_minimum(
        sheet, PLANNER.goals.read(sheet, goal), C22.read_house_rules(house_rules)
    )


@pytest.mark.parametrize(
    "line", BENCHMARKS.read_text().splitlines(), ids=lambda line: json.loads(line)["name"]
)
def test_each_benchmark_goal_has_a_route(line):
    assert plan(json.loads(line))["entries"]
