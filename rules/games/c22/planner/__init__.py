"""C22's planner: buy everything that is affordable, and take an award only when nothing is."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from rules.engine.goals import Goal
from rules.engine.model import Model
from rules.engine.numbers import Count
from rules.engine.planning import (
    MAX_ROUTE_STEPS,
    TOO_MANY_STEPS,
    Impossible,
    Planner,
    Route,
    RouteBuilder,
    RouteEntry,
    spent_on,
)
from rules.engine.words import join_words, pluralize
from rules.games.c22.deck import GrantCardUpgrade
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.levels import GrantLevel
from rules.games.c22.planner import deck_upgrades, purchases
from rules.games.c22.planner.deck_goals import to_exact_goal, to_lasting_goal
from rules.games.c22.planner.goals import GOALS, potentials_needed
from rules.games.c22.planner.purchases import Purchase
from rules.games.c22.sheet import C22Step, Sheet
from rules.games.c22.skills import RaiseSpecific
from rules.games.c22.suggestions import is_listed

# Purchases that must be made in order. Chains depend on each other only through Potentials.
Chain = deque[Purchase]


class DerivedGoal(Model):
    recovery: Count = 0


class MergingRouteBuilder(RouteBuilder[Sheet, HouseRules]):
    """Merges consecutive awards, or purchases, into one entry. Filler and gated steps stay separate."""

    _can_merge = False

    def buy(self, purchase: Purchase) -> None:
        if not purchase.free_choice:
            self.add_step(purchase.step)
            return
        self.add(
            purchase.step,
            filler=frozenset([0]),
            free_choice=purchase.free_choice,
            begun=purchase.begun,
            spare=purchase.spare,
        )
        self._can_merge = False

    def add_step(self, step: C22Step) -> None:
        is_mergeable = not step.is_unusual(self.sheet)
        self.add(step)
        if is_mergeable and self._can_merge and self.entries[-2].steps[0].gm_only == step.gm_only:
            self.entries[-2:] = [RouteEntry((*self.entries[-2].steps, step))]
        self._can_merge = is_mergeable


def route(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> Route:
    """Return a cheapest route: every purchase is required, and an award is taken only when stuck."""
    wanted = goal.wanted
    recovery = DerivedGoal.read(goal.derived, "The goal isn't well-formed").recovery
    cards = deque(
        Purchase(step, 1, "card_upgrades") for step in deck_upgrades.upgrades(start.deck, wanted.deck)
    )
    level_chains = _level_chains(start, wanted, house)
    potentials = potentials_needed(start, wanted)

    builder = MergingRouteBuilder(start, house)
    while True:
        _buy_available(builder, [cards, *level_chains], potentials)
        level_chains = [chain for chain in level_chains if chain]
        sheet = builder.sheet
        # Levels come first: they bring card upgrades too, so the Dealer has the fewest left to grant.
        if level_chains or sheet.recovery < recovery or _needs_a_level(sheet, wanted):
            builder.add_step(GrantLevel())
        elif cards or sheet.card_upgrades < wanted.card_upgrades:
            builder.add_step(GrantCardUpgrade())
        else:
            return replace(summarize(start, goal, house, builder.entries), is_cheapest=True)


def _level_chains(start: Sheet, wanted: Sheet, house: HouseRules) -> list[Chain]:
    """Return the chains that only levels pay for: Potentials first, and gated skills last."""
    skills = sorted(
        wanted.skills.items(),
        key=lambda pair: pair[0] not in start.skills and not is_listed(pair[0], pair[1].potential),
    )
    chains = _within_step_limit(
        *(purchases.for_style(start, name, effects) for name, effects in wanted.styles.items()),
        *(purchases.for_skill(start, name, skill, house) for name, skill in skills),
    )
    potentials = potentials_needed(start, wanted)
    return [*_within_step_limit(purchases.for_potentials(start, potentials, house)), *chains]


def _within_step_limit(*lazy_chains: Iterator[Purchase]) -> list[Chain]:
    chains: list[Chain] = []
    steps_left = MAX_ROUTE_STEPS
    for lazy in lazy_chains:
        chains.append(deque(islice(lazy, steps_left + 1)))
        steps_left -= len(chains[-1])
        if steps_left < 0:
            raise Impossible(TOO_MANY_STEPS)
    return chains


def _buy_available(
    builder: MergingRouteBuilder, chains: Iterable[Chain], potentials: Mapping[str, int]
) -> None:
    for chain in chains:
        while chain and chain[0].is_available(builder.sheet):
            builder.buy(_with_free_rank(chain.popleft(), builder.sheet, potentials))


def _with_free_rank(purchase: Purchase, sheet: Sheet, potentials: Mapping[str, int]) -> Purchase:
    """Return the purchase. A Specific rank takes its free General rank whenever the Potential has room.

    `potentials` has the scores that the goal needs. One that is higher now was raised as a free choice.
    """
    step = purchase.step
    if not isinstance(step, RaiseSpecific) or purchase.free_choice:
        return purchase
    _, skill = step.find_or_add(step.skill, sheet)
    cap = min(sheet.potentials[skill.potential], potentials[skill.potential])
    return purchase._replace(step=step.replace(with_general=skill.ranks < cap))


def _needs_a_level(sheet: Sheet, wanted: Sheet) -> bool:
    return (
        sheet.level < wanted.level
        or sheet.skill_points < wanted.skill_points
        or sheet.potential_raises < wanted.potential_raises
    )


def summarize(start: Sheet, goal: Goal[Sheet], house: HouseRules, entries: Sequence[RouteEntry]) -> Route:
    spent = spent_on(entries, start, house)
    taken = Counter(type(step) for entry in entries for step in entry.steps)
    levels, granted_upgrades = taken[GrantLevel], taken[GrantCardUpgrade]
    prices = [Sheet.amount(spent[balance], balance) for balance in Sheet.BALANCES if spent[balance]]
    awards = [
        pluralize(number, name)
        for number, name in ((levels, "level"), (granted_upgrades, "card upgrade"))
        if number
    ]
    notes = [f"The Dealer must grant {join_words(awards)}."] if awards else []
    if granted_upgrades:
        sources = "Levels and Black Jokers" if house.upgrades_per_level else "Black Jokers"
        notes.append(f"{sources} bring card upgrades too, and those serve as well as the Dealer's gifts.")
    return Route(entries, cost=join_words(prices or awards) or "nothing", notes=notes)


PLANNER = Planner(
    route=route,
    summarize=summarize,
    goals=GOALS,
    to_lasting_goal=to_lasting_goal,
    to_exact_goal=to_exact_goal,
)
