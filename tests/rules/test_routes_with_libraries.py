"""Routes keep their word, for random goals in campaigns with random libraries."""

import re
from collections import Counter
from itertools import accumulate, product
from random import Random

import pytest

from rules import plan
from rules.engine.dice import RolledStep
from rules.engine.draft import Draft
from rules.engine.library.contents import Library
from rules.engine.library.rows import RowValues
from rules.engine.planning import Impossible
from rules.engine.route_legs import next_steps, route_legs
from rules.engine.route_order import LibraryPlanner
from rules.engine.ruleset import Ruleset
from rules.games.four_color_hack.abilities import ABILITIES, chance_to_rise
from rules.games.ron_d6.skills import rank_step
from rules.systems import SYSTEMS
from tests.rules.walks import Walk

SECRET = "Moonblood"
MAX_PICKS = 200


def some(random, *names):
    return random.sample(names, random.randint(0, len(names)))


def ron_d6(random, start):
    attributes = some(random, "Strength", "Perception")
    return {
        "attributes": {
            name: str(start.attributes[name].plus(pips=random.randint(1, 6))) for name in attributes
        },
        "skills": {name: {"ranks": random.randint(1, 2)} for name in some(random, "Stealth", "Juggling")},
        "powers": some(random, "Glow", "Blink"),
        "talents": {
            name: {"points": random.randint(1, 3)} for name in some(random, "Mighty", "Keen", "Lucky")
        },
        "drawbacks": {"Hunted": {}} if random.random() < 0.2 else {},
    }


def c22(random, start):
    def skill():
        return {"ranks": random.randint(0, 3), "specifics": dict.fromkeys(some(random, "Basics"), 2)}

    def style(*effects):
        return {name: {"influence": random.randint(0, 2)} for name in some(random, *effects)}

    styles = {"Fire": style("Flare", "Smoke"), "Shadow": style("Blind", "Bind")}
    return {
        "level": start.level + random.randint(0, 3),
        "potentials": {name: start.potentials[name] + 1 for name in some(random, "Strength", "Finesse")},
        "skills": {name: skill() for name in some(random, "Stealth", "Juggling")},
        "styles": {name: styles[name] for name in some(random, *styles)},
    }


def four_color_hack(random, start):
    def container(*names):
        return {"powers": {name: random.choice(["d4", "d6", "d8"]) for name in some(random, *names)}}

    containers = {"Bee Powers": container("Sting", "Net"), "Gadgets": container("Grapple", "Smoke")}
    abilities = random.sample(ABILITIES, random.choice([0, 1, 2, 6]))
    return {
        "level": start.level + random.randint(0, 2),
        "abilities": {name: min(start.abilities[name] + 1, 20) for name in abilities},
        "skills": dict.fromkeys(some(random, "Welding", "Juggling"), "INT"),
        "containers": {name: containers[name] for name in some(random, *containers)},
    } | {total: getattr(start, total) + 5 for total in some(random, "body", "spirit")}


def fallen_empire(random, start):
    return {
        "abilities": {name: random.randint(2, 3) for name in some(random, "mental", "social", "magical")},
        "details": {"mental": some(random, "Sums")},
        "paths": some(random, "Storm"),
        "traits": some(random, "Oath", "Old Soldier", "Scarred"),
        "allies": dict.fromkeys(some(random, "Marra")),
    }


GOALS = {"ron-d6": ron_d6, "c22": c22, "four-color-hack": four_color_hack, "fallen-empire": fallen_empire}


