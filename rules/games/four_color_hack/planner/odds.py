"""The exact odds of reaching an ability score, or a Body or Spirit, by each coming level."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from rules.engine.goals import Goal
from rules.engine.planning import Odds
from rules.games.four_color_hack.abilities import ABILITIES, D20, chance_to_rise
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.rolls import TOTALS, totals_fed_by
from rules.games.four_color_hack.sheet import Sheet

MOST_LEVELS = 30
# With no level in the goal, the odds run this many levels past the first at which it could be met.
LEVELS_BEYOND = 5
D8 = 8

# For each gain, the number of equally likely ways in which the dice can give it.
Ways = Counter[int]


def odds(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> list[Odds]:
    wanted = goal.wanted
    levels = wanted.level - start.level
    return [
        *(
            _ability_odds(start, name, wanted.abilities[name], levels)
            for name in ABILITIES
            if wanted.abilities[name] > start.abilities[name]
        ),
        *(
            _total_odds(start, total, getattr(wanted, total), levels, house)
            for total in TOTALS
            if getattr(wanted, total) > getattr(start, total)
        ),
    ]


def _ability_odds(start: Sheet, ability: str, score: int, levels: int) -> Odds:
    what, gain = f"{ability} {score}", score - start.abilities[ability]
    if score > D20:
        return Odds(what, [], f"No ability rises past {D20}.")
    gains = _rises(start.abilities[ability], dice=2)
    note = f"This assumes that {ability} is rolled twice at every level-up."
    if 0 < levels < gain:
        note += f" It rises by 1 at most each time, so level {start.level + gain} is the soonest."
    return _by_level(what, start, gains, gain, levels or gain + LEVELS_BEYOND, note)


def _total_odds(start: Sheet, total: str, value: int, levels: int, house: HouseRules) -> Odds:
    name, gain = total.capitalize(), value - getattr(start, total)
    scores = [start.abilities[ability] for ability in ABILITIES if total in totals_fed_by(ability, house)]
    soonest = -(-gain // (D8 - 1 + len(scores)))
    note = f"This assumes that {name} gets the d8, and each ability one roll, at every level-up."
    return _by_level(f"{name} {value}", start, _growth(scores), gain, levels or soonest + LEVELS_BEYOND, note)


def _by_level(what: str, start: Sheet, gains: Iterator[Ways], gain: int, levels: int, note: str) -> Odds:
    rows = [
        (f"level {level}", Fraction(sum(ways[each] for each in ways if each >= gain), ways.total()))
        for level, ways in enumerate(islice(gains, min(levels, MOST_LEVELS)), start.level + 1)
    ]
    if levels > MOST_LEVELS:
        note += f" Only the next {MOST_LEVELS} levels are worked out."
    return Odds(what, rows, note)


def _rises(score: int, dice: int) -> Iterator[Ways]:
    """An ability's gain after one level-up, after two, and so on."""
    falls = D20**dice
    hits = [int(chance_to_rise(each, dice) * falls) for each in range(score, max(score, D20) + 1)]
    ways = Counter({0: 1})
    while True:
        risen = Counter({gain + 1: number * hits[gain] for gain, number in ways.items()})
        ways = risen + Counter({gain: number * (falls - hits[gain]) for gain, number in ways.items()})
        yield ways


def _growth(scores: list[int]) -> Iterator[Ways]:
    """A total's gain after each level-up, from its d8s and from the abilities with these scores."""
    abilities = [_rises(score, dice=1) for score in scores]
    from_d8s = Counter({0: 1})
    while True:
        ways = from_d8s = _added(from_d8s, Counter(range(D8)))
        for rises in abilities:
            ways = _added(ways, next(rises))
        yield ways


def _added(first: Ways, second: Ways) -> Ways:
    ways: Ways = Counter()
    for gain, number in first.items():
        for more, times in second.items():
            ways[gain + more] += number * times
    return ways
