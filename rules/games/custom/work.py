"""Working a game out: the limits on how much work it takes, and the order in which its parts are done."""

from collections.abc import Iterator
from functools import cache
from graphlib import CycleError, TopologicalSorter

from rules.engine.formulas.nodes import Constant, Dice
from rules.engine.formulas.parsing import Formula
from rules.engine.formulas.rolling import MAX_DICE
from rules.games.custom.constructs import CONSTRUCTS
from rules.games.custom.constructs.base import IS_UNDER, USES, Construct
from rules.games.custom.constructs.group import MAX_STATS, Group, Stat
from rules.games.custom.mistakes import GameRefused, Mistake
from rules.games.custom.rulebook import Rulebook

# In numbers, names, operations and calls, for all of one sheet's derived numbers, scores, caps and checks.
MAX_WORK = 20_000
# For one use of a rule, with its stat's score and cap. The level-up form tries sixty at once.
MAX_RULE_WORK = 600
# How many added stats a sheet is reckoned with, all in the group where they take the most work.
ROOM_FOR_OTHERS = 250
# Summing this many of a group's scores takes about as long as one other part.
SCORES_A_PART = 20


def check_size(book: Rulebook) -> None:
    if (count := sum(len(group.names or ()) for group in book.groups.values())) > MAX_STATS:
        message = f"The game lists {count:,} stats, and {MAX_STATS} is the most."
        raise GameRefused([Mistake((Group.section,), message)])


def check_work(book: Rulebook) -> None:
    sizes = {group: len(group.stats) + ROOM_FOR_OTHERS * group.is_open for group in book.groups.values()}

    @cache
    def work_of(formula: Formula | None) -> int:
        named = (book.by_key.get(each.key) for each in formula.references) if formula else ()
        summed = sum(sizes[each] for each in named if isinstance(each, Group))
        return len(formula.nodes) + summed // SCORES_A_PART + _most_dice(formula) if formula else 0

    of_an_added_stat = (work_of(group.score) + work_of(group.max) for group in sizes if group.is_open)
    work = sum(work_of(formula) for part in book.paths for formula in part.sheet_formulas())
    if (work := work + ROOM_FOR_OTHERS * max(of_an_added_stat, default=0)) > MAX_WORK:
        message = (
            f"Working out one sheet would take {work:,} operations, and {MAX_WORK:,} is the most. "
            "Shorten the formulas of prices, scores and caps, which count many times, or move their parts "
            "to derived numbers."
        )
        raise GameRefused([Mistake((), message)])
    for part, path in book.paths.items():
        for within, formulas in part.rule_formulas():
            if (work := sum(map(work_of, formulas))) > MAX_RULE_WORK:
                message = (
                    f"Using this rule would take {work:,} operations, and {MAX_RULE_WORK:,} is the most. "
                    "Roll fewer dice, or move parts of its formulas to derived numbers."
                )
                raise GameRefused([Mistake((*path, *within), message)])


def _most_dice(formula: Formula) -> int:
    counts = (node.count for node in formula.nodes if isinstance(node, Dice))
    return min(MAX_DICE, sum(int(each.number) if isinstance(each, Constant) else MAX_DICE for each in counts))


def order_work(book: Rulebook) -> dict[Construct, list[Construct]]:
    """Return `Rulebook.work_order`, or raise GameRefused for a circle."""
    _in_order(book, IS_UNDER)
    order: dict[Construct, list[Construct]] = {}
    for part, needed in _in_order(book, USES).items():
        order[part] = [*dict.fromkeys(first for each in needed for first in order[each]), part]
    return order


def _in_order(book: Rulebook, verb: str) -> dict[Construct, list[Construct]]:
    """Return each part that needs others in this way, with those others, and after them."""
    parts = (part for construct in reversed(CONSTRUCTS) for part in construct.parts_of(book))
    links = {part: link for part in parts if (link := part.needs().get(verb))}

    def needed_by(part: Construct) -> Iterator[Construct]:
        for named in map(book.find, links[part][1]):
            if (needed := named.group if isinstance(named, Stat) else named) and needed in links:
                yield needed

    needs = {part: list(dict.fromkeys(needed_by(part))) for part in links}
    try:
        return {part: needs[part] for part in TopologicalSorter(needs).static_order()}
    except CycleError as error:
        circle: list[Construct] = error.args[1][::-1]
    path = (*book.paths[circle[0]], *links[circle[0]][0])
    chain = f", which {verb} ".join(each.name for each in circle)
    raise GameRefused([Mistake(path, f"This goes round in a circle: {chain}. Take one of those links out.")])
