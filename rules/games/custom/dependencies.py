"""What each derived number and score needs first, and the limit on the work that a sheet can take."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from rules.engine.formulas.functions import FUNCTIONS
from rules.engine.formulas.nodes import Call
from rules.engine.formulas.parsing import Formula
from rules.games.custom.mistakes import GameRefused, Mistake
from rules.games.custom.rulebook import Computed, Derived, Group, Rulebook, Stat

T = TypeVar("T", Computed, Group)

# In numbers, names, operations and calls, for all of one sheet's derived numbers, scores, caps and checks.
MAX_WORK = 20_000
# How many added stats a group that allows them is reckoned with.
ROOM_FOR_OTHERS = 50
# Summing this many of a group's scores takes about as long as one other part.
SCORES_A_PART = 20


def order_work(book: Rulebook) -> dict[Computed, list[Computed]]:
    """Return `Rulebook.work_order`. Raise GameRefused for a circle, or for too much work."""
    groups = book.groups.values()
    _in_order({group: [book.groups[group.under]] if group.under else [] for group in groups}, "under")
    computed: list[Computed] = [*book.derived.values(), *(group for group in groups if group.score)]
    needs = {each: list(_needs(book, each)) for each in computed}
    work_order: dict[Computed, list[Computed]] = {}
    for each in _in_order(needs, "score"):
        work_order[each] = [*dict.fromkeys(first for need in needs[each] for first in work_order[need]), each]
    _check_work(book)
    return work_order


def _needs(book: Rulebook, computed: Computed) -> Iterator[Computed]:
    formula = computed.formula if isinstance(computed, Derived) else computed.score
    assert formula
    # COUNT reads values, and not scores.
    counted = [
        node.arguments[0]
        for node in formula.nodes
        if isinstance(node, Call) and node.function is FUNCTIONS["COUNT"]
    ]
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

    def work_of(formula: Formula | None) -> int:
        named = (book.by_key.get(each.key) for each in formula.references) if formula else ()
        summed = sum(sizes[each] for each in named if isinstance(each, Group))
        return len(formula.nodes) + summed // SCORES_A_PART if formula else 0

    once = (
        *(each.formula for each in book.derived.values()),
        *(each.requires for each in book.checks),
        *(each.max for each in book.tracks.values()),
    )
    work = sum(map(work_of, once))
    work += sum(size * (work_of(group.score) + work_of(group.max)) for group, size in sizes.items())
    if work > MAX_WORK:
        message = (
            f"Working out one sheet would take {work:,} operations, and {MAX_WORK:,} is the most. "
            "Shorten the formulas of scores and caps, which count once for each stat, or move their parts "
            "to derived numbers."
        )
        raise GameRefused([Mistake((), message)])
