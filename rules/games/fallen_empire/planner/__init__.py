"""The route to a goal. No purchase needs another, and no order changes the total, so it is a sum."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.engine.goals import Goal, GoalRules, same_name
from rules.engine.model import Json
from rules.engine.names import normalize_name
from rules.engine.numbers import LARGEST_AMOUNT
from rules.engine.planning import Impossible, Planner, Route, RouteBuilder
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

# More points than any well-formed sheet can be charged, for asking prices with.
PLENTY = 10**30


class Priced(NamedTuple):
    purchase: Purchase
    price: int


def route(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> Route:
    wanted = goal.wanted
    for_soul = wanted.soul - start.soul
    _check_fate(start, goal)
    bill = _bill(start, wanted, house)

    builder = Builder(start, house)
    if bill and start.rolling:
        builder.add(ResolveRoll())
    _buy(builder, bill)
    _earn(builder, wanted.points + for_soul)
    if start.alive and (for_soul or not wanted.alive):
        builder.add(Die())
    for points in _instalments(for_soul):
        builder.add(TransferToSoul(points=points))
    if "rolling" in goal.keys and builder.sheet.rolling != wanted.rolling:
        builder.add(StartRoll() if wanted.rolling else ResolveRoll())

    total = sum(price for _, price in bill) + for_soul + wanted.points if builder.entries else 0
    notes = []
    if total > start.points:
        notes.append(f"That is {total - start.points:,} more than you have. Points come with adventures.")
    if for_soul and start.alive:
        notes.append("Points move to the soul only after death.")
    return Route(builder.entries, Sheet.amount(total, "points"), is_cheapest=True, notes=notes)


def _check_fate(start: Sheet, goal: Goal[Sheet]) -> None:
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
            f"This goal takes {Sheet.amount(needed, 'points')}, and the dead earn no more "
            f"than the {start.points} that they have."
        )


def _bill(start: Sheet, wanted: Sheet, house: HouseRules) -> list[Priced]:
    """Cheapest first, so that most is bought soonest. Each thing's prices rise, so it keeps its order."""
    rich = Builder(start.replace(points=PLENTY, rolling=False), house)
    bill = []
    for purchase in _purchases(start, wanted):
        before = rich.sheet.points
        rich.add(purchase)
        bill.append(Priced(purchase, before - rich.sheet.points))
    return sorted(bill, key=lambda priced: priced.price)


def _purchases(start: Sheet, wanted: Sheet) -> Iterator[Purchase]:
    for ability, value in start.abilities.items():
        yield from (RaiseAbility(ability=ability) for _ in range(value, wanted.abilities[ability]))
    for ability, details in start.details.items():
        yield from (AddDetail(ability=ability, name=name) for name in _new(wanted.details[ability], details))
    yield from (LearnPath(name=name) for name in _new(wanted.paths, start.paths))
    yield from (AddAlly(name=name, enemy=wanted.allies[name]) for name in _new(wanted.allies, start.allies))
    yield from (AddTrait(name=name) for name in _new(wanted.traits, start.traits))
    for track, boxes in start.boxes.items():
        yield from (AddBox(track=track) for _ in range(boxes, wanted.boxes[track]))
    for severity, boxes in start.harm.items():
        yield from (SplitHarm(severity=severity) for _ in range(boxes, wanted.harm[severity]))


def _new(names: Iterable[str], known: Iterable[str]) -> list[str]:
    folded = set(map(normalize_name, known))
    return [name for name in names if normalize_name(name) not in folded]


def _buy(builder: Builder, bill: list[Priced]) -> None:
    """Spend what is in hand, and then earn each purchase as its turn comes."""
    points, now = builder.sheet.points, []
    for purchase, price in bill:
        if price > points:
            break
        points -= price
        now.append(purchase)
    if ungated := [purchase for purchase in now if purchase.gate is Gate.NEVER]:
        builder.add(*ungated)
    for purchase in now:
        if purchase.gate is not Gate.NEVER:
            builder.add(purchase)
    for purchase, price in bill[len(now) :]:
        _earn(builder, price)
        builder.add(purchase)


def _earn(builder: Builder, balance: int) -> None:
    for points in _instalments(balance - builder.sheet.points):
        builder.add(AwardPoints(points=points))


def _instalments(points: int) -> Iterator[int]:
    return (min(left, LARGEST_AMOUNT) for left in range(points, 0, -LARGEST_AMOUNT))


def _complete(start: Sheet, goal: Json) -> Json:
    allies = goal.get("allies")
    if not isinstance(allies, dict):
        return goal
    named = {ally: UNKNOWN_ENEMY if enemy in ({}, None, "") else enemy for ally, enemy in allies.items()}
    return goal | {"allies": named}


def _covers(path: Path, have: str, want: str) -> bool:
    """An ally is the same ally, whichever enemy came with them."""
    return path[0] == "allies" or same_name(path, have, want)


PLANNER = Planner(route=route, goals=GoalRules(complete=_complete, covers=_covers))
