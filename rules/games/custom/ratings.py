"""Writing and reading a stat's rating on one sheet, as its score or its label."""

from bisect import bisect_left

from rules.engine.names import find_name
from rules.engine.numbers import LARGEST, require_unambiguous
from rules.engine.refusals import InvalidValue
from rules.games.custom.constructs.group import Stat
from rules.games.custom.notation import read_number
from rules.games.custom.values import SheetValues

EXAMPLES = {"bonus": "a bonus such as +2", "die": "a die such as d8", "die code": "a die code such as 3D+1"}
# How far above its lowest a value is looked for, to give a score.
VALUES_SEARCHED = 1000


def write_stat(values: SheetValues, stat: Stat, value: int | None = None) -> str:
    """Return the stat's rating on this sheet, or what it would be at another value."""
    if value is None:
        return stat.group.write_rating(values.value(stat), values.score(stat))
    return stat.group.write_rating(value, values.score_at(stat, value))


def read_stat(values: SheetValues, stat: Stat, text: str) -> int:
    """Return the value that a typed label or score stands for, or raise InvalidValue."""
    group = stat.group
    for value, label in group.label_by_value.items():
        if find_name(text, (label, write_stat(values, stat, value))):
            return value
    require_unambiguous(text)
    score = read_number(group.show, text)
    if score is None:
        label = f", or a word such as {group.labels[-1]}" if group.labels else ""
        raise InvalidValue(f"must be {EXAMPLES.get(group.show, 'a whole number')}{label}")
    value = _value_with_score(values, stat, score)
    if abs(value) > LARGEST:
        raise InvalidValue(f"must be within ±{LARGEST:,}")
    return value


def _value_with_score(values: SheetValues, stat: Stat, score: int) -> int:
    """Return a value with this score. Most scores add the value to something, and the rest rise with it."""
    present = values.value(stat)
    guess = present + score - values.score_at(stat, present)
    if values.score_at(stat, guess) == score:
        return guess
    rising = stat.group.values or range(stat.group.min, stat.group.min + VALUES_SEARCHED)
    nearest = rising[
        min(bisect_left(rising, score, key=lambda each: values.score_at(stat, each)), len(rising) - 1)
    ]
    if values.score_at(stat, nearest) != score:
        raise InvalidValue(f"can't come to that here. It can be {write_stat(values, stat, nearest)}")
    return nearest
