"""A sheet in a player's words, and laid out for its page and for the GM's screen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rules.engine.die_codes import PIPS_PER_DIE
from rules.engine.facts import DerivedFact, Fact
from rules.engine.screen_lines import ScreenLine, listed
from rules.engine.spelling import in_dictionary_order
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.game import Game
from rules.games.custom.notation import write_number
from rules.games.custom.sheet import Sheet
from rules.games.custom.values import SheetValues

LEFT_OVER = "No longer in the game"
SESSIONS = "Game sessions played"
MAX_DOTS = 10
MAX_HIGHLIGHTS = 4
HIGHLIGHT_LETTERS = 30
MAX_WARNINGS = 20


def shown_members(values: SheetValues, group: Group) -> list[Stat]:
    """Return a group's stats as a sheet shows them: the listed ones in order, then the added ones."""
    listed = [stat for stat in values.held(group) if stat.is_listed] if group.is_list else group.stats
    stats = [*listed, *in_dictionary_order(values.added_to(group), lambda stat: stat.name)]
    return [stat for stat in stats if not group.is_list or values.value(stat) > 0]


def shown_rating(values: SheetValues, stat: Stat) -> str:
    return values.rating(stat) if _is_rated(stat.group, values.value(stat)) else ""


def _is_rated(group: Group, value: int) -> bool:
    return group.has_ratings or value > 1


def _fact_group(group: Group) -> str:
    return "" if group.is_single else group.name


def balances(values: SheetValues) -> list[Fact]:
    return [Fact("", name, str(values.points[name])) for name in values.book.points]


def _left_over(values: SheetValues) -> list[Fact]:
    held = [*values.left_over_points.items(), *values.left_over.items()]
    return [Fact(LEFT_OVER, name, str(number)) for name, number in held]


def facts(sheet: Sheet, game: Game) -> Iterator[Fact]:
    values = sheet.values(game)
    yield from balances(values)
    yield from (DerivedFact("", name, str(values.derived(each))) for name, each in game.derived.items())
    yield Fact("", SESSIONS, str(sheet.sessions))
    for group in game.groups.values():
        for stat in shown_members(values, group):
            yield Fact(_fact_group(group), stat.name, shown_rating(values, stat))
    yield from _left_over(values)


def to_spend(sheet: Sheet, game: Game) -> list[str]:
    """Return the balances that some rule charges, and not such as XP that is only counted."""
    charged = {name for rule in game.rules for name in rule.cost}
    held = sheet.values(game).points
    return [each.amount(held[name]) for name, each in game.points.items() if held[name] and name in charged]


def tagline(game: Game, sheet: Sheet) -> str:
    level = game.find("Level")
    return f"{level.name} {sheet.values(game).rating(level)}" if isinstance(level, Stat) else ""


def highlights(sheet: Sheet, game: Game) -> list[Fact]:
    """Return the first few stats and derived numbers, as many as fit side by side on the party's page."""
    values = sheet.values(game)
    stats = [
        stat for stat in game.stats.values() if not stat.group.is_list and stat is not game.find("Level")
    ]
    found = [
        Fact("", stat.name, write_number(stat.group.show, values.score(stat)))
        for stat in stats[:MAX_HIGHLIGHTS]
    ]
    found = [*found, *totals(sheet, game)][:MAX_HIGHLIGHTS]
    while sum(max(*map(len, fact.name.split()), len(fact.value)) for fact in found) > HIGHLIGHT_LETTERS:
        found.pop()
    return found


def totals(sheet: Sheet, game: Game) -> list[Fact]:
    return [Fact("", name, str(sheet.values(game).derived(each))) for name, each in game.derived.items()]


def cap_warnings(sheet: Sheet, game: Game) -> list[str]:
    values = sheet.values(game)
    warnings = [warning for group in game.groups.values() for warning in _past_caps(values, group)]
    warnings += [each.refusal for each in game.checks if not values.work_out(each.requires)]
    return warnings[:MAX_WARNINGS]


def _past_caps(values: SheetValues, group: Group) -> Iterator[str]:
    for stat in values.members_in_use(group) if group.is_list else values.members(group):
        value, cap, write = values.value(stat), values.cap(stat), partial(values.rating, stat)
        if cap is not None and value > max(cap, stat.start):
            yield f"{stat.name} is {write()}, above its maximum of {write(cap)}."
        elif value < min(group.min, stat.start):
            yield f"{stat.name} is {write()}, below its minimum of {write(group.min)}."
    if group.max_count and values.count(group) > max(most := values.work_out(group.max_count), 0):
        yield f"There are {values.count(group)} in {group.name}, and {most} is the most."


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


@dataclass(frozen=True)
class Block:
    """A group's stats, or one stat as the `heading` over those that are under it."""

    title: str
    lines: Sequence[Line]
    heading: Line | None = None


@dataclass(frozen=True)
class SheetLayout:
    # The groups that are one stat.
    singles: Sequence[Line]
    # Balances and derived numbers.
    numbers: Sequence[Fact]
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
    return SheetLayout(singles, [*balances(values), *totals(sheet, game)], blocks, _left_over(values))


def _line(values: SheetValues, stat: Stat, depth: int = 0) -> Line:
    group, value, score = stat.group, values.value(stat), values.score(stat)
    line = Line(stat.name, group.name, _fact_group(group), depth)
    if not _is_rated(group, value):
        return line
    line = line._replace(number=write_number(group.show, score), label=group.label_by_value.get(value, ""))
    if group.show == "dots" and 0 <= score <= MAX_DOTS:
        cap = None if stat.score else values.cap(stat)
        empty = max(0, cap - score) if cap and cap <= MAX_DOTS else 0
        return line._replace(style="dots", filled=score, rest=empty)
    if group.show == "die code" and 0 < score <= MAX_DOTS * PIPS_PER_DIE:
        return line._replace(style="die code", filled=score // PIPS_PER_DIE, rest=score % PIPS_PER_DIE)
    return line._replace(style="die") if group.show == "die" and score > 0 else line


def screen_lines(sheet: Sheet, game: Game) -> Iterator[ScreenLine]:
    values = sheet.values(game)
    yield from (ScreenLine("", fact.name, fact.value) for fact in (*balances(values), *totals(sheet, game)))
    for group in game.groups.values():
        for stat in shown_members(values, group):
            rating = shown_rating(values, stat)
            if group.is_list:
                yield listed(group.name, stat.name, rating, group.name)
            elif group.is_single:
                yield ScreenLine("", stat.name, rating)
            else:
                yield ScreenLine(group.name, stat.name, rating, values.score(stat))
