"""Merging one GM's changes to a game with those that another made meanwhile. No row is touched.

Each function takes the definition that the GM saw, the current one, and the renames between the two.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from itertools import product
from typing import Any, NamedTuple

from campaigns.characters.merge import conflicts, in_merged_order, is_reordered, merge
from campaigns.game_editor.duplicates import holders_by_name
from campaigns.game_editor.parts import (
    NEW_FORMULA,
    NEW_TITLE,
    PartEdit,
    address_after,
    address_kind,
    formula_of,
    names_of_kind,
    refuse_used_name,
)
from campaigns.game_editor.things import ThingEdit, group_of_thing, groups_of_things, with_thing_moved
from rules.engine.house_rules import BaseRenaming
from rules.engine.model import Json
from rules.engine.names import MAX_NAME, find_name, normalize_name, without
from rules.engine.renames import Renames, name_after
from rules.engine.words import json_in_words
from rules.games.custom.constructs import CONSTRUCTS
from rules.games.custom.constructs.base import Construct
from rules.games.custom.constructs.group import GROUP, Group
from rules.games.custom.constructs.shared import Shared
from rules.games.custom.definition import Definition
from rules.games.custom.renaming import rename_in_definition

# Those that have a key of their own. The keys about the whole game are merged as they stand.
IN_SECTIONS = [each for each in CONSTRUCTS if each.section in Definition.written_keys()]
SET_ASIDE = " (old)"


class Clash(NamedTuple):
    """Someone else's change that this GM's would replace."""

    # Within the part, or within the game if all of it was edited.
    path: tuple[str, ...]
    now: Any
    # What they did, with {label} for the path and {now} for the value.
    wording: str

    @classmethod
    def at(cls, path: tuple[str, ...], now: object) -> "Clash":
        if now is None:
            return cls(path, now, "removed “{label}”")
        return cls(path, now, "changed “{label}”" if isinstance(now, dict) else "changed “{label}” to: {now}")

    @classmethod
    def renamed(cls, path: tuple[str, ...], now: str) -> "Clash":
        return cls(path, now, "renamed “{label}” to: {now}")

    def in_another_part(self) -> "Clash":
        """Return it for the form of one part, when its path is within the whole game."""
        label = " › ".join(self.path[1:] or self.path).replace("{", "{{").replace("}", "}}")
        return Clash((), self.now, self.wording.replace("{label}", label))

    def in_words(self, label: str) -> str:
        now = _without_tuples(self.now)
        items = now if isinstance(now, list) and now else [now]
        return self.wording.format(label=label, now=", ".join(map(json_in_words, items)))


def merge_part(
    seen: Json, edit: PartEdit, current: Json, renames: Renames
) -> tuple[PartEdit | None, list[Clash]]:
    """Return the edit as one of the current definition, or None if it leaves a removed part alone."""
    construct = edit.construct
    # A new part's name may be in use, unless the construct has only one part, as the card has.
    key = edit.was or ("" if construct.kind or construct.known_by else edit.name)
    parts = construct.parts_in(seen) | {key: edit.part}
    place = list(parts).index(key)
    base, edited = _follow(seen, construct.with_parts(seen, parts), renames)
    was, mine = list(construct.parts_in(edited).items())[place]
    if not edit.was:
        return _as_new(replace(edit, part=mine), current), []
    followed = PartEdit(construct, was, was if edit.name == edit.was else edit.name, mine)
    sides = [_to_mergeable(construct, each) for each in (construct.parts_in(base)[was], mine)]
    if (name_now := _names_now(construct, seen, base, current, renames).get(was)) is None:
        if sides[0] == sides[1] and followed.name == was:
            return None, []
        return _as_new(followed, current), [Clash.at((), None)]
    if construct.known_by:
        followed = replace(followed, was=name_now, name=name_now)
    sides.append(_to_mergeable(construct, construct.parts_in(current)[name_now]))
    merged = in_merged_order(merge(*sides), *sides)
    clashes = [Clash.at(*each) for each in conflicts(*sides)]
    if edit.name not in (edit.was, was) and was != edit.was:
        clashes.append(Clash.renamed((), was))
    return replace(followed, part=_from_mergeable(construct, merged)), clashes


def merge_thing(
    seen: Json, edit: ThingEdit, current: Json, renames: Renames
) -> tuple[Json, PartEdit | None, list[Clash]]:
    """Return the merged game, and the edit of the thing's group that renames it, unless it has gone."""
    game, clashes = merge_game(seen, edit.definition, current, renames)
    followed = groups_of_things(_follow(seen, edit.definition, renames)[1])
    was = dict(zip(groups_of_things(edit.definition), followed, strict=False)).get(edit.was, "")
    if not (group := group_of_thing(game, was, name_after(renames, GROUP, edit.group))):
        return game, None, clashes
    renamed = {} if edit.name in (edit.was, was) else {was: edit.name}
    if renamed and was != edit.was:
        clashes.append(Clash.renamed((edit.was,), was))
    return game, PartEdit(Group, group, group, Group.parts_in(game)[group], renamed), clashes


