"""The types that every game's planner takes and returns."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Generic, NamedTuple

from rules.engine.goals import Goal, GoalRules
from rules.engine.model import Json
from rules.engine.numbers import LARGEST_AMOUNT
from rules.engine.refusals import Refusal
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep, apply_entry
from rules.engine.words import humanize_key, pluralize

MAX_ROUTE_STEPS = 2000
TOO_MANY_STEPS = f"That goal is more than {MAX_ROUTE_STEPS:,} steps away. Set a nearer one first."


class Impossible(Refusal):
    """No route reaches the goal. The message says which part, and why."""


class RouteEntry(NamedTuple):
    """One entry of a route: either the GM's awards or the player's steps."""

    steps: Sequence[AnyStep]
    # The indexes of filler steps: those that the entry needs to be complete, but the goal doesn't need.
    filler: frozenset[int] = frozenset()
    # Describes what the player may pick instead of the filler, such as "a second option".
    free_choice: str = ""
    # The fields of a filler or rolled step that the goal does need. They prefill the player's form.
    begun: Json | None = None
    # The numbers that a filler step raises only by example, each as a key of the sheet and a name in it.
    spare: Sequence[tuple[str, str]] = ()
    # Why the entry can't be sent as it stands, such as a required step whose name is only a placeholder.
    obstacle: str = ""

    @property
    def is_award(self) -> bool:
        return any(step.gm_only for step in self.steps)

    @property
    def required_steps(self) -> list[AnyStep]:
        """The player's steps that the goal needs."""
        return [
            step for index, step in enumerate(self.steps) if not step.gm_only and index not in self.filler
        ]

    @property
    def sure_steps(self) -> list[AnyStep]:
        """The steps without the filler. An entry of filler alone keeps it, as the goal needs part of it."""
        return self.required_steps if self.filler and self.required_steps else list(self.steps)

    def without_filler(self) -> "RouteEntry":
        """Return the entry with only its sure steps. Its `free_choice` still says what they leave to pick."""
        return self._replace(steps=self.sure_steps, filler=frozenset()) if self.required_steps else self

    def sure_sheet(self, before: S, house: object) -> S:
        """Return the sheet that the entry leads to, whatever the player makes of its free choice."""
        sheet = before
        for step in self.sure_steps:
            sheet = step.apply(sheet, house)
        for key, name in self.spare:
            sheet = sheet.replace(**{key: getattr(sheet, key) | {name: getattr(before, key)[name]}})
        return sheet.without_transient_state()


def spent_on(entries: Sequence[RouteEntry], sheet: S, house: object) -> Counter[str]:
    """Return how much of each balance the entries spend."""
    spent: Counter[str] = Counter()
    for entry in entries:
        before, sheet = sheet, entry.sure_sheet(sheet, house)
        spent += Counter(before.balances()) - Counter(sheet.balances())
    return spent


@dataclass(frozen=True)
class Route:
    entries: Sequence[RouteEntry]
    # The total cost, in the game's own terms: "2 advancements".
    cost: str
    # Whether no cheaper route can exist.
    is_cheapest: bool = False
    # Sentences for the player, such as where an award comes from.
    notes: Sequence[str] = ()


def split_amount(amount: int) -> list[int]:
    """Return the amount in parts that each fit in one step. For 0 or less there are none."""
    return [min(left, LARGEST_AMOUNT) for left in range(amount, 0, -LARGEST_AMOUNT)]


class RouteBuilder(Generic[S, H]):
    """Applies each entry as it is added, so that a planner needn't repeat the rules."""

    def __init__(self, start: S, house: H) -> None:
        self.sheet, self.house = start, house
        self.entries: list[RouteEntry] = []
        self._step_count = 0

    def add(
        self,
        *steps: AnyStep,
        filler: frozenset[int] = frozenset(),
        free_choice: str = "",
        begun: Json | None = None,
        spare: Sequence[tuple[str, str]] = (),
    ) -> None:
        self.add_entry(RouteEntry(steps, filler, free_choice, begun, spare))

    def add_entry(self, entry: RouteEntry) -> None:
        """Add an entry. If the rules refuse it, raise Impossible with their reason."""
        self._step_count += len(entry.steps)
        if self._step_count > MAX_ROUTE_STEPS:
            raise Impossible(TOO_MANY_STEPS)
        try:
            self.sheet = apply_entry(self.sheet, entry.steps, self.house)
        except Refusal as refusal:
            raise Impossible(str(refusal)) from None
        self.entries.append(entry)


class Odds(NamedTuple):
    """The exact chance of reaching `what` by each of several points, such as levels."""

    what: str
    by: Sequence[tuple[str, Fraction]]
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Planner(Generic[S, H]):
    # Returns a cheapest route, with each award as late as possible, or raises Impossible.
    route: Callable[[S, Goal[S], H], Route]
    # Returns the route that has these entries, with its cost and notes. The library may have reordered them.
    summarize: Callable[[S, Goal[S], H, Sequence[RouteEntry]], Route] = lambda start, goal, house, entries: (
        Route(entries, pluralize(sum(len(entry.required_steps) for entry in entries), "step"))
    )
    goals: GoalRules = field(default_factory=GoalRules)
    # Top-level keys that only dice can raise. The site leaves them out of the route, and shows their odds.
    by_chance: tuple[str, ...] = ()
    odds: Callable[[S, Goal[S], H], Sequence[Odds]] = lambda start, goal, house: ()
    # Returns the roll that the odds assume next, if the sheet can make it. It follows the route.
    next_roll: Callable[[S, Goal[S], H], RouteEntry | None] = lambda start, goal, house: None
    # A saved goal must stay valid while the sheet changes, which one with an `exact` key doesn't. The first
    # function converts a goal for saving, and the second converts it back for the present sheet.
    to_lasting_goal: Callable[[S, Json], Json] = lambda sheet, goal: goal
    to_exact_goal: Callable[[S, Json], Json] = lambda sheet, goal: goal

    def read_sure_goal(self, start: S, data: Json) -> Goal[S]:
        """Read a goal, and set aside as `hoped` the parts that only dice can give."""
        sure = self.goals.read(
            start, {key: value for key, value in data.items() if key not in self.by_chance}
        )
        return replace(sure, hoped=self.goals.read(start, data).wanted) if self.by_chance else sure

    def plan(self, start: S, goal: Goal[S], house: H) -> Route:
        """Return the game's route, after checking that it is legal and reaches the goal."""
        route = self.route(start, goal, house)
        builder = RouteBuilder(start, house)
        for entry in route.entries:
            builder.add(*entry.steps)
        if unmet := self.goals.unmet(goal, builder.sheet):
            raise Impossible(f"No step can give the {humanize_key(unmet[0])} that this goal asks for.")
        return route
