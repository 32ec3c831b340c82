"""What a game's planner is given, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from rules.engine.goals import Goal, GoalRules
from rules.engine.refusals import Refusal
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep, apply_entry
from rules.engine.words import humanize_key

MAX_ROUTE_STEPS = 2000
TOO_MANY_STEPS = f"That goal is more than {MAX_ROUTE_STEPS:,} steps away. Set a nearer one first."


class Impossible(Refusal):
    """No route reaches the goal. The message says which part, and why."""


class RouteEntry(NamedTuple):
    """One entry of a route: either awards of the GM's, or steps of the player's."""

    steps: Sequence[AnyStep]
    # The indexes of steps that only fill the entry up, and could as well be others.
    filler: frozenset[int] = frozenset()
    # What the player may pick in their place, such as "a second option".
    free_choice: str = ""


@dataclass(frozen=True)
class Route:
    entries: Sequence[RouteEntry]
    # What it takes in all, by the game's own measure: "2 advancements".
    cost: str
    # Whether no cheaper route can exist.
    is_cheapest: bool
    # Sentences for the player, such as where an award comes from.
    notes: Sequence[str] = ()


class RouteBuilder(Generic[S, H]):
    """Tries each entry as it is added, so that a planner has no rule of its own about what is legal."""

    def __init__(self, start: S, house: H) -> None:
        self.sheet, self.house = start, house
        self.entries: list[RouteEntry] = []
        self._steps = 0

    def add(self, *steps: AnyStep, filler: frozenset[int] = frozenset(), free_choice: str = "") -> None:
        """Add a entry. If the rules refuse it, their reason is why the goal is impossible."""
        self._steps += len(steps)
        if self._steps > MAX_ROUTE_STEPS:
            raise Impossible(TOO_MANY_STEPS)
        try:
            self.sheet = apply_entry(self.sheet, steps, self.house)
        except Refusal as refusal:
            raise Impossible(str(refusal)) from None
        self.entries.append(RouteEntry(steps, filler, free_choice))


class Odds(NamedTuple):
    """The exact chance of something by each of several moments."""

    what: str
    by: Sequence[tuple[str, Fraction]]
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Planner(Generic[S, H]):
    # A cheapest route, with each award as late as it can come, or Impossible.
    route: Callable[[S, Goal[S], H], Route]
    goals: GoalRules = field(default_factory=GoalRules)
    # Top-level keys that only dice can raise. The site leaves them out of the route, and shows their odds.
    by_chance: tuple[str, ...] = ()
    odds: Callable[[S, Goal[S], H], Sequence[Odds]] = lambda start, goal, house: ()

    def plan(self, start: S, goal: Goal[S], house: H) -> Route:
        """The game's route, checked: it is legal, and it arrives."""
        route = self.route(start, goal, house)
        check = RouteBuilder(start, house)
        for entry in route.entries:
            check.add(*entry.steps)
        if unmet := self.goals.unmet(goal, check.sheet):
            raise Impossible(f"No step can give the {humanize_key(unmet[0])} that this goal asks for.")
        return route


AnyPlanner = Planner[Any, Any]