def merge_removal(
    seen: Json, construct: type[Construct], name: str, current: Json, renames: Renames
) -> tuple[str, list[Clash]]:
    """Return the present name of a part that is to be removed, or "" if it has gone already."""
    base, _ = _follow(seen, seen, renames)
    was, old = list(construct.parts_in(base).items())[list(construct.parts_in(seen)).index(name)]
    if (name_now := _names_now(construct, seen, base, current, renames).get(was)) is None:
        return "", []
    now = construct.parts_in(current)[name_now]
    clashes = [Clash.at((), now)] if _to_mergeable(construct, old) != _to_mergeable(construct, now) else []
    if was != name:
        clashes.append(Clash.renamed((), was))
    return name_now, clashes


def merge_game(seen: Json, edited: Json, current: Json, renames: Renames) -> tuple[Json, list[Clash]]:
    """Return the current definition with the changes from `seen` to `edited`. Its `renamed` stays."""
    base, edited, current = _follow_moves(*_follow(seen, edited, renames), current)
    sides = (
        _mergeable_game(base, base, base, ()),
        _mergeable_game(base, base, edited, ()),
        _mergeable_game(seen, base, current, renames),
    )
    merged = in_merged_order(merge(*sides), *sides)
    titles: dict[tuple[str, ...], str] = {
        (construct.section, name): construct.title_of(name, part)
        for construct, side in product(IN_SECTIONS, sides)
        for name, part in side[construct.section].items()
    }
    clashes = [
        Clash.at((path[0], titles[path[:2]], *path[2:]) if path[:2] in titles else path, now)
        for path, now in conflicts(*sides)
    ]
    game = dict(merged)
    for construct in IN_SECTIONS:
        old, mine, theirs = (side[construct.section] for side in sides)
        if is_reordered(old, mine) and is_reordered(old, theirs) and is_reordered(mine, theirs):
            order = [titles[construct.section, name] for name in theirs]
            clashes.append(Clash((construct.section,), order, "changed the order of “{label}” to: {now}"))
        parts = {name: _from_mergeable(construct, part) for name, part in game.pop(construct.section).items()}
        game = construct.with_parts(game, parts)
    return game | {key: each for key, each in current.items() if key == "renamed"}, clashes


def merge_with_shared_sheets(
    seen: Json, edited: Json, current: Json, renames_in: Callable[[str], Renames]
) -> tuple[Json, list[Clash]]:
    """Return what `merge_game` does, with each shared sheet merged as a game of its own.

    `renames_in` takes a shared sheet's present name, or "" for the game round them.
    """
    renames, clashes = renames_in(""), list[Clash]()
    old, theirs = Shared.parts_in(seen), Shared.parts_in(current)
    mine = {name: without(each, "renamed") for name, each in Shared.parts_in(edited).items()}
    for name in (name for name in mine if name in old):
        if (now := name_after(renames, Shared.kind, name)) in theirs:
            mine[name], within = merge_game(old[name], mine[name], theirs[now], renames_in(now))
            old[name] = theirs[now]
            clashes += [each._replace(path=(Shared.section, now, *each.path)) for each in within]
        elif mine[name] == without(old[name], "renamed"):
            mine[name] = old[name]
    game, outer = merge_game(Shared.with_parts(seen, old), Shared.with_parts(edited, mine), current, renames)
    return game, outer + clashes


def _to_mergeable(construct: type[Construct], part: Any) -> Any:
    return _with_tuples(construct.to_mergeable(part))


def _from_mergeable(construct: type[Construct], part: Any) -> Any:
    return construct.from_mergeable(_without_tuples(part))


def _with_tuples(value: Any) -> Any:
    """Return JSON in which each list of anything but names is a tuple, so that it is merged whole."""
    if isinstance(value, dict):
        return {key: _with_tuples(each) for key, each in value.items()}
    is_whole = isinstance(value, list) and not all(isinstance(each, str) for each in value)
    return tuple(value) if is_whole else value


