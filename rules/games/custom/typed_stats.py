"""Reading a stat's typed name, place and rating. An InvalidValue's message reads on from that name."""

from bisect import bisect_left

from rules.engine.names import clean_line, find_name, normalize_name
from rules.engine.numbers import LARGEST, require_unambiguous
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.spelling import did_you_mean
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.keys import WORDS
from rules.games.custom.notation import read_number, write_number
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.values import SheetValues

EXAMPLES = {"bonus": "a bonus such as +2", "die": "a die such as d8", "die code": "a die code such as 3D+1"}
# How far above its lowest a value is looked for, to give a score.
VALUES_SEARCHED = 1000


def check_new_name(book: Rulebook, name: str) -> None:
    clean_line(name)
    if book.find(name) or normalize_name(name) in WORDS:
        raise InvalidValue("means something else in this game, so it needs another name")


def _find_parent(values: SheetValues, group: Group, under: str | None) -> str:
    """Return the name of a new stat's parent as the sheet spells it, or "" in a group without parents."""
    if not group.under:
        if under:
            raise InvalidValue(f"can't be under {under}, since {group.name} aren't under anything")
        return ""
    parent = under and values.find_stat(under)
    if not parent or parent.group.name != group.under:
        raise InvalidValue(f"must be under one of {group.under}{f', and {under} is not' if under else ''}")
    return parent.name


def place_new_stat(values: SheetValues, name: str, group: str, under: str | None) -> Stat:
    """Return the stat as it would be added. Raise InvalidValue if its name, group or parent won't do."""
    check_new_name(values.book, name)
    if (found := values.book.find_group(group)) is None:
        raise InvalidValue(f"can't go in {group}, since the game has no such group")
    if not found.is_open:
        raise InvalidValue(f"can't be added, since {found.name} takes no other names")
    return found.new_stat(name, _find_parent(values, found, under))


def find_stat(values: SheetValues, name: str, group: str | None = None, under: str | None = None) -> Stat:
    """Return the stat on the sheet, or with `group` the one to add. Raise Refusal if they don't agree."""
    if stat := values.find_stat(name):
        if group and not find_name(group, [stat.group.name]):
            raise Refusal(f"{stat.name} is in {stat.group.name} already, so it can't be in {group}.")
        if under and not find_name(under, [stat.under]):
            raise Refusal(f"{stat.name} is under {stat.under or 'nothing'}, not {under}.")
        return stat
    if find_name(name, values.stats):
        raise Refusal(f"The game no longer has {name}. A correction can take it off the sheet.")
    if group is None:
        cure = did_you_mean(name, [*values.book.stats, *values.added]) or "To add it, give its group."
        raise Refusal(f"The sheet has no stat called {name}. {cure}")
    try:
        return place_new_stat(values, name, group, under)
    except InvalidValue as error:
        raise Refusal(f"{name} {error}.") from None


def read_stat(values: SheetValues, stat: Stat, text: str) -> int:
    """Return the value that a typed label or score stands for, or raise InvalidValue."""
    group = stat.group
    for value, label in group.label_by_value.items():
        if find_name(text, (label, values.rating(stat, value))):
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
    # A thing in a list may score the same at 0 as at 1. To name it with that score is to have it.
    present = values.value(stat) or int(stat.group.is_list)
    guess = present + score - values.score_at(stat, present)
    if values.score_at(stat, guess) == score:
        return guess
    rising = stat.group.values or range(stat.group.min, stat.group.min + VALUES_SEARCHED)
    nearest = rising[
        min(bisect_left(rising, score, key=lambda each: values.score_at(stat, each)), len(rising) - 1)
    ]
    if values.score_at(stat, nearest) != score:
        typed, closest = write_number(stat.group.show, score), values.rating(stat, nearest)
        raise InvalidValue(f"can't be {typed} with the rest of this sheet. The nearest is {closest}")
    return nearest
