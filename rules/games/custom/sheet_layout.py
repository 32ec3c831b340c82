"""A sheet laid out for its page and for print."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.die_codes import PIPS_PER_DIE
from rules.engine.facts import Fact
from rules.games.custom.constructs.group import Stat
from rules.games.custom.display import (
    balances,
    fact_group,
    is_rated,
    left_over,
    recorded_picks,
    shown_derived,
    shown_members,
    times_picked,
)
from rules.games.custom.game import Game
from rules.games.custom.notation import write_number
from rules.games.custom.origins import explain_derived, explain_stat
from rules.games.custom.sheet import Sheet
from rules.games.custom.values import SheetValues

MAX_DOTS = 10


class Line(NamedTuple):
    name: str
    # The library's kind, and the group of its fact.
    kind: str
    group: str
    # How many stats it is nested under, in its block.
    depth: int
    number: str = ""
    label: str = ""
    # How its rating is drawn: "dots", "die" or "die code", or "" for the number alone.
    style: str = ""
    # Filled and empty dots, or dice and pips.
    filled: int = 0
    rest: int = 0
    # Where it comes from, such as "From Fighter 2" or "15, and 2 from Soldier".
    origin: str = ""
    is_ticked: bool = False


class Number(NamedTuple):
    """A balance or a derived number."""

    name: str
    value: str
    origin: str = ""


@dataclass(frozen=True)
class Block:
    """A group's stats, or one stat as the `heading` over those that are under it."""

    title: str
    lines: Sequence[Line]
    heading: Line | None = None
    # Whether it lists a choice's picks. They have no ratings, and aren't rolled from here.
    is_record: bool = False

    @property
    def fact_groups(self) -> set[str]:
        return {line.group for line in (*self.lines, self.heading) if line}


@dataclass(frozen=True)
class SheetLayout:
    # The groups that are one stat.
    singles: Sequence[Line]
    numbers: Sequence[Number]
    blocks: Sequence[Block]
    left_over: Sequence[Fact]


def sheet_layout(sheet: Sheet, game: Game) -> SheetLayout:
    values = sheet.values(game)
    shown = {group: shown_members(values, group) for group in game.groups.values()}
    children: dict[Stat | None, list[Stat]] = {}
    for stat in (stat for stats in shown.values() for stat in stats):
        children.setdefault(values.parent_of(stat), []).append(stat)

    def nested(stat: Stat, depth: int) -> Iterator[Line]:
        for child in children.get(stat, ()):
            yield _line(values, child, depth)
            yield from nested(child, depth + 1)

    singles, blocks = [], []
    parent_groups = {group.under for group in shown}
    for group in shown:
        roots = [stat for stat in children.get(None, ()) if stat.group is group]
        if group.name in parent_groups:
            blocks += [Block(stat.name, list(nested(stat, 0)), _line(values, stat)) for stat in roots]
        elif group.is_single and not group.is_list:
            singles += [_line(values, stat) for stat in roots]
        elif roots:
            blocks.append(Block(group.name, [_line(values, stat) for stat in roots]))
    numbers = [Number(fact.name, fact.value) for fact in balances(values)]
    numbers += [
        Number(each.name, str(values.derived(each)), explain_derived(values, each))
        for each in shown_derived(values)
    ]
    return SheetLayout(singles, numbers, [*blocks, *_records(values)], left_over(values))


def _records(values: SheetValues) -> Iterator[Block]:
    """Yield a block for each choice whose picks are only listed, such as prepared spells."""
    for heading, names in recorded_picks(values).items():
        kinds = {name: stat.group.name if (stat := values.find_stat(name)) else "" for name in names}
        lines = [Line(name, kinds[name], heading, 0, times_picked(times)) for name, times in names.items()]
        yield Block(heading, lines, is_record=True)


def _line(values: SheetValues, stat: Stat, depth: int = 0) -> Line:
    group, value, score = stat.group, values.value(stat), values.score(stat)
    origin, is_ticked = explain_stat(values, stat), stat.name in values.ticks
    line = Line(stat.name, group.name, fact_group(group), depth, origin=origin, is_ticked=is_ticked)
    if not is_rated(values, stat):
        return line
    line = line._replace(number=write_number(group.show, score), label=group.label_by_value.get(value, ""))
    if group.show == "dots" and 0 <= score <= MAX_DOTS:
        cap = None if stat.score else values.cap(stat)
        empty = max(0, cap - score) if cap and cap <= MAX_DOTS else 0
        return line._replace(style="dots", filled=score, rest=empty)
    if group.show == "die code" and 0 < score <= MAX_DOTS * PIPS_PER_DIE:
        return line._replace(style="die code", filled=score // PIPS_PER_DIE, rest=score % PIPS_PER_DIE)
    return line._replace(style="die") if group.show == "die" and score > 0 else line
