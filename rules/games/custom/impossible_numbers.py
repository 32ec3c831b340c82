"""Finding the numbers in a game that can't be what its author meant, though the game can be played."""

from collections.abc import Iterator

from rules.engine.formulas.parsing import Formula
from rules.engine.words import join_words
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.values import SheetValues


def impossible_numbers(game: Game) -> Iterator[str]:
    """Yield a warning for each. A formula that depends on the sheet is given the benefit of the doubt."""
    values = Sheet.for_new_character(game).values(game)
    for group in game.groups.values():
        yield from _of_group(values, group)
    for stage, stats in game.stage_stats.items():
        yield from _of_stage(values, stage, list(stats.values()))


def _is_below(values: SheetValues, formula: Formula | None, stat: Stat, number: int) -> bool:
    """Return whether a formula is below the number at the stat's first step, on any sheet."""
    if formula is None or formula.asked or any(each.key not in ("old", "new") for each in formula.names):
        return False
    return values.work_out(formula, stat, old=stat.start, new=_first_step(stat)) < number


def _first_step(stat: Stat) -> int:
    above = stat.group.value_above(stat.start)
    return stat.start + 1 if above is None else above


def _of_group(values: SheetValues, group: Group) -> Iterator[str]:
    stats = group.stats or [group.new_stat(group.name)]

    def named(wrong: list[Stat]) -> str:
        return group.name if len(wrong) == len(stats) else join_words(each.name for each in wrong[:5])

    if wrong := [each for each in stats if _is_below(values, each.max, each, each.start)]:
        yield f"{named(wrong)} would start above the highest rating. Change “Starts at” or “Highest”."
    elif wrong := [each for each in stats if _is_below(values, each.max, each, group.min)]:
        yield f"The lowest rating of {named(wrong)} is above the highest. Change one of them."
    prices = ((each, price) for each in stats if each.raise_rule for price in each.raise_rule.cost.values())
    if wrong := list(dict.fromkeys(each for each, price in prices if _is_below(values, price, each, 0))):
        yield f"The first step of {named(wrong)} has a price below 0, so nobody can take it."


def _of_stage(values: SheetValues, stage: Stage, stats: list[Stat]) -> Iterator[str]:
    if not stats:
        return
    highest = max((number for spread in stage.spreads for number in spread), default=None)
    if highest is not None and all(_is_below(values, each.max, each, highest) for each in stats):
        yield f"“{stage.title}” deals out {highest}, and none of its stats can be that high."
    if _is_below(values, stage.budget, stats[0], 1):
        yield f"“{stage.title}” gives no points to spend."
    if any(_is_below(values, stage.cost, each, 0) for each in stats):
        yield f"A step in “{stage.title}” has a price below 0, which makes it free."
    if all(_is_below(values, stage.max, each, _first_step(each)) for each in stats):
        yield f"The points of “{stage.title}” can raise nothing, since its top rating is too low."
