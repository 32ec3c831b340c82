"""The exact odds of reaching an ability score, or a Body or Spirit, by each future level."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from rules.engine.goals import Goal
from rules.engine.planning import Odds
from rules.games.four_color_hack.abilities import ABILITIES, D20, chance_to_rise
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.rolls import TOTALS, totals_raised_by
from rules.games.four_color_hack.sheet import Sheet

MAX_LEVELS = 30
# With no level in the goal, the odds run this many levels past the first at which it could be met.
EXTRA_LEVELS = 5
D8 = 8

# A distribution: for each gain, the number of equally likely rolls that give it.
Distribution = Counter[int]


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
    gains = _ability_gains(start.abilities[ability], dice=2)
    note = f"This assumes that {ability} is rolled twice at every level-up."
    if 0 < levels < gain:
        note += f" It rises by 1 at most each time, so level {start.level + gain} is the soonest."
    return _by_level(what, start, gains, gain, levels or gain + EXTRA_LEVELS, note)


def _total_odds(start: Sheet, total: str, value: int, levels: int, house: HouseRules) -> Odds:
    name, gain = total.capitalize(), value - getattr(start, total)
    scores = [start.abilities[ability] for ability in ABILITIES if total in totals_raised_by(ability, house)]
    soonest = -(-gain // (D8 - 1 + len(scores)))
    note = f"This assumes that {name} gets the d8, and each ability one roll, at every level-up."
    return _by_level(
        f"{name} {value}", start, _total_gains(scores), gain, levels or soonest + EXTRA_LEVELS, note
    )


def _by_level(
    what: str, start: Sheet, gains: Iterator[Distribution], gain: int, levels: int, note: str
) -> Odds:
    rows = [
        (f"level {level}", Fraction(sum(counts[each] for each in counts if each >= gain), counts.total()))
        for level, counts in enumerate(islice(gains, min(levels, MAX_LEVELS)), start.level + 1)
    ]
    if levels > MAX_LEVELS:
        note += f" Only the next {MAX_LEVELS} levels are worked out."
    return Odds(what, rows, note)


def _ability_gains(score: int, dice: int) -> Iterator[Distribution]:
    """Yield the distribution of an ability's gain after one level-up, after two, and so on."""
    outcomes = D20**dice
    hits = [int(chance_to_rise(each, dice) * outcomes) for each in range(score, max(score, D20) + 1)]
    counts = Counter({0: 1})
    while True:
        risen = Counter({gain + 1: number * hits[gain] for gain, number in counts.items()})
        counts = risen + Counter({gain: number * (outcomes - hits[gain]) for gain, number in counts.items()})
        yield counts


def _total_gains(scores: list[int]) -> Iterator[Distribution]:
    """Yield the distribution of Body's or Spirit's gain after each level-up, from d8s and these scores."""
    abilities = [_ability_gains(score, dice=1) for score in scores]
    from_d8s = Counter({0: 1})
    while True:
        counts = from_d8s = _convolve(from_d8s, Counter(range(D8)))
        for ability_gains in abilities:
            counts = _convolve(counts, next(ability_gains))
        yield counts


def _convolve(first: Distribution, second: Distribution) -> Distribution:
    counts: Distribution = Counter()
    for gain, number in first.items():
        for more, times in second.items():
            counts[gain + more] += number * times
    return counts
