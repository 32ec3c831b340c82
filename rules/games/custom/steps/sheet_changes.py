"""Setting a sheet's stats and adding to its balances, as every step does."""

from collections.abc import Mapping

from rules.engine.names import find_name, without
from rules.engine.words import join_words
from rules.games.custom.constructs.group import Stat
from rules.games.custom.sheet import Sheet
from rules.games.custom.stored_sheet import Added
from rules.games.custom.values import SheetValues


def with_value(sheet: Sheet, before: SheetValues, stat: Stat, value: int) -> Sheet:
    """Return the sheet with a stat at a value. It stores that value less what was being added `before`."""
    return with_own_value(sheet, before, stat, value - before.added_amount(stat.name))


def with_own_value(sheet: Sheet, before: SheetValues, stat: Stat, own_value: int) -> Sheet:
    """Return the sheet with a stat set, and added if it is new. An added stat of a list leaves at 0."""
    name = stat.name
    if not own_value and stat.group.is_list and name not in before.book.always_stored:
        sheet = sheet if stat.is_listed else without_tick(sheet, stat)
        return sheet.replace(stats=without(sheet.stats, name), added=without(sheet.added, name))
    if not stat.is_listed and name not in sheet.stats:
        place = Added(group=stat.group.name, under=stat.under or None)
        # Its picks may be on record from an earlier time on the sheet, in another spelling.
        picks = {
            choice: tuple(each and (find_name(each, [name]) or each) for each in names)
            for choice, names in sheet.picks.items()
        }
        sheet = sheet.replace(added=sheet.added | {name: place}, picks=picks)
    return sheet.replace(stats=sheet.stats | {name: own_value})


def without_tick(sheet: Sheet, stat: Stat) -> Sheet:
    if stat.name not in sheet.ticks:
        return sheet
    return sheet.replace(ticks=tuple(name for name in sheet.ticks if name != stat.name))


def with_gifts(sheet: Sheet, before: SheetValues, gifts: Mapping[str, int]) -> Sheet:
    """Return the sheet with amounts added to balances, which stop at 0, and to listed stats' own values."""
    for name, amount in gifts.items():
        if name in before.book.points:
            sheet = sheet.replace(points=sheet.points | {name: max(0, sheet.points[name] + amount)})
        else:
            sheet = with_own_value(sheet, before, before.book.stats[name], sheet.stats.get(name, 0) + amount)
    return sheet


def amounts_gained(before: SheetValues, after: SheetValues) -> dict[str, int]:
    """Return how much each balance and listed stat that changed has gained. A loss is negative."""
    was, now = before.all_values, after.all_values
    gains = {name: after.points[name] - before.points[name] for name in after.book.points}
    gains |= {name: now.get(name, 0) - was.get(name, 0) for name in now | was if name in after.book.stats}
    return {name: gain for name, gain in gains.items() if gain}


def is_unrated(values: SheetValues, name: str) -> bool:
    """Return whether a name is that of a listed stat which a sheet either has or lacks."""
    return name in values.book.stats and not values.book.stats[name].has_ratings


def gains_in_words(before: SheetValues, after: SheetValues, sign: str = "+") -> str:
    """Return what the balances and the listed stats gained: "2 XP, +1 Refresh and Second Wind"."""
    return join_words(
        name if is_unrated(after, name) else after.book.amount(name, gain, sign)
        for name, gain in amounts_gained(before, after).items()
        if gain > 0
    )
