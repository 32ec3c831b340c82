"""What each derived number and score needs first, and the limits on the work of a sheet and a rule."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from rules.engine.formulas.functions import FUNCTIONS
from rules.engine.formulas.nodes import Call, Constant, Dice
from rules.engine.formulas.parsing import Formula
from rules.engine.formulas.rolling import MAX_DICE
from rules.engine.refusals import Path
from rules.games.custom.mistakes import GameRefused, Mistake
from rules.games.custom.rulebook import Computed, Derived, Group, Rule, Rulebook, Stat
from rules.games.custom.wording import STEPS_PRICED

T = TypeVar("T", Computed, Group)

# In numbers, names, operations and calls, for all of one sheet's derived numbers, scores, caps and checks.
MAX_WORK = 20_000
# For one use of a rule, with its stat's score and cap. The level-up form tries sixty at once.
MAX_RULE_WORK = 600
# How many added stats a sheet is reckoned with, all in the group where they take the most work.
ROOM_FOR_OTHERS = 250
# Summing this many of a group's scores takes about as long as one other part.
SCORES_A_PART = 20


def order_work(book: Rulebook) -> dict[Computed, list[Computed]]:
    """Return `Rulebook.work_order`. Raise GameRefused for a circle, or for too much work."""
    groups = book.groups.values()
    _in_order({group: [book.groups[group.under]] if group.under else [] for group in groups}, "under")
    computed: list[Computed] = [*book.derived.values(), *(group for group in groups if group.score)]
    needs = {each: list(dict.fromkeys(_needs(book, each))) for each in computed}
    work_order: dict[Computed, list[Computed]] = {}
    for each in _in_order(needs, "score"):
        work_order[each] = [*dict.fromkeys(first for need in needs[each] for first in work_order[need]), each]
    _check_work(book)
    return work_order


def _needs(book: Rulebook, computed: Computed) -> Iterator[Computed]:
    formula = computed.formula if isinstance(computed, Derived) else computed.score
    assert formula
    # COUNT reads values, and not scores.
    counted = {
        node.arguments[0]
        for node in formula.nodes
        if isinstance(node, Call) and node.function is FUNCTIONS["COUNT"]
    }
    for reference in (each for each in formula.references if each not in counted):
        named = book.by_key.get(reference.key)
        if reference.key == "parent" and isinstance(computed, Group):
            named = book.groups.get(computed.under)
        needed = named.group if isinstance(named, Stat) else named
        if isinstance(needed, Derived) or (isinstance(needed, Group) and needed.score):
            yield needed


def _in_order(needs: Mapping[T, list[T]], group_key: str) -> list[T]:
    """Return each thing after those that it needs. A circle is refused at a group's `group_key`."""
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        circle: list[Computed] = error.args[1][::-1]
    first = circle[0]
    path = ("derived", first.name) if isinstance(first, Derived) else ("groups", first.name, group_key)
    chain = f", which {'is under' if group_key == 'under' else 'uses'} ".join(each.name for each in circle)
    raise GameRefused([Mistake(path, f"This goes round in a circle: {chain}. Take one of those links out.")])


def _check_work(book: Rulebook) -> None:
    sizes = {group: len(stats) + ROOM_FOR_OTHERS * group.is_open for group, stats in book.listed.items()}

    @cache
    def work_of(formula: Formula | None) -> int:
        named = (book.by_key.get(each.key) for each in formula.references) if formula else ()
        summed = sum(sizes[each] for each in named if isinstance(each, Group))
        return len(formula.nodes) + summed // SCORES_A_PART + _most_dice(formula) if formula else 0

    of_an_added_stat = (work_of(group.score) + work_of(group.max) for group in sizes if group.is_open)
    work = sum(map(work_of, _formulas_of_a_sheet(book))) + ROOM_FOR_OTHERS * max(of_an_added_stat, default=0)
    if work > MAX_WORK:
        message = (
            f"Working out one sheet would take {work:,} operations, and {MAX_WORK:,} is the most. "
            "Shorten the formulas of prices, scores and caps, which count many times, or move their parts "
            "to derived numbers."
        )
        raise GameRefused([Mistake((), message)])
    for path, formulas in _formulas_of_each_rule(book):
        if (work := sum(map(work_of, formulas))) > MAX_RULE_WORK:
            message = (
                f"Using this rule would take {work:,} operations, and {MAX_RULE_WORK:,} is the most. "
                "Roll fewer dice, or move parts of its formulas to derived numbers."
            )
            raise GameRefused([Mistake(path, message)])


def _most_dice(formula: Formula) -> int:
    counts = (node.count for node in formula.nodes if isinstance(node, Dice))
    return min(MAX_DICE, sum(int(each.number) if isinstance(each, Constant) else MAX_DICE for each in counts))


def _formulas_of_a_sheet(book: Rulebook) -> Iterator[Formula | None]:
    """Yield each formula as often as the listed stats of one sheet, and the rules page, need it."""
    yield from (each.formula for each in book.derived.values())
    yield from (each.requires for each in book.checks)
    yield from (each.max for each in book.tracks.values())
    for group, stats in book.listed.items():
        yield group.max_count
        for stat in stats:
            yield from (group.score, stat.max)
        if group.raise_rule and group.raise_rule.cost:
            yield from [*group.raise_rule.cost.values(), group.score, group.score] * STEPS_PRICED


def _formulas_of_each_rule(book: Rulebook) -> Iterator[tuple[Path, Sequence[Formula | None]]]:
    for name, group in book.groups.items():
        for stat in (group.new_stat(""), *book.listed[group]):
            if stat.raise_rule:
                formulas = [*_formulas_of(stat.raise_rule), group.score, stat.max, group.max_count]
                yield ("groups", name, "raise"), formulas
        if group.lower_rule:
            yield ("groups", name, "lower"), [*_formulas_of(group.lower_rule), group.score]
    yield from ((("options", name), _formulas_of(rule)) for name, rule in book.options.items())
    yield from ((("awards", name), [*award.gives.values()]) for name, award in book.awards.items())


def _formulas_of(rule: Rule) -> list[Formula | None]:
    limit = (rule.limit.times, rule.limit.per) if rule.limit else ()
    return [*rule.cost.values(), *rule.gives.values(), rule.by, rule.requires, rule.approval, *limit]
