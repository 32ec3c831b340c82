"""The bounds on moving a stat: its caps, what other things give it, and a stage that is yet to set it."""

from rules.engine.refusals import Refusal
from rules.engine.words import join_words
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.values import SheetValues


def value_above(values: SheetValues, stat: Stat) -> int:
    """Return the stat's next value, or refuse if it has none."""
    if (new := stat.group.value_above(values.value(stat))) is None:
        raise Refusal(f"{stat.name} is at {values.rating(stat)}, and there is nothing higher.")
    return new


def check_caps(values: SheetValues, stat: Stat, new: int) -> None:
    """Refuse to raise a stat past its `max`, or its group past `max_count`."""
    check_max(values, stat, new)
    if values.value(stat) <= 0 < new:
        check_max_count(values, stat.group, 1)


def check_max(values: SheetValues, stat: Stat, new: int) -> None:
    if (cap := values.cap(stat)) is None or new <= cap:
        return
    if not stat.has_ratings and values.value(stat) > 0:
        sources = join_words(source.name for source in values.granted_by(stat))
        raise Refusal(f"You have {stat.name} already{f', from {sources}' if sources else ''}.")
    too_high = f"{stat.name} can't go above {values.rating(stat, cap)}"
    parent = values.parent_of(stat)
    if parent and stat.max and stat.max.uses("parent"):
        too_high += f" while {parent.name} is {values.rating(parent)}. Raise {parent.name} first"
    raise Refusal(f"{too_high}.")


def check_own_value(values: SheetValues, stat: Stat, own_value: int) -> None:
    """Refuse an own value with which the stat's value would rise past its `max`."""
    if (new := values.value_with(stat, own_value)) > values.value(stat):
        check_max(values, stat, new)


def is_full(values: SheetValues, group: Group) -> bool:
    """Return whether a group has no room for another stat above 0."""
    return bool(group.max_count and values.count(group) >= values.work_out(group.max_count))


def check_max_count(values: SheetValues, group: Group, more: int) -> None:
    """Refuse to take `more` of a group's stats above 0 if there isn't room for them."""
    if group.max_count and values.count(group) + more > (most := values.work_out(group.max_count)):
        raise Refusal(f"You can have at most {most} in {group.name}, and you have {values.count(group)}.")


def check_not_granted(values: SheetValues, stat: Stat, new: int) -> None:
    """Refuse to take a stat below what the things that grant it give."""
    added = values.added_amount(stat.name)
    if new - added < 1 and (sources := join_words(source.name for source in values.granted_by(stat))):
        can_not = f"go below {values.rating(stat, 1 + added)}" if stat.has_ratings else "go by itself"
        raise Refusal(f"{stat.name} comes with {sources}, so it can't {can_not}.")


def check_own_minimum(values: SheetValues, stat: Stat, new: int) -> None:
    """Refuse a value for which the stat's own value would be below its group's `min`."""
    additions = values.additions(stat.name)
    if new < (least := stat.group.min + sum(each.amount for each in additions)):
        sources = join_words(each.source.name for each in additions)
        cause = f" while you have {sources}" if sources else ""
        raise Refusal(f"{stat.name} can't go below {values.rating(stat, least)}{cause}.")


def check_assigned(values: SheetValues, stat: Stat) -> None:
    """Refuse a stat that a stage of creation has yet to set."""
    for stage in values.unassigned_stages:
        if stat.name in values.book.stage_stats[stage]:
            raise Refusal(f"{stat.name} is set in “{stage.title}”. Do that first.")
