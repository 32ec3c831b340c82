"""The cheapest route to a goal: buy all that is within reach, and take an award only when nothing is."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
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
)
from rules.engine.words import join_words, pluralize
from rules.games.c22.deck import GrantCardUpgrade
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.levels import GrantLevel
from rules.games.c22.planner import deck_upgrades, purchases
from rules.games.c22.planner.goals import GOALS, potentials_needed
from rules.games.c22.planner.purchases import Purchase
from rules.games.c22.sheet import C22Step, Sheet
from rules.games.c22.suggestions import is_listed

# Purchases that must be made in order. One chain waits for another only through a Potential.
Chain = deque[Purchase]


class Derived(Model):
    recovery: Count = 0


class JoiningBuilder(RouteBuilder[Sheet, HouseRules]):
    """Joins each run of awards, or of purchases, into one entry. Filler and gated steps keep their own."""

    _can_join = False

    def take(self, step: C22Step, free_choice: str = "") -> None:
        is_plain = not free_choice and not step.is_unusual(self.sheet)
        self.add(step, filler=frozenset([0] if free_choice else []), free_choice=free_choice)
        if is_plain and self._can_join and self.entries[-2].steps[0].gm_only == step.gm_only:
            self.entries[-2:] = [RouteEntry((*self.entries[-2].steps, step))]
        self._can_join = is_plain


def route(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> Route:
    """Every purchase is needed, and every award is taken only when stuck, so no route is cheaper."""
    wanted = goal.wanted
    recovery = Derived.read(goal.derived, "The goal isn't well-formed").recovery
    cards = deque(
        Purchase(step, 1, "card_upgrades") for step in deck_upgrades.upgrades(start.deck, wanted.deck)
    )
    growth = _growth(start, wanted, house)
    spent: Counter[str] = Counter()
    for chain in (cards, *growth):
        for purchase in chain:
            spent[purchase.balance] += purchase.price

    builder = JoiningBuilder(start, house)
    while True:
        _buy(builder, [cards, *growth])
        growth = [chain for chain in growth if chain]
        sheet = builder.sheet
        # Levels come first because they bring card upgrades, which leaves the fewest to be given.
        if growth or sheet.recovery < recovery or _needs_a_level(sheet, wanted):
            builder.take(GrantLevel())
        elif cards or sheet.card_upgrades < wanted.card_upgrades:
            builder.take(GrantCardUpgrade())
        else:
            return _described(builder.entries, spent, house)


def _growth(start: Sheet, wanted: Sheet, house: HouseRules) -> list[Chain]:
    """The chains that only levels pay for: Potentials first, and skills that wait for the Dealer last."""
    skills = sorted(
        wanted.skills.items(),
        key=lambda pair: pair[0] not in start.skills and not is_listed(pair[0], pair[1].potential),
    )
    chains = _within_budget(
        *(purchases.for_style(start, name, effects) for name, effects in wanted.styles.items()),
        *(purchases.for_skill(start, name, skill, house) for name, skill in skills),
    )
    potentials = potentials_needed(start, wanted)
    return [*_within_budget(purchases.for_potentials(start, potentials, house)), *chains]


def _within_budget(*lazy_chains: Iterator[Purchase]) -> list[Chain]:
    chains: list[Chain] = []
    room = MAX_ROUTE_STEPS
    for lazy in lazy_chains:
        chains.append(deque(islice(lazy, room + 1)))
        room -= len(chains[-1])
        if room < 0:
            raise Impossible(TOO_MANY_STEPS)
    return chains


def _buy(builder: JoiningBuilder, chains: Iterable[Chain]) -> None:
    for chain in chains:
        while chain and chain[0].is_within_reach(builder.sheet):
            purchase = chain.popleft()
            builder.take(purchase.step, purchase.free_choice)


def _needs_a_level(sheet: Sheet, wanted: Sheet) -> bool:
    return (
        sheet.level < wanted.level
        or sheet.skill_points < wanted.skill_points
        or sheet.potential_raises < wanted.potential_raises
    )


def _described(entries: Sequence[RouteEntry], spent: Counter[str], house: HouseRules) -> Route:
    taken = Counter(type(step) for entry in entries for step in entry.steps)
    levels, gifts = taken[GrantLevel], taken[GrantCardUpgrade]
    prices = [Sheet.amount(spent[balance], balance) for balance in Sheet.BALANCES if spent[balance]]
    awards = [
        pluralize(number, name) for number, name in ((levels, "level"), (gifts, "card upgrade")) if number
    ]
    notes = [f"The Dealer must grant {join_words(awards)}."] if awards else []
    if gifts:
        sources = "Levels and Black Jokers" if house.upgrades_per_level else "Black Jokers"
        notes.append(f"{sources} bring card upgrades too, and those serve as well as the Dealer's gifts.")
    return Route(entries, cost=join_words(prices or awards) or "nothing", is_cheapest=True, notes=notes)


PLANNER = Planner(route=route, goals=GOALS)
