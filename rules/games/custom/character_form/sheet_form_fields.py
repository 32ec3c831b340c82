"""What the character form shows for each stat. Drawing the form and reading it both go by this."""

from rules.engine.forms import field_key
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.notation import write_number
from rules.games.custom.rulebook import Quantity
from rules.games.custom.values import SheetValues


def fixed_stats(group: Group) -> list[Stat]:
    """Return the stats that have a field of their own. Any other is a row."""
    return [] if group.is_list else group.stats


def left_over_fields(values: SheetValues) -> dict[str, tuple[str, str]]:
    """Return the sheet's key and the name of each thing that the game no longer has, by its field."""
    held = {"points": values.left_over_points, "stats": values.left_over}
    return {f"{key}_{field_key(name)}": (key, name) for key, names in held.items() for name in names}


def usual_value(group: Group) -> int:
    """Return the value of a row that is left blank."""
    return (group.value_above(0) or 1) if group.is_list else group.start


def write_field(group: Group, value: int, score: int) -> str:
    return group.label_by_value.get(value) or write_number(group.show, score)


def follows_others(values: SheetValues, stat: Stat) -> bool:
    """Return whether what a stat shows depends on other stats, by its score or by their effects."""
    return bool(stat.score or values.book.dependencies.get(Quantity(stat.name)))


def text_of(values: SheetValues, stat: Stat) -> str:
    """Return what the stat's field shows. If it is at its start and follows other stats, that is blank."""
    if follows_others(values, stat) and values.own_value(stat) == stat.start:
        return ""
    return write_field(stat.group, values.value(stat), values.score(stat)) if stat.has_ratings else ""


def has_row(values: SheetValues, stat: Stat) -> bool:
    """Return whether the form has a row for it. A thing that only comes with another needs none."""
    return values.own_value(stat) > 0 or not stat.group.is_list
