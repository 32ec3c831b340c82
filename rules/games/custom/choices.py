"""What a choice offers on one sheet. Whether a pick is legal is up to `ChoicePick`."""

from collections.abc import Iterator

from rules.engine.formulas.parsing import Formula
from rules.engine.names import normalize_name
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.values import SheetValues


def open_pools(values: SheetValues, choice: Choice) -> Iterator[Group | Stat]:
    """Yield the groups and listed stats of the choice's `from` that are open now."""
    for name, is_open in choice.pools.items():
        if values.work_out(is_open):
            yield values.book.stats.get(name) or values.book.groups[name]


def offered_stats(values: SheetValues, choice: Choice) -> list[Stat]:
    """Return the listed and added stats that the choice offers, in the order of its `from`."""
    pools = open_pools(values, choice)
    stats = (stat for pool in pools for stat in (values.members(pool) if isinstance(pool, Group) else [pool]))
    return [
        stat for stat in dict.fromkeys(stats) if _has_tag(choice, stat) and _is_among(values, choice, stat)
    ]


def stats_not_offered_yet(values: SheetValues, choice: Choice) -> list[Stat]:
    """Return the listed stats that the choice would offer if all of its `from` were open."""
    closed = (name for name, is_open in choice.pools.items() if not values.work_out(is_open))
    return [stat for name in closed for stat in values.book.pool_stats(name) if _has_tag(choice, stat)]


def stats_behind_nulls(values: SheetValues, choice: Choice) -> list[Stat]:
    """Return the stats that a choice's picks from before Levelbook may stand for."""
    if None not in (picks := values.choice_picks(choice)):
        return []
    unrecorded = [stat for stat in offered_stats(values, choice) if stat.name not in picks]
    raised = [stat for stat in unrecorded if values.own_value(stat) > stat.start]
    return (raised or unrecorded) if choice.record else raised


def can_add_stats(choice: Choice) -> bool:
    return not (choice.record or choice.tag or choice.among)


def write_in_groups(values: SheetValues, choice: Choice) -> list[Group]:
    """Return the groups to which a pick in this choice can add a stat."""
    if not can_add_stats(choice):
        return []
    return [pool for pool in open_pools(values, choice) if isinstance(pool, Group) and pool.is_open]


def offers(values: SheetValues, choice: Choice, stat: Stat) -> bool:
    return not why_not_offered(values, choice, stat)


def could_offer(choice: Choice, stat: Stat) -> bool:
    """Return whether a pick in the choice could raise the stat, on some sheet."""
    return bool(not choice.record and _conditions(choice, stat) and _has_tag(choice, stat))


def why_not_offered(values: SheetValues, choice: Choice, stat: Stat) -> str:
    """Return why the choice doesn't offer a stat now, or "" if it does."""
    if not (_conditions(choice, stat) and _has_tag(choice, stat)) or (choice.record and not values.has(stat)):
        return f"{stat.name} isn't one of the things that {choice.name} offers."
    if not _is_open(values, choice, stat):
        return f"{choice.name} doesn't offer {stat.name} yet."
    if not _is_among(values, choice, stat):
        return f"{stat.name} isn't among your {choice.among}."
    return ""


def _conditions(choice: Choice, stat: Stat) -> list[Formula]:
    return [choice.pools[name] for name in (stat.name, stat.group.name) if name in choice.pools]


def _is_open(values: SheetValues, choice: Choice, stat: Stat) -> bool:
    return any(map(values.work_out, _conditions(choice, stat)))


def _has_tag(choice: Choice, stat: Stat) -> bool:
    return not choice.tag or not choice.tag_keys.isdisjoint(map(normalize_name, stat.effects.tags))


def _is_among(values: SheetValues, choice: Choice, stat: Stat) -> bool:
    """Return whether the stat is picked in the choice's `among`, or could be what a null there stands for."""
    while choice.among:
        choice = values.book.choices[choice.among]
        if stat.name in (picks := values.choice_picks(choice)):
            break
        could_be_a_null = None in picks and values.value(stat) > 0
        if not (could_be_a_null and _has_tag(choice, stat) and _is_open(values, choice, stat)):
            return False
    return True