class Evening:
    """A character with a random goal, in a campaign whose library has a row for each new thing in it.

    In a kind library, a row needs only what the goal has, and never in a circle. So there must be a route.
    """

    def __init__(self, game, seed):
        self.random = random = Random(seed)
        self.walk = walk = Walk(game, random)
        self.planner, self.house, self.catalog = (
            walk.system.extras.planner,
            walk.house,
            walk.system.rules.catalog,
        )
        self.start = walk.start.replace(rank="Novice +1") if game == "ron-d6" else walk.start
        self.goal_json = GOALS[game](random, self.start)
        self.goal = self.planner.read_sure_goal(self.start, self.goal_json)
        self.is_kind = random.random() < 0.5
        policies = {kind: random.choice(["usual", "ask"]) for kind in self.catalog.library_kinds}
        library = Library(self.catalog, self.rows(), policies)
        self.ruleset = Ruleset(walk.system.rules, self.house, library=library)

    def rows(self):
        random, catalog, had = self.random, self.catalog, self.catalog.library_keys_on(self.start)
        new = [each for each in catalog.library_items_on(self.goal.wanted) if each.key not in had]
        aim = (not self.is_kind and self.goal.hoped) or self.goal.wanted
        ratings = list(catalog.ratings_on(aim, self.house, {}))
        held = list(catalog.ratings_on(self.start, self.house, {}))
        rising = [f"{each.name} {each.text}" for each in ratings if each not in held and not each.within]
        numbers = [text for text in rising if text.rsplit(" ", 1)[0] not in {each.name for each in new}]
        needs = [text for text in numbers if not text.startswith("Character Points")]
        if not self.is_kind:
            beyond = [
                f"{name} {each.show(each.of(self.start, self.house, None) + 1)}"
                for name, each in catalog.stats.items()
            ]
            names = [each.name for each in new]
            needs += [*rising, *names, *(f"not {name}" for name in names), random.choice(beyond), SECRET]
        yield RowValues(next(iter(catalog.library_kinds)), SECRET, availability="secret")
        # A container comes before what it holds.
        ordered = sorted(
            random.sample(new, len(new)), key=lambda each: (each.kind == "drawback", bool(each.within))
        )
        for place, item in enumerate(ordered, 1):
            rivals = [f"not {each.name}" for each in ordered[place:] if each.kind == item.kind]
            possible = needs + rivals
            terms = random.sample(possible, min(len(possible), random.randint(0, 2)))
            availability = random.choice(["usual", "open", "open", "ask"])
            requires = (
                ""
                if item.kind == "drawback" and self.is_kind
                else random.choice(["; ", "; ", " or "]).join(terms)
            )
            yield RowValues(item.kind, item.name, requires=requires, availability=availability)
            if not (self.is_kind and item.kind == "style"):
                needs.append(item.name)

    def route_or_reason(self, sheet, accepted):
        goal = self.planner.read_sure_goal(sheet, self.goal_json)
        try:
            return LibraryPlanner(self.planner, self.ruleset, sheet, goal, accepted).route()
        except Impossible as impossible:
            return str(impossible)

    def follow(self, route):
        """Take only the steps that the route shows, and return the sheet and what it took to get there."""
        sheet, took = self.start, Counter()
        for entry in route.entries:
            took.update(step.step for step in entry.steps if step.gm_only)
            if entry.is_award or not entry.required_steps:
                after = self.ruleset.apply(sheet, entry.steps)
            else:
                draft = Draft(self.ruleset, sheet, entry.required_steps)
                draft.check_picks()
                assert all(part in entry.free_choice for part in draft.left_to_pick)
                after = draft.sheet.without_transient_state()
            took += Counter(sheet.balances()) - Counter(after.balances())
            sheet = after
        return sheet, took

    def free_choices(self, sheet):
        """Yield random steps for a Ron D6 advancement. No other game leaves an entry open."""
        for number in range(100):
            yield from (step for step, _ in self.walk.legal_steps(sheet) if not step.gm_only)
            # A new specialization takes up any rank that is left over.
            for skill, class_skill in product(sheet.skills, (True, False)):
                yield rank_step(skill, f"Knack {number}", None, class_skill)

    def completed(self, draft):
        """Return the draft with random picks for its free choice."""
        while left := draft.left_to_pick:
            offers = (offer for offer in map(draft.offer, self.free_choices(draft.sheet)) if offer.enabled)
            step = next(each.step for each in offers if each.after.left_to_pick(self.house) != left)
            draft = draft.with_steps([*draft.steps, step])
        return draft

    def tap_along(self, taps):
        """Take each tap that is offered, and let the GM answer only when none is. Yield what happens."""
        sheet, waiting = self.start, {}
        for number in range(taps):
            draft = Draft(self.ruleset, sheet, waiting=waiting)
            route = self.route_or_reason(draft.holds.sheet_if_approved, sheet)
            if isinstance(route, str):
                # A random free choice may have been one that a requirement rules out.
                assert not self.is_kind, route
                return
            now = next_steps(draft, route, MAX_PICKS)
            if now.is_offered:
                free = next((each for each in route.entries if each.free_choice), None)
                filler = free.steps if now.free_choice and not free.required_steps else ()
                sent = self.completed(draft.with_steps([*now.steps, *filler]))
                sent.check()
                assert not (now.roll and sent.gated)
                if sent.gated:
                    waiting[number] = sent.steps
                else:
                    sheet = self.ruleset.apply(sheet, sent.steps)
                yield "taps sent"
            elif waiting:
                assert not draft.holds.refusals
                sheet, waiting = draft.holds.sheet_if_approved, {}
                yield "taps held back" if now.obstacle else "approvals"
            elif "Add the one that you want" in now.obstacle:
                assert len(self.goal_json["drawbacks"]) > len(self.goal_json["talents"])
                return
            elif route.entries:
                first = route.entries[0]
                assert first.is_award or (
                    isinstance(first.steps[0], RolledStep) and "approval" in now.obstacle
                )
                sheet = self.ruleset.apply(sheet, first.steps)


