"""Finding the levels that awards have put in reach, by trying the rules with and without those awards."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rules.engine.announcements import InReach
from rules.engine.refusals import Refusal
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.display import tagline
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps import Choose, Raise, RuleStep
from rules.games.custom.values import SheetValues

MAX_TRIED = 20
MAX_ANNOUNCED = 3


def in_reach(sheet: Sheet, game: Game) -> list[InReach]:
    """Return what the character can take now, and couldn't without the awards so far."""
    sheet = sheet.fitted_to(game)
    unawarded = _without_awards(sheet, game)
    if unawarded is None:
        return []
    found = (
        InReach(_what_is_reached(step, sheet, after, game))
        for step in islice(_level_steps(sheet.values(game)), MAX_TRIED)
        if (after := _after(step, sheet, game)) and not _after(step, unawarded, game)
    )
    return list(dict.fromkeys(found))[:MAX_ANNOUNCED]


def _without_awards(sheet: Sheet, game: Game) -> Sheet | None:
    """Return the sheet with nothing that awards give above its start, or None if it is that already."""
    given = {name for award in game.awards.values() for name in award.gives} & game.stats.keys()
    stats = {
        name: game.stats[name].start for name in given if sheet.stats.get(name, 0) > game.stats[name].start
    }
    points = {name: each.start for name, each in game.points.items() if sheet.points[name] > each.start}
    if not (stats or points or sheet.sessions):
        return None
    unawarded = sheet.replace(stats=sheet.stats | stats, points=sheet.points | points, sessions=0)
    return unawarded.known_to_fit(game)


def _level_steps(values: SheetValues) -> Iterator[RuleStep]:
    """Yield the steps that may be a level: a lone stat's raise, and what has a requirement but no price.

    Anything else with a price is announced by its balance.
    """
    groups = [group for group in values.book.groups.values() if group.raise_rule]
    yield from (Raise.model_construct(name=group.name) for group in groups if group.is_single)
    for name, option in values.book.options.items():
        if option.requires and not option.cost:
            yield Choose.model_construct(name=name)
    for group in groups:
        if group.has_ratings and not (group.is_single or (group.raise_rule and group.raise_rule.cost)):
            stats = (stat for stat in values.members(group) if values.value(stat) > 0 or not group.is_list)
            yield from (Raise.model_construct(name=stat.name) for stat in stats)


def _after(step: RuleStep, sheet: Sheet, game: Game) -> Sheet | None:
    """Return the sheet after the step, or None. A free pick that it needs, such as a class, goes first."""
    if after := _try(step, sheet, game):
        return after
    ready = (_try(first, sheet, game) for first in _free_picks_needed_by(step, sheet.values(game)))
    return next(filter(None, (each and _try(step, each, game) for each in ready)), None)


def _free_picks_needed_by(step: RuleStep, values: SheetValues) -> Iterator[RuleStep]:
    """Yield a pick from each free list that the step's requirement names, and that the sheet has none of."""
    stat = values.find_stat(step.name) if isinstance(step, Raise) else None
    rule = stat.raise_rule if stat else values.book.options[step.name]
    for named in rule.requires.references if rule and rule.requires else ():
        group = values.book.by_key.get(named.key)
        if (
            isinstance(group, Group)
            and group.raise_rule
            and not (group.raise_rule.cost or values.count(group))
        ):
            yield from (Raise.model_construct(name=each.name) for each in group.stats[:1])


def _try(step: RuleStep, sheet: Sheet, game: Game) -> Sheet | None:
    with suppress(Refusal):
        return step.with_lowest_faces(sheet, game).apply_new(sheet, game).finish_entry(game)
    return None


def _what_is_reached(step: RuleStep, before: Sheet, after: Sheet, game: Game) -> str:
    """Return the character's new tagline, such as "Level 2", or else the stat's new rating or the option."""
    if (reached := tagline(game, after)) != tagline(game, before):
        return reached
    stat = before.values(game).find_stat(step.name) if isinstance(step, Raise) else None
    return _next_rating(stat, after.values(game)) if stat else f"“{step.name}”"


def _next_rating(stat: Stat, after: SheetValues) -> str:
    is_unknown = stat.raise_rule and stat.raise_rule.by
    return f"A raise of {stat.name}" if is_unknown else f"{stat.name} {after.rating(stat)}"
