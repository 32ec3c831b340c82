"""A goal worked out for a character as it stands. Planning never changes a sheet."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from campaigns.characters.models import Character
from campaigns.speed.memory import remembered
from rules.engine.dice import RolledStep
from rules.engine.facts import Change, DerivedFact, Fact, changes
from rules.engine.model import Json
from rules.engine.planning import AnyPlanner, Odds, Route
from rules.engine.refusals import Refusal
from rules.engine.stages import Stage, needed, next_steps, stages
from rules.engine.step import AnySheet, AnyStep
from rules.engine.system import AnySystem


@dataclass(frozen=True)
class Plan:
    # What is still wanted. Nothing, once the goal is reached.
    wants: Sequence[Change] = ()
    impossible: str = ""
    route: Route | None = None
    stages: Sequence[Stage] = ()
    next_steps: Sequence[AnyStep] = ()
    # What the player must pick for themselves after the next steps, if anything.
    free_choice: str = ""
    odds: Sequence[Odds] = ()

    @property
    def length(self) -> int:
        return sum(len(needed(leg)) or bool(leg.filler) for leg in self.route.legs) if self.route else 0

    @property
    def can_begin(self) -> bool:
        """Whether anything can be bought now. That may be a free choice, and so none of `next_steps`."""
        return bool(self.stages) and not self.stages[0].awards

    @property
    def next_roll(self) -> AnyStep | None:
        return next((step for step in self.next_steps if isinstance(step, RolledStep)), None)


def planner_of(system: AnySystem) -> AnyPlanner:
    if system.planner is None:
        raise Refusal(f"{system.title} has no planner.")
    return system.planner


def goal_sheet(character: Character, goal_json: Json) -> AnySheet:
    """The present sheet, raised to the goal."""
    goals, sheet = planner_of(character.campaign.system).goals, character.sheet
    goal = goals.read(sheet, goal_json)
    wanted = goal.wanted.to_json()
    return character.load(sheet.to_json() | {key: wanted[key] for key in goals.unmet(goal, sheet)})


@remembered
def wants(character: Character, goal_json: Json) -> list[Change]:
    ruleset = character.campaign.ruleset

    def facts(sheet: AnySheet) -> list[Fact]:
        every_fact = ruleset.system.facts(sheet, ruleset.house)
        return [fact for fact in every_fact if not isinstance(fact, DerivedFact)]

    return changes(facts(character.sheet), facts(goal_sheet(character, goal_json)))


@remembered
def plan_for(character: Character, goal_json: Json, ahead: AnySheet) -> Plan:
    """The route begins from `ahead`: the sheet as if the waiting proposals were approved."""
    ruleset = character.campaign.ruleset
    try:
        plan = Plan(wants(character, goal_json))
    except Refusal as refusal:
        return Plan(impossible=f"This goal no longer fits the sheet. {refusal}")
    if not plan.wants:
        return plan
    question = json.dumps([ruleset.house.to_json(), ahead.to_json(), goal_json], sort_keys=True)
    route, odds = _answer(ruleset.system, question)
    if isinstance(route, str):
        return replace(plan, impossible=route, odds=odds)
    steps, free_choice = next_steps(ruleset, ahead, route)
    return replace(
        plan,
        route=route,
        stages=stages(ruleset, ahead, route),
        next_steps=steps,
        free_choice=free_choice,
        odds=odds,
    )


# A sheet is shown far more often than it changes, and a hard goal takes up to a second.
@lru_cache(maxsize=256)
def _answer(system: AnySystem, question: str) -> tuple[Route | str, Sequence[Odds]]:
    house_json, sheet_json, goal_json = json.loads(question)
    planner = planner_of(system)
    house, sheet = system.read_house_rules(house_json), system.sheet.from_json(sheet_json, stored=True)
    certain = {key: value for key, value in goal_json.items() if key not in planner.by_chance}
    odds: Sequence[Odds] = ()
    try:
        odds = planner.odds(sheet, planner.goals.read(sheet, goal_json), house)
        return planner.plan(sheet, planner.goals.read(sheet, certain), house), odds
    except Refusal as refusal:
        return str(refusal), odds