def _without_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_tuples(each) for key, each in value.items()}
    return list(value) if isinstance(value, tuple) else value


def _follow(seen: Json, edited: Json, renames: Renames) -> tuple[Json, Json]:
    """Return both definitions with someone else's new names. Every part and stat keeps its place."""
    for rename in (each for each in renames if each.kind not in (NEW_FORMULA, NEW_TITLE)):
        if _has_both_names(seen, rename):
            # They removed one thing, and gave its name to another.
            spare_name = rename.new[: MAX_NAME - len(SET_ASIDE)].rstrip() + SET_ASIDE
            aside = rename.replace(old=rename.new, new=spare_name)
            seen, edited = rename_in_definition(seen, aside), rename_in_definition(edited, aside)
        if _has_both_names(edited, rename):
            refuse_used_name(edited, rename.kind, rename.new)
        seen, edited = rename_in_definition(seen, rename), rename_in_definition(edited, rename)
    return seen, edited


def _follow_moves(base: Json, edited: Json, current: Json) -> tuple[Json, ...]:
    """Return the three with each thing that one GM has moved in its new group, to be merged there."""
    sides = [base, edited, current]
    old, mine, theirs = places = [groups_of_things(each) for each in sides]
    moved = [name for name in old if name in mine and name in theirs and mine[name] != theirs[name]]
    # Adding or removing a duplicate in another group is no move.
    holders = [holders_by_name(each, GROUP) for each in sides] if moved else []
    for name in (name for name in moved if not any(each[normalize_name(name)][1:] for each in holders)):
        target = theirs[name] if mine[name] == old[name] else mine[name]
        is_gone = target in Group.parts_in(base) and target not in Group.parts_in(current)
        if not (is_gone or name in (old[name], mine[name], theirs[name])):
            sides = [
                with_thing_moved(side, name, place[name], target)
                for side, place in zip(sides, places, strict=True)
            ]
    return tuple(sides)


def _has_both_names(definition: Json, rename: BaseRenaming) -> bool:
    names = names_of_kind(definition, rename.kind)
    old, new = find_name(rename.old, names), find_name(rename.new, names)
    return bool(old and new and old != new)


def _as_new(edit: PartEdit, current: Json) -> PartEdit:
    """Return the edit for a part that the game lacks. A numbered one goes last, unless it is there."""
    if not (construct := edit.construct).known_by:
        return edit
    parts = construct.parts_in(current)
    same = next((name for name, part in parts.items() if part == edit.part), "")
    *_, last = construct.parts_in(construct.with_parts(current, parts | {"": edit.part}))
    return replace(edit, was=same, name=same or last)


def _names_now(
    construct: type[Construct], seen: Json, base: Json, later: Json, renames: Renames
) -> dict[str, str]:
    """Return the name in `later` of each part of `base` that is still there. `base` is `seen`, renamed."""
    old, new = construct.parts_in(base), construct.parts_in(later)
    if not construct.known_by:
        return {name: name for name in old if name in new}
    expected = {
        name: reduce(partial(address_after, address_kind(construct)), renames, formula_of(construct, part))
        for name, part in construct.parts_in(seen).items()
    }

    def rest_of(part: Json) -> Json:
        return without(part, construct.known_by)

    # The surest test comes first, so that it takes its parts before a looser one can.
    tests: list[Callable[[str, Json], bool]] = [
        lambda was, part: part == old[was] and formula_of(construct, part) == expected[was],
        lambda was, part: formula_of(construct, part) == expected[was],
        lambda was, part: rest_of(part) == rest_of(old[was]) != {},
    ]
    names: dict[str, str] = {}
    for is_same, (name, part), was in product(tests, new.items(), old):
        if was not in names and name not in names.values() and is_same(was, part):
            names[was] = name
    return names


def _mergeable_game(seen: Json, base: Json, later: Json, renames: Renames) -> Json:
    """Return `later` with each section as a map, in which a numbered part has the name that it had."""
    game = without(later, "renamed")
    for construct in IN_SECTIONS:
        old_names = {now: was for was, now in _names_now(construct, seen, base, later, renames).items()}
        parts = game[construct.section] = {}
        for number, (name, part) in enumerate(construct.parts_in(later).items(), 1):
            key = old_names.get(name) or (formula_of(construct, part) if construct.known_by else name)
            parts[f"{key} ({number})" if key in parts else key] = _to_mergeable(construct, part)
    return game
