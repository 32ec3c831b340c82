"""The order in which a game's parts are worked out, and the refusal of parts that need each other."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from rules.games.custom.constructs import CONSTRUCTS
from rules.games.custom.constructs.base import IS_UNDER, USES, Construct
from rules.games.custom.constructs.group import Stat
from rules.games.custom.mistakes import GameRefused, Mistake
from rules.games.custom.rulebook import Rulebook


def order_work(book: Rulebook) -> dict[Construct, list[Construct]]:
    """Return `Rulebook.work_order`, or raise GameRefused for a circle."""
    _in_order(book, IS_UNDER)
    order: dict[Construct, list[Construct]] = {}
    for part, needed in _in_order(book, USES).items():
        order[part] = [*dict.fromkeys(first for each in needed for first in order[each]), part]
    return order


def _in_order(book: Rulebook, verb: str) -> dict[Construct, list[Construct]]:
    """Return each part that needs others in this way, with those others, and after them."""
    parts = (part for construct in reversed(CONSTRUCTS) for part in construct.parts_of(book).values())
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
