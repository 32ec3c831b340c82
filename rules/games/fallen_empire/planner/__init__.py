"""Fallen Empire's planner. No purchase needs another and order never changes the total, so it is a sum."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.engine.goals import Goal, GoalRules, same_name
from rules.engine.model import Json
from rules.engine.planning import Impossible, Planner, Route, RouteBuilder, RouteEntry, spent_on, split_amount
from rules.engine.refusals import Path
from rules.engine.step import Gate
from rules.games.fallen_empire.awards import AwardPoints
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.purchases import (
    AddAlly,
    AddBox,
    AddDetail,
    AddTrait,
    LearnPath,
    Purchase,
    RaiseAbility,
    SplitHarm,
)
from rules.games.fallen_empire.rolls_and_death import Die, ResolveRoll, StartRoll, TransferToSoul
from rules.games.fallen_empire.sheet import Sheet
from rules.games.fallen_empire.suggestions import UNKNOWN_ENEMY

Builder = RouteBuilder[Sheet, HouseRules]

# More points than any valid sheet can be charged, for finding prices by trying purchases.
UNLIMITED_POINTS = 10**30


class PricedPurchase(NamedTuple):
    purchase: Purchase
    price: int


def route(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> Route:
    wanted = goal.wanted
    for_soul = wanted.soul - start.soul
    _check_life_and_soul(start, goal)
    purchases = _priced_purchases(start, wanted, house)

    builder = Builder(start, house)
    if purchases and start.rolling:
        builder.add(ResolveRoll())
    _buy(builder, purchases)
    _award_up_to(builder, wanted.points + for_soul)
    if start.alive and (for_soul or not wanted.alive):
        builder.add(Die())
    for points in split_amount(for_soul):
        builder.add(TransferToSoul(points=points))
    if "rolling" in goal.keys and builder.sheet.rolling != wanted.rolling:
        builder.add(StartRoll() if wanted.rolling else ResolveRoll())
    return replace(summarize(start, goal, house, builder.entries), is_cheapest=True)


def summarize(start: Sheet, goal: Goal[Sheet], house: HouseRules, entries: Sequence[RouteEntry]) -> Route:
    total = spent_on(entries, start, house)["points"] + goal.wanted.points if entries else 0
    notes = []
    if total > start.points:
        notes.append(f"That is {total - start.points:,} more than you have. Points come with adventures.")
    if goal.wanted.soul > start.soul and start.alive:
        notes.append("Points move to the soul only after death.")
    return Route(entries, Sheet.amount(total, "points") if total else "no points", notes=notes)


def _check_life_and_soul(start: Sheet, goal: Goal[Sheet]) -> None:
    wanted = goal.wanted
    for_soul = wanted.soul - start.soul
    if start.alive:
        if for_soul and "alive" in goal.keys and wanted.alive:
            raise Impossible("Points move to the soul only after death, and this goal asks to stay alive.")
        if (for_soul or not wanted.alive) and "rolling" in goal.keys and wanted.rolling:
            raise Impossible("This goal needs a death, and the dead can't be held for a roll.")
    elif wanted.alive:
        raise Impossible("No step brings the dead back to life.")
    elif (needed := for_soul + wanted.points) > start.points:
        raise Impossible(
            f"This goal takes {Sheet.amount(needed, 'points')}, and the dead earn no more"
            + (f" than the {start.points:,} that they have." if start.points else ".")
        )


def _priced_purchases(start: Sheet, wanted: Sheet, house: HouseRules) -> list[PricedPurchase]:
    """Return the purchases, cheapest first. That order is legal, since each thing's price only rises."""
    trial = Builder(start.replace(points=UNLIMITED_POINTS, rolling=False), house)
    purchases = []
    for purchase in _purchases(start, wanted):
        before = trial.sheet.points
        trial.add(purchase)
        purchases.append(PricedPurchase(purchase, before - trial.sheet.points))
    return sorted(purchases, key=lambda priced: priced.price)


def _purchases(start: Sheet, wanted: Sheet) -> Iterator[Purchase]:
    """Yield what `wanted` adds. Each of its lists of names begins with those in `start`."""
    for ability, value in start.abilities.items():
        yield from (RaiseAbility(ability=ability) for _ in range(value, wanted.abilities[ability]))
    for ability, details in start.details.items():
        yield from (AddDetail(ability=ability, name=name) for name in wanted.details[ability][len(details) :])
    yield from (LearnPath(name=name) for name in wanted.paths[len(start.paths) :])
    yield from (
        AddAlly(name=name, enemy=wanted.allies[name]) for name in wanted.allies if name not in start.allies
    )
    yield from (AddTrait(name=name) for name in wanted.traits[len(start.traits) :])
    for track, boxes in start.boxes.items():
        yield from (AddBox(track=track) for _ in range(boxes, wanted.boxes[track]))
    for severity, boxes in start.harm.items():
        yield from (SplitHarm(severity=severity) for _ in range(boxes, wanted.harm[severity]))


def _buy(builder: Builder, purchases: list[PricedPurchase]) -> None:
    """Add the purchases that are affordable now, and then each of the rest after the award that it needs."""
    points, affordable = builder.sheet.points, []
    for purchase, price in purchases:
        if price > points:
            break
        points -= price
        affordable.append(purchase)
    if ungated := [purchase for purchase in affordable if purchase.gate is Gate.NEVER]:
        builder.add(*ungated)
    for purchase in affordable:
        if purchase.gate is not Gate.NEVER:
            builder.add(purchase)
    for purchase, price in purchases[len(affordable) :]:
        _award_up_to(builder, price)
        builder.add(purchase)


def _award_up_to(builder: Builder, balance: int) -> None:
    for points in split_amount(balance - builder.sheet.points):
        builder.add(AwardPoints(points=points))


def _fill_defaults(start: Sheet, goal: Json) -> Json:
    allies = goal.get("allies")
    if not isinstance(allies, dict):
        return goal
    named = {ally: UNKNOWN_ENEMY if enemy in ({}, None, "") else enemy for ally, enemy in allies.items()}
    return goal | {"allies": named}


def _covers(path: Path, have: str, want: str) -> bool:
    """Return whether `have` satisfies `want`. An ally matches whichever enemy came with them."""
    return path[0] == "allies" or same_name(path, have, want)


PLANNER = Planner(route=route, summarize=summarize, goals=GoalRules(complete=_fill_defaults, covers=_covers))
