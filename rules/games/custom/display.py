"""A sheet in a player's words: its facts, its warnings, and its lines on the GM's screen."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from rules.engine.facts import CountFact, DerivedFact, Fact
from rules.engine.screen_lines import ScreenLine, listed
from rules.engine.spelling import in_dictionary_order
from rules.engine.words import pluralize
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.shown_numbers import shown_derived
from rules.games.custom.temporary_balances import spent_balances
from rules.games.custom.unpicked import unpicked_warnings
from rules.games.custom.values import SheetValues
from rules.games.custom.wording.refusals import why_broken

LEFT_OVER = "No longer in the game"
TICKED, UNUSED_PICKS, EXCESS_PICKS = "Ticked", "Picks left", "Picks too many"
SESSIONS = "Game sessions played"
MAX_IN_TAGLINE = 3
MAX_WARNINGS = 20


def shown_members(values: SheetValues, group: Group) -> list[Stat]:
    """Return a group's stats as a sheet shows them: the listed ones in order, then the added ones."""
    listed = [stat for stat in values.held(group) if stat.is_listed] if group.is_list else group.stats
    stats = [*listed, *in_dictionary_order(values.added_to(group), lambda stat: stat.name)]
    return [stat for stat in stats if not group.is_list or values.value(stat) > 0]


def shown_rating(values: SheetValues, stat: Stat) -> str:
    return values.rating(stat) if is_rated(values, stat) else ""


def is_rated(values: SheetValues, stat: Stat) -> bool:
    return stat.has_ratings or values.value(stat) > 1


def recorded_picks(values: SheetValues) -> dict[str, Counter[str]]:
    """Return the names picked in each choice that is only a record, under its heading on a sheet."""
    book = values.book
    return {
        f"{name} (picked)" if name in book.groups else name: Counter(filter(None, values.picks[name]))
        for name, choice in book.choices.items()
        if choice.record and any(values.choice_picks(choice))
    }


def times_picked(times: int) -> str:
    return f"×{times}" if times > 1 else ""


def _unused_picks(values: SheetValues) -> Iterator[Fact]:
    for name, count in values.choice_counts.items():
        if (left := count - len(values.picks.get(name, ()))) > 0:
            yield DerivedFact(UNUSED_PICKS, name, str(left))
    yield from (DerivedFact(EXCESS_PICKS, name, str(excess)) for name, excess in values.excess_picks.items())


def fact_group(group: Group) -> str:
    return "" if group.is_single else group.name


def balances(values: SheetValues) -> list[Fact]:
    return [Fact("", name, values.written(each)) for name, each in values.book.points.items()]


def shown_balances(sheet: Sheet, game: Game) -> list[Fact]:
    spent = spent_balances(sheet, game)
    return [fact for fact in balances(sheet.values(game)) if fact.name not in spent]


def left_over(values: SheetValues) -> list[Fact]:
    """Return what the sheet holds that the game no longer has. A name at 0 holds nothing."""
    held = [*values.left_over_points.items(), *values.left_over.items()]
    return [Fact(LEFT_OVER, name, str(number)) for name, number in held if number]


def facts(sheet: Sheet, game: Game) -> Iterator[Fact]:
    values = sheet.values(game)
    yield from balances(values)
    yield from (DerivedFact(*fact) for fact in totals(sheet, game))
    yield Fact("", SESSIONS, str(sheet.sessions))
    for group in game.groups.values():
        for stat in shown_members(values, group):
            yield Fact(fact_group(group), stat.name, shown_rating(values, stat))
    for heading, names in recorded_picks(values).items():
        yield from (Fact(heading, name, times_picked(times)) for name, times in names.items())
    yield from (Fact(TICKED, name) for name in values.ticks)
    yield from (CountFact("", f"{what} for {name}", count) for what, name, count in _unused_picks(values))
    yield from left_over(values)


def charged_balances(game: Game) -> set[str]:
    return {name for rule in game.rules for name in rule.cost}


def to_spend(sheet: Sheet, game: Game) -> list[str]:
    """Return the balances that some rule charges, and not such as XP that is only counted."""
    charged, held = charged_balances(game), sheet.values(game).points
    return [each.amount(held[name]) for name, each in game.points.items() if held[name] and name in charged]


def tagline(game: Game, sheet: Sheet) -> str:
    """Return the level, if the game has one, and what is picked first in creation: "Level 3 Fighter"."""
    values, level = sheet.values(game), game.find("Level")
    words = []
    if isinstance(level, Stat):
        words = [level.name, values.rating(level)]
    elif isinstance(level, Derived) and values.derived(level):
        words = [level.name, values.written(level)]
    first_choice = next((game.choices[name] for stage in game.creation for name in stage.choices), None)
    group = first_choice and game.groups.get(next(iter(first_choice.pools)))
    if group and group.is_list and not group.is_single:
        words.append("/".join(stat.name for stat in values.held(group)[:MAX_IN_TAGLINE]))
    return " ".join(words).strip()


def totals(sheet: Sheet, game: Game) -> list[Fact]:
    values = sheet.values(game)
    return [Fact("", each.name, values.written(each)) for each in shown_derived(values)]


def cap_warnings(sheet: Sheet, game: Game) -> list[str]:
    values = sheet.values(game)
    warnings = [warning for group in game.groups.values() for warning in _past_caps(values, group)]
    warnings += [why_broken(game, each) for each in game.checks if not values.work_out(each.requires)]
    warnings += [
        f"{name} has {pluralize(excess, 'pick')} too many." for name, excess in values.excess_picks.items()
    ]
    warnings += unpicked_warnings(values)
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


def screen_lines(sheet: Sheet, game: Game) -> Iterator[ScreenLine]:
    values = sheet.values(game)
    numbers = *shown_balances(sheet, game), *totals(sheet, game)
    yield from (ScreenLine("", fact.name, fact.value) for fact in numbers)
    for group in game.groups.values():
        for stat in shown_members(values, group):
            rating = shown_rating(values, stat)
            if group.is_list:
                yield listed(group.name, stat.name, rating, group.name)
            elif group.is_single:
                yield ScreenLine("", stat.name, rating)
            else:
                yield ScreenLine(group.name, stat.name, rating, values.score(stat))
    for heading, names in recorded_picks(values).items():
        for name, times in names.items():
            picked = values.find_stat(name)
            yield listed(heading, name, times_picked(times), picked.group.name if picked else "")
    yield from (listed(TICKED, name) for name in values.ticks)
    yield from (listed(*fact) for fact in _unused_picks(values))
