"""The exact odds of reaching an ability score, or a Body or Spirit, by each future level."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, islice, repeat
from typing import NamedTuple

from rules.engine.goals import Goal
from rules.engine.planning import Odds
from rules.engine.words import pluralize
from rules.games.four_color_hack.abilities import ABILITIES, D20, chance_to_rise
from rules.games.four_color_hack.house_rules import HouseRules
from rules.games.four_color_hack.planner.level_up_choices import choices_for
from rules.games.four_color_hack.rolls import TOTALS, Choices, totals_raised_by
from rules.games.four_color_hack.sheet import Sheet

MAX_LEVELS = 30
# With no level in the goal, the odds run this many levels past the first at which it could be met.
EXTRA_LEVELS = 5
D6, D8 = 6, 8

# A distribution: for each gain, the number of equally likely rolls that give it.
Distribution = Counter[int]


class _LevelUps(NamedTuple):
    """The choices that a route makes: in its first level-ups, which each bring a skill, and in the rest."""

    skills: int
    with_skill: Choices
    usual: Choices

    def d20s(self, ability: str) -> Iterator[int]:
        """Yield how often the ability is rolled at each level-up."""
        return chain(repeat(self.with_skill.d20s(ability), self.skills), repeat(self.usual.d20s(ability)))

    def lost_rolls(self, ability: str) -> int:
        return self.skills if ability in self.with_skill.skip else 0


def odds(start: Sheet, goal: Goal[Sheet], house: HouseRules) -> list[Odds]:
    wanted = goal.wanted
    levels = wanted.level - start.level
    level_ups = _LevelUps(
        len(wanted.skills) - len(start.skills),
        choices_for(start, wanted, house, with_skill=True),
        choices_for(start, wanted, house, with_skill=False),
    )
    return [
        *(
            _ability_odds(start, name, wanted.abilities[name], levels, level_ups)
            for name in ABILITIES
            if wanted.abilities[name] > start.abilities[name]
        ),
        *(
            _total_odds(start, total, getattr(wanted, total), levels, level_ups, house)
            for total in TOTALS
            if getattr(wanted, total) > getattr(start, total)
        ),
    ]


def _ability_odds(start: Sheet, ability: str, score: int, levels: int, level_ups: _LevelUps) -> Odds:
    what, gain = f"{ability} {score}", score - start.abilities[ability]
    if score > D20:
        return Odds(what, [], f"No ability rises past {D20}.")
    gains = _ability_gains(start.abilities[ability], level_ups.d20s(ability))
    twice, lost = level_ups.usual.twice, level_ups.lost_rolls(ability)
    if ability == twice:
        note = f"This assumes that {ability} is rolled twice at every level-up."
    else:
        note = f"This assumes that {ability} is rolled once at every level-up, since {twice} is rolled twice."
    if lost:
        note += f" It gives up {pluralize(lost, 'roll')} for {'a new skill' if lost == 1 else 'new skills'}."
    soonest = gain + lost
    if 0 < levels < soonest:
        note += f" It rises by 1 at most each time, so level {start.level + soonest} is the soonest."
    return _by_level(what, start, gains, gain, levels or soonest + EXTRA_LEVELS, note)


def _total_odds(
    start: Sheet, total: str, value: int, levels: int, level_ups: _LevelUps, house: HouseRules
) -> Odds:
    name, gain = total.capitalize(), value - getattr(start, total)
    sides = D8 if total == level_ups.usual.d8 else D6
    sources = [ability for ability in ABILITIES if total in totals_raised_by(ability, house)]
    # An ability is rolled twice only until it is high enough, so its second roll isn't counted on.
    abilities = [
        _ability_gains(start.abilities[each], (min(dice, 1) for dice in level_ups.d20s(each)))
        for each in sources
    ]
    soonest = -(-gain // (sides - 1 + len(sources)))
    note = f"This assumes that {name} gets the d{sides}, and each ability one roll, at every level-up."
    if any(map(level_ups.lost_rolls, sources)):
        note += " It leaves out the rolls that a new skill takes."
    gains = _total_gains(abilities, sides)
    return _by_level(f"{name} {value}", start, gains, gain, levels or soonest + EXTRA_LEVELS, note)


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


def _ability_gains(score: int, d20s: Iterable[int]) -> Iterator[Distribution]:
    """Yield the distribution of an ability's gain after each level-up, given how often each one rolls it."""
    counts = Counter({0: 1})
    for dice in d20s:
        outcomes = D20**dice
        hits = [int(chance_to_rise(each, dice) * outcomes) for each in range(score, max(score, D20) + 1)]
        risen = Counter({gain + 1: number * hits[gain] for gain, number in counts.items()})
        counts = risen + Counter({gain: number * (outcomes - hits[gain]) for gain, number in counts.items()})
        yield counts


def _total_gains(abilities: list[Iterator[Distribution]], sides: int) -> Iterator[Distribution]:
    """Yield the distribution of Body's or Spirit's gain after each level-up, from its die and abilities."""
    from_dice = Counter({0: 1})
    while True:
        counts = from_dice = _convolve(from_dice, Counter(range(sides)))
        for ability_gains in abilities:
            counts = _convolve(counts, next(ability_gains))
        yield counts


def _convolve(first: Distribution, second: Distribution) -> Distribution:
    counts: Distribution = Counter()
    for gain, number in first.items():
        for more, times in second.items():
            counts[gain + more] += number * times
    return counts
