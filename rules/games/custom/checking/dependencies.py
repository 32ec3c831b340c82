"""What each of a game's numbers needs before it can be worked out, and the refusal of a circle."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, pairwise

from rules.engine.refusals import Path
from rules.games.custom.constructs.base import Construct
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.mistakes import GameRefused, Mistake
from rules.games.custom.rulebook import Quantity, Rulebook

# A quantity, one that it needs, and the key that says so. The path is empty where no key does.
Need = tuple[Quantity, Quantity, Path]


def check_links(book: Rulebook) -> None:
    """Raise GameRefused if a group is under itself, or a choice among itself, however indirectly."""
    links = {(type(part), part.name): link for part in book.paths if (link := part.rests_on())}
    needs = {(construct, name): [(construct, link.name)] for (construct, name), link in links.items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        circle: list[tuple[type[Construct], str]] = error.args[1][::-1]
        (construct, name), link = circle[0], links[circle[0]]
        raise _circle((construct.section, name, link.key), link.verb, [each for _, each in circle]) from None


def find_dependencies(book: Rulebook) -> dict[Quantity, list[Quantity]]:
    """Return `Rulebook.dependencies`, or raise GameRefused for a circle."""
    needs: dict[Quantity, dict[Quantity, Path]] = defaultdict(dict)
    for quantity, needed, path in _needs(book):
        needs[quantity].setdefault(needed, path)
    try:
        return {each: list(needs.get(each, ())) for each in TopologicalSorter(needs).static_order()}
    except CycleError as error:
        circle: list[Quantity] = error.args[1][::-1]
    paths = [needs[quantity][needed] for quantity, needed in pairwise(circle)]
    first = next(index for index, path in enumerate(paths) if path)
    names = [name for name, _ in groupby(each.name for each in (*circle[first:], *circle[1 : first + 1]))]
    raise _circle(paths[first], "uses", names if names[1:] else names * 2)


def _circle(path: Path, verb: str, names: list[str]) -> GameRefused:
    chain = f", which {verb} ".join(names)
    return GameRefused([Mistake(path, f"This goes round in a circle: {chain}. Take one of those links out.")])


def _needs(book: Rulebook) -> Iterator[Need]:
    for name, derived in book.derived.items():
        yield from ((Quantity(name), each, (Derived.section, name)) for each in book.read_by(derived.formula))
    for group in book.groups.values():
        for stat in group.stats:
            yield from _needs_of_a_score(book, stat, Quantity(stat.name, is_score=True))
            yield Quantity(stat.name, is_score=True), Quantity(stat.name), ()
            yield from _needs_of_effects(book, stat)
        if not group.is_single:
            yield from _needs_of_a_group(book, group)


def _needs_of_a_group(book: Rulebook, group: Group) -> Iterator[Need]:
    for is_score in (False, True):
        yield from (
            (Quantity(group.name, is_score), Quantity(each.name, is_score), ()) for each in group.stats
        )
    if group.is_open:
        yield from _needs_of_a_score(
            book, group.new_stat("", group.under or ""), Quantity(group.name, is_score=True)
        )


def _needs_of_a_score(book: Rulebook, stat: Stat, score: Quantity) -> Iterator[Need]:
    group = stat.group
    path = (*((Group.section, group.name) if stat.score is group.score else group.path_to(stat)), "score")
    yield from ((score, each, path) for each in book.read_by(stat.score))
    if stat.under and stat.score and stat.score.uses("parent"):
        yield score, Quantity(stat.under, is_score=True), path


def _needs_of_effects(book: Rulebook, source: Stat) -> Iterator[Need]:
    effects, path = source.effects, source.group.path_to(source)
    for target in effects.targets:
        effect = (*path, "adds" if target in effects.adds else "grants", target)
        yield Quantity(target), Quantity(source.name), effect
        yield from ((Quantity(target), each, (*path, "follows")) for each in book.read_by(effects.follows))
        yield from ((Quantity(target), each, effect) for each in book.read_by(effects.adds.get(target)))