# The words of a route's cost, and what each counts.
PRICED = {
    "ron-d6": {"advancement": "advancements", "Character Point": "character_points"},
    "c22": {"skill point": "skill_points"},
    "four-color-hack": {"Issue": "end_issue", "(?:other )?game session": "end_session"},
    "fallen-empire": {"point": "points"},
}


def play(game, seed, taps):
    """Check one random goal's route and its first taps, and yield what happens."""
    evening = Evening(game, seed)
    try:
        evening.planner.plan(evening.start, evening.goal, evening.house)
    except Impossible:
        yield "against the rules"
        return
    route = evening.route_or_reason(evening.start, evening.start)
    if isinstance(route, str):
        assert not evening.is_kind, route
        assert SECRET not in route
        yield "against the library"
        return
    sheet, took = evening.follow(route)
    is_left_to_dice = any("until the dice allow it" in note for note in route.notes)
    assert bool(evening.planner.goals.unmet(evening.goal, sheet)) == is_left_to_dice
    for words, key in PRICED[game].items():
        promised = re.search(rf"([\d,]+) {words}", route.cost)
        assert took[key] == (int(promised[1].replace(",", "")) if promised else 0)
    said = str([route.cost, route.notes, route_legs(evening.ruleset, evening.start, route)])
    assert SECRET not in said
    assert not re.search(r"\b0 \w|\b1 (Issue|point|advancement|level)s", str([route.cost, route.notes]))
    yield "left to dice" if is_left_to_dice else "cheapest routes" if route.is_cheapest else "other routes"
    yield from evening.tap_along(taps)


@pytest.mark.parametrize("game", GOALS)
def test_a_route_is_never_refused_and_arrives_at_its_price_and_every_tap_can_be_sent(game):
    happened = Counter(each for seed in range(12) for each in play(game, seed, taps=3))

    assert {"cheapest routes", "taps sent", "approvals"} <= happened.keys()


def ron_route(goal, *rows, **start):
    system = SYSTEMS["ron-d6"]
    library = Library(system.rules.catalog, [RowValues(*row[:2], requires=row[2]) for row in rows])
    ruleset = Ruleset(system.rules, system.rules.house_rules(), library=library)
    sheet = system.rules.sheet.from_json({"attributes": {"Strength": "2D"}} | start)
    planner = system.extras.planner
    return LibraryPlanner(planner, ruleset, sheet, planner.read_sure_goal(sheet, goal), sheet).route()


def names_by_entry(route):
    entries = (entry.required_steps for entry in route.entries if not entry.is_award)
    return [[step.name for step in steps if hasattr(step, "name")] for steps in entries]


def test_a_chain_of_requirements_is_taken_link_by_link_and_shares_an_advancement_where_it_can():
    goal = {"attributes": {"Strength": "4D"}, "talents": {"Titan": {}, "Mighty": {}}, "powers": ["Quake"]}
    rows = ("talent", "Mighty", "Strength 4D"), ("talent", "Titan", "Mighty"), ("power", "Quake", "Titan")

    route = ron_route(goal, *rows)

    assert names_by_entry(route) == [[], ["Mighty"], ["Titan", "Quake"]]
    assert (route.cost, route.is_cheapest) == ("3 advancements", True)


