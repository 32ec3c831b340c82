"""Planning a route from a character's current sheet to a goal. Planning never changes a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.approvals.drafts import MAX_PICKS
from campaigns.characters.models import Character
from rules.engine.draft import AnyDraft
from rules.engine.facts import Change, DerivedFact, Fact, changes_between
from rules.engine.model import Json
from rules.engine.planning import Odds, Route
from rules.engine.refusals import Refusal
from rules.engine.route_legs import Leg, NextSteps, next_steps, route_legs
from rules.engine.route_order import LibraryPlanner
from rules.engine.step import AnySheet
from rules.engine.system import AnySystem
from rules.engine.wishes import read_wishes

NO_STEPS = NextSteps()


@dataclass(frozen=True)
class Plan:
    # What the sheet still lacks. It is empty once the goal is reached.
    unmet_changes: Sequence[Change] = ()
    # The reason why no route reaches the goal, or "" if one does.
    impossible: str = ""
    route: Route | None = None
    legs: Sequence[Leg] = ()
    now: NextSteps = NO_STEPS
    odds: Sequence[Odds] = ()

    @property
    def length(self) -> int:
        return _length_of(self.route, self.odds) if self.route else 0


def goal_sheet(system: AnySystem, sheet: AnySheet, goal_json: Json) -> AnySheet:
    """Return the sheet with each value that falls short of the goal raised to meet it."""
    goals = system.require_planner().goals
    goal = goals.read(sheet, goal_json)
    target = goal.wanted.to_json()
    raised = {key: target[key] for key in goals.unmet(goal, sheet)}
    return sheet.from_json(sheet.to_json() | raised, stored=True)


def unmet_changes(character: Character, goal_json: Json) -> list[Change]:
    """Return what the sheet still lacks of the goal. Raise Refusal if the goal no longer fits the sheet."""
    system, house = character.system, character.ruleset.house
    if wishing := system.extras.wishing:
        return [
            each for wish in read_wishes(goal_json) if (each := wishing.lacking(character.sheet, house, wish))
        ]

    def facts(sheet: AnySheet) -> list[Fact]:
        return [fact for fact in system.rules.facts(sheet, house) if not isinstance(fact, DerivedFact)]

    exact = system.require_planner().to_exact_goal(character.sheet, goal_json)
    return changes_between(facts(character.sheet), facts(goal_sheet(system, character.sheet, exact)))


def plan_for(character: Character, goal_json: Json, draft: AnyDraft) -> Plan:
    """Return the plan. Its route begins at the sheet as if the draft's waiting proposals were approved."""
    system, ruleset, start = character.system, draft.ruleset, draft.holds.sheet_if_approved
    try:
        unmet = unmet_changes(character, goal_json)
    except Refusal as refusal:
        return Plan(impossible=f"This goal no longer fits the sheet. {refusal}")
    if not unmet:
        return Plan()
    planner = system.require_planner()
    odds: Sequence[Odds] = ()
    try:
        goal = planner.goals.read(start, planner.to_exact_goal(start, goal_json))
        odds = planner.odds(start, goal, ruleset.house)
        route = _route(character, goal_json, start)
    except Refusal as refusal:
        return Plan(unmet, impossible=str(refusal), odds=odds)
    is_left_to_dice = not route.entries and any(each.by for each in odds)
    roll = planner.next_roll(start, goal, ruleset.house) if is_left_to_dice else None
    now = next_steps(draft, replace(route, entries=[roll]) if roll else route, MAX_PICKS)
    return Plan(unmet, route=route, legs=route_legs(ruleset, start, route), now=now, odds=odds)


def steps_left(character: Character, goal_json: Json) -> int:
    """Return the length of the route from the sheet as it is, or 0 if there is none."""
    planner, sheet = character.system.require_planner(), character.sheet
    try:
        goal = planner.goals.read(sheet, planner.to_exact_goal(sheet, goal_json))
        odds = planner.odds(sheet, goal, character.ruleset.house)
        return _length_of(_route(character, goal_json, sheet), odds)
    except Refusal:
        return 0


def _route(character: Character, goal_json: Json, start: AnySheet) -> Route:
    """Return the route to the goal, leaving out the parts that only dice can give."""
    planner = character.system.require_planner()
    goal = planner.read_sure_goal(start, planner.to_exact_goal(start, goal_json))
    return LibraryPlanner(planner, character.ruleset_with_library, start, goal, character.sheet).route()


def _length_of(route: Route, odds: Sequence[Odds]) -> int:
    """Return the number of the player's steps. Each score that is left to the dice counts as one."""
    return len(odds) + sum(len(entry.required_steps) or bool(entry.free_choice) for entry in route.entries)
