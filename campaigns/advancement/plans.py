"""A goal worked out for a character as it stands. Planning never changes a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.characters.models import Character
from campaigns.speed.memory import remembered
from rules.engine.dice import RolledStep
from rules.engine.facts import Change, DerivedFact, Fact, changes_between
from rules.engine.model import Json
from rules.engine.planning import Odds, Route
from rules.engine.refusals import Refusal
from rules.engine.ruleset import AnyRuleset
from rules.engine.stages import Stage, next_steps, required_steps, route_stages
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
        return (
            sum(len(required_steps(entry)) or bool(entry.filler) for entry in self.route.entries)
            if self.route
            else 0
        )

    @property
    def can_begin(self) -> bool:
        """Whether anything can be bought now. That may be a free choice, and so none of `next_steps`."""
        return bool(self.stages) and not self.stages[0].awards

    @property
    def next_roll(self) -> AnyStep | None:
        return next((step for step in self.next_steps if isinstance(step, RolledStep)), None)


def goal_sheet(system: AnySystem, sheet: AnySheet, goal_json: Json) -> AnySheet:
    """The sheet, raised to the goal."""
    goals = system.require_planner().goals
    goal = goals.read(sheet, goal_json)
    wanted = goal.wanted.to_json()
    raised = {key: wanted[key] for key in goals.unmet(goal, sheet)}
    return sheet.from_json(sheet.to_json() | raised, stored=True)


# When one character changes, the party's goals are listed again, and the others' needn't be worked out.
@remembered
def wants(system: AnySystem, ruleset: AnyRuleset, sheet: AnySheet, goal_json: Json) -> list[Change]:
    def facts(of: AnySheet) -> list[Fact]:
        return [fact for fact in system.rules.facts(of, ruleset.house) if not isinstance(fact, DerivedFact)]

    return changes_between(facts(sheet), facts(goal_sheet(system, sheet, goal_json)))


def plan_for(character: Character, goal_json: Json, ahead: AnySheet) -> Plan:
    """The route begins from `ahead`: the sheet as if the waiting proposals were approved."""
    return _plan(character.campaign.system, character.campaign.ruleset, character.sheet, goal_json, ahead)


# A sheet is shown far more often than it changes, and a hard goal takes up to a second.
@remembered
def _plan(system: AnySystem, ruleset: AnyRuleset, sheet: AnySheet, goal_json: Json, ahead: AnySheet) -> Plan:
    try:
        wanted = wants(system, ruleset, sheet, goal_json)
    except Refusal as refusal:
        return Plan(impossible=f"This goal no longer fits the sheet. {refusal}")
    if not wanted:
        return Plan()
    planner = system.require_planner()
    certain = {key: value for key, value in goal_json.items() if key not in planner.by_chance}
    odds: Sequence[Odds] = ()
    try:
        odds = planner.odds(ahead, planner.goals.read(ahead, goal_json), ruleset.house)
        route = planner.plan(ahead, planner.goals.read(ahead, certain), ruleset.house)
    except Refusal as refusal:
        return Plan(wanted, impossible=str(refusal), odds=odds)
    steps, free_choice = next_steps(ruleset, ahead, route)
    return Plan(
        wanted,
        route=route,
        stages=route_stages(ruleset, ahead, route),
        next_steps=steps,
        free_choice=free_choice,
        odds=odds,
    )