def test_what_rules_another_thing_out_comes_after_it():
    rows = ("talent", "Hidden", "not Famous"), ("talent", "Famous", "")
    assert names_by_entry(ron_route({"talents": {"Famous": {}, "Hidden": {}}}, *rows)) == [
        ["Hidden"],
        ["Famous"],
    ]


def test_a_free_choice_is_never_counted_on_to_meet_a_requirement():
    with pytest.raises(Impossible, match=r"Keen needs Agility 0D\+1"):
        ron_route(
            {"rank": "Novice +3", "talents": {"Keen": {}}},
            ("talent", "Keen", "Agility 0D+1"),
            attributes={"Agility": "0D"},
        )


def test_things_that_need_each_other_have_no_route():
    with pytest.raises(Impossible, match="No order of its steps"):
        ron_route({"powers": ["Hen", "Egg"]}, ("power", "Hen", "Egg"), ("power", "Egg", "Hen"))


def test_a_thing_that_needs_a_lucky_score_is_left_out_until_the_dice_give_it():
    system = SYSTEMS["four-color-hack"]
    library = Library(system.rules.catalog, [RowValues("skill", "Juggling", requires="DEX 15")])
    ruleset, planner = (
        Ruleset(system.rules, system.rules.house_rules(), library=library),
        system.extras.planner,
    )
    sheet = system.rules.sheet.from_json({"xp": 5, "abilities": {"DEX": 14}})
    goal = planner.read_sure_goal(sheet, {"abilities": {"DEX": 15}, "skills": {"Juggling": "DEX"}})

    route = LibraryPlanner(planner, ruleset, sheet, goal, sheet).route()

    assert route.entries == []
    assert route.notes == ["The route leaves out Juggling until the dice allow it: it needs DEX 15."]


@pytest.mark.parametrize("seed", range(20))
def test_an_abilitys_odds_are_those_of_the_rolls_that_the_route_makes(seed):
    evening = Evening("four-color-hack", seed)
    start, hoped = evening.start, evening.goal.hoped
    route = evening.planner.plan(start, evening.goal, evening.house)
    level_ups = [step for entry in route.entries for step in entry.steps if isinstance(step, RolledStep)]
    all_odds = evening.planner.odds(
        start, evening.planner.goals.read(start, evening.goal_json), evening.house
    )

    promised = {odds.what: odds.by for odds in all_odds}

    for name in (name for name in ABILITIES if hoped.abilities[name] > start.abilities[name]):
        dice = accumulate(len(step.rolls.of(name)) for step in level_ups)
        for (_, chance), rolled in zip(promised[f"{name} {hoped.abilities[name]}"], dice, strict=False):
            assert chance == chance_to_rise(start.abilities[name], rolled)


def test_a_specific_rank_keeps_the_free_general_rank_that_a_raised_potential_allows():
    skills = {"Athletics": {"potential": "Strength", "ranks": 1}}
    start = {"potentials": {"Strength": 1}, "skills": skills, "skill_points": 1, "potential_raises": 1}
    goal = {"potentials": {"Strength": 2}, "skills": {"Athletics": {"specifics": {"Climb": 1}}}}

    entries = plan({"system": "c22", "start": start, "goal": goal})["entries"]

    assert entries[-1][-1]["with_general"]


def test_no_tap_sends_a_placeholder_for_the_talent_that_a_drawback_comes_with():
    system = SYSTEMS["ron-d6"]
    ruleset, planner = Ruleset(system.rules, system.read_house_rules({})), system.extras.planner
    sheet = ruleset.blank_sheet.replace(advancements=1)

    def tap(goal):
        route = planner.plan(sheet, planner.read_sure_goal(sheet, goal), ruleset.house)
        return next_steps(Draft(ruleset, sheet), route, MAX_PICKS)

    unnamed = tap({"drawbacks": {"Hunted": {}}})
    assert not unnamed.is_offered
    assert unnamed.obstacle == "The next step takes a talent. Add the one that you want to your goal."
    assert tap({"drawbacks": {"Hunted": {}}, "talents": {"Keen": {}}}).steps[-1].name == "Keen"
