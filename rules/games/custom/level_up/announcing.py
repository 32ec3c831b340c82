"""What a player is told: their unused picks, what their picks bring, and the levels in reach.

Those levels are found by trying the rules on the sheet, with and without its awards.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules.engine.announcements import InReach
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.words import join_words
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.display import charged_balances
from rules.games.custom.gains import features_gained, gains_between, is_level, total_of
from rules.games.custom.game import Game
from rules.games.custom.level_up.offers import ticked_raises
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.basic_steps import Choose, MoveStep, Raise
from rules.games.custom.steps.choice_steps import ChoicePick, ChoiceStep
from rules.games.custom.steps.rule_step import RuleStep
from rules.games.custom.values import SheetValues

MAX_TRIED = 20
MAX_ANNOUNCED = 3
NEXT_ADVANCE = InReach("The next advance")


def in_reach(sheet: Sheet, game: Game) -> list[InReach]:
    """Return what the character can take now, because of their ticks or of the awards so far."""
    sheet = sheet.fitted_to(game)
    return [*_reached_by_ticks(sheet, game), *_reached_by_awards(sheet, game)]


def _reached_by_ticks(sheet: Sheet, game: Game) -> Iterator[InReach]:
    """Yield one announcement for each group that has a ticked stat which can be raised."""
    values = sheet.values(game)
    for group in game.groups.values():
        allowed = (step.name for step in ticked_raises(values, group) if _try(step, sheet, game))
        if names := list(islice(allowed, 2)):
            yield InReach(f"A raise of {f'your ticked {group.name}' if names[1:] else names[0]}")


def _reached_by_awards(sheet: Sheet, game: Game) -> list[InReach]:
    unawarded = _without_awards(sheet, game)
    if unawarded is None:
        return []
    by_rules = (
        InReach(_what_is_reached(step, after, game))
        for step in islice(_level_steps(sheet.values(game)), MAX_TRIED)
        if step.name not in sheet.ticks
        and not _after(step, unawarded, game)
        and (after := _after(step, sheet, game))
        and not _is_told_by_its_price(sheet, after, game)
    )
    by_choices = _levels_by_choice(sheet, unawarded.values(game), game)
    levels = list(dict.fromkeys([*by_rules, *by_choices]))[:MAX_ANNOUNCED]
    return levels or [NEXT_ADVANCE] * _has_counted_up_to_next(sheet, unawarded, game)


def next_amounts(sheet: Sheet, game: Game) -> dict[str, int]:
    """Return what the next gain takes, for each balance that says. At 0 there is no next gain."""
    values = sheet.values(game)
    return {name: max(0, values.work_out(each.next)) for name, each in game.points.items() if each.next}


def _is_told_by_its_price(before: Sheet, after: Sheet, game: Game) -> bool:
    """Return whether a step spends a balance with a `next`, which is announced in the step's place."""
    return any(each.next and after.points[name] < before.points[name] for name, each in game.points.items())


def _has_counted_up_to_next(sheet: Sheet, unawarded: Sheet, game: Game) -> bool:
    """Return whether a balance that nothing spends has reached its `next`, and brought no pick to tell of."""
    charged = charged_balances(game)
    if not any(
        0 < amount <= sheet.points[name] and name not in charged
        for name, amount in next_amounts(sheet, game).items()
    ):
        return False
    without_awards = choice_picks_left(unawarded, game)
    return all(left <= without_awards.get(name, 0) for name, left in choice_picks_left(sheet, game).items())


def choice_picks_left(sheet: Sheet, game: Game) -> dict[str, int]:
    values = sheet.values(game)
    left = {name: values.picks_left(game.choices[name]) for name in values.choice_counts}
    return {name: count for name, count in left.items() if count > 0}


def steps_bring(before: Sheet, steps: Sequence[AnyStep], after: Sheet, game: Game) -> list[tuple[str, str]]:
    """Return what an entry's picks bring besides themselves, each after its verb."""
    was, now = before.values(game), after.values(game)
    names = (step.name for step in steps if isinstance(step, MoveStep | ChoiceStep))
    moved = list(dict.fromkeys(filter(None, (now.find_stat(name) or was.find_stat(name) for name in names))))
    levels = [
        each
        for each in moved
        if (is_level(each) or each.group.is_single) and now.value(each) > was.value(each)
    ]
    gains = (gains_between if levels else features_gained)(was, now, moved)
    reached = join_words(f"{stat.name} {now.rating(stat)}" for stat in levels if is_level(stat))
    return [each for each in (("reach", reached), ("gain", gains.gained), ("lose", gains.lost)) if each[1]]


def _levels_by_choice(sheet: Sheet, unawarded: SheetValues, game: Game) -> Iterator[InReach]:
    """Yield the furthest level in each choice of classes that has a pick left only because of awards."""
    values = sheet.values(game)
    for choice in (game.choices[name] for name in choice_picks_left(sheet, game)):
        if unawarded.picks_left(choice) > 0:
            continue
        groups = dict.fromkeys(map(game.pool_group, choice.pools))
        held = (stat for group in groups for stat in values.held(group) if is_level(stat))
        for stat in islice(held, MAX_TRIED):
            step = ChoicePick.model_construct(choice=choice.name, name=stat.name)
            if after := _try(step, sheet, game):
                yield InReach(_level_reached(stat, _furthest(step, after, game)), choice.name)
                break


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
    """Yield the steps that may be a level: raising a lone stat or a class, and what has no price.

    Anything else with a price is announced by its balance.
    """
    groups = [group for group in values.book.groups.values() if group.raise_rule]
    yield from (Raise.model_construct(name=group.name) for group in groups if group.is_single)
    for name, option in values.book.options.items():
        if option.requires and not option.cost:
            yield Choose.model_construct(name=name)
    for group in (each for each in groups if each.has_ratings and not each.is_single):
        stats = values.held(group) if group.is_list else values.members(group)
        free_or_level = (stat for stat in stats if is_level(stat) or not group.charged_balances)
        yield from (Raise.model_construct(name=stat.name) for stat in free_or_level)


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


def _try(step: RuleStep | ChoicePick, sheet: Sheet, game: Game) -> Sheet | None:
    with suppress(Refusal):
        rolled = step.with_lowest_faces(sheet, game) if isinstance(step, RuleStep) else step
        return rolled.apply_new(sheet, game).finish_entry(game)
    return None


def _furthest(step: RuleStep | ChoicePick, sheet: Sheet, game: Game) -> SheetValues:
    """Return the values after taking the step again for as long as that is allowed."""
    for _ in range(MAX_TRIED):
        if (after := _try(step, sheet, game)) is None:
            break
        sheet = after
    return sheet.values(game)


def _what_is_reached(step: RuleStep, after: Sheet, game: Game) -> str:
    stat = after.values(game).find_stat(step.name) if isinstance(step, Raise) else None
    if stat is None:
        return f"“{step.name}”"
    if stat.raise_rule and stat.raise_rule.by:
        return f"A raise of {stat.name}"
    if stat.group.is_list and not stat.is_listed:
        # A name that a player wrote, such as a bond's, says little by itself.
        return f"A raise in {stat.group.name}"
    return _level_reached(stat, _furthest(step, after, game) if is_level(stat) else after.values(game))


def _level_reached(stat: Stat, after: SheetValues) -> str:
    """Return such as "Level 5" if the game adds up the stat's group, or else such as "Fighter 5"."""
    total = total_of(stat, after)
    return f"{total.name} {after.derived(total)}" if total else f"{stat.name} {after.rating(stat)}"
