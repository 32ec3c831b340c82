"""How a stat is written: 3, +2, d8, 3D+1 or a label."""

import re
import unicodedata
from bisect import bisect_left

from rules.engine.die_codes import DieCode, read_die_code
from rules.engine.names import find_name
from rules.engine.numbers import LARGEST, require_unambiguous, whole_number_or_none
from rules.engine.refusals import InvalidValue
from rules.games.custom.rulebook import Group, Stat
from rules.games.custom.values import SheetValues

DIE = re.compile(r"1?d([0-9]{1,7})")
EXAMPLES = {"bonus": "a bonus such as +2", "die": "a die such as d8", "die code": "a die code such as 3D+1"}
# How far above its lowest a value is looked for, to give a score.
VALUES_SEARCHED = 1000


def write_number(notation: str, number: int) -> str:
    if notation == "bonus":
        return f"{number:+}"
    if notation == "die" and number > 0:
        return f"d{number}"
    if notation == "die code" and number > 0:
        return str(DieCode(number))
    return str(number)


def read_number(notation: str, text: str) -> int | None:
    """Return the number, or None. A bare 3 is no die code, since it could be dice or pips."""
    text = "".join(unicodedata.normalize("NFKC", text).replace("−", "-").lower().split())
    if notation == "die code" and (code := read_die_code(text)):
        return code.total_pips
    if notation == "die" and (match := DIE.fullmatch(text)):
        return int(match[1])
    number = whole_number_or_none(text)
    return None if number and number > 0 and notation == "die code" else number


def labels_of(group: Group) -> dict[int, str]:
    return dict(
        zip(group.values or range(group.min, group.min + len(group.labels)), group.labels, strict=False)
    )


def write_rating(group: Group, value: int, score: int | None = None) -> str:
    """Return a rating as a sheet shows it, with its label if it has one: "Good (+3)"."""
    number = write_number(group.show, value if score is None else score)
    label = group.labels and labels_of(group).get(value)
    return f"{label} ({number})" if label else number


def write_stat(values: SheetValues, stat: Stat, value: int | None = None) -> str:
    """Return the stat's rating on this sheet, or what it would be at another value."""
    if value is None:
        return write_rating(stat.group, values.value(stat), values.score(stat))
    return write_rating(stat.group, value, values.score_at(stat, value))


def read_stat(values: SheetValues, stat: Stat, text: str) -> int:
    """Return the value that a typed label or score stands for, or raise InvalidValue."""
    group = stat.group
    for value, label in labels_of(group).items():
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
