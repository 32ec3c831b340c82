"""Merging one GM's changes to a game with those that another made meanwhile. No row is touched.

Each function takes the definition that the GM saw, the current one, and the renames between the two.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from campaigns.characters.merge import conflicts, in_merged_order, is_reordered, merge
from campaigns.game_editor.parts import (
    CHECK,
    NameInUse,
    PartEdit,
    Rename,
    formula_of,
    names_of_kind,
    parts_in,
    stats_of,
    with_parts,
)
from rules.engine.model import Json
from rules.engine.names import MAX_NAME, find_name
from rules.engine.words import json_in_words
from rules.games.custom.renaming import SECTIONS

ALL_SECTIONS = (*SECTIONS.values(), "checks")
# A group's lists in which each item's place matters, so that two changes to one can't be merged.
LADDERS = ("values", "labels")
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

    def in_words(self, label: str) -> str:
        now = list(self.now) if isinstance(self.now, tuple) else self.now
        return self.wording.format(label=label, now=json_in_words(now))


def merge_part(
    seen: Json, edit: PartEdit, current: Json, renames: Sequence[Rename]
) -> tuple[PartEdit | None, list[Clash]]:
    """Return the edit as one of the current definition, or None if it leaves a removed part alone."""
    section = edit.section
    parts = parts_in(seen, section) | {edit.was: edit.part}
    place = list(parts).index(edit.was)
    base, edited = _follow(seen, with_parts(seen, section, parts), renames)
    was, mine = list(parts_in(edited, section).items())[place]
    if not edit.was:
        return _as_new(replace(edit, part=mine), current), []
    old, name_now = parts_in(base, section)[was], _name_now(seen, section, place, current, renames)
    stats_now = dict(zip(stats_of(edit.part), stats_of(mine), strict=True)) if section == "groups" else {}
    followed = PartEdit(
        section,
        was,
        was if edit.name == edit.was else edit.name,
        mine,
        {stats_now[stat]: new for stat, new in edit.renamed_stats.items() if stats_now[stat] != new},
    )
    if name_now is None:
        if _mergeable(section, mine) == _mergeable(section, old) and not _has_renames(followed):
            return None, []
        return _as_new(followed, current), [Clash.at((), None)]
    if section == "checks":
        followed = replace(followed, was=name_now, name=name_now)
    sides = [_mergeable(section, each) for each in (old, mine, parts_in(current, section)[name_now])]
    merged = in_merged_order(merge(*sides), *sides)
    clashes = [Clash.at(*each) for each in conflicts(*sides)]
    if edit.name not in (edit.was, was) and was != edit.was:
        clashes.append(Clash.renamed((), was))
    for stat in edit.renamed_stats:
        if (now := stats_now[stat]) not in followed.renamed_stats:
            continue
        if now not in merged.setdefault("names", {}):
            merged["names"][now] = stats_of(mine)[now]
            clashes.append(Clash.at(("names", stat), None))
        elif now != stat:
            clashes.append(Clash.renamed(("names", stat), now))
    return replace(followed, part=_stored(section, merged)), clashes


def merge_removal(
    seen: Json, section: str, name: str, current: Json, renames: Sequence[Rename]
) -> tuple[str | None, list[Clash]]:
    """Return the present name of a part that is to be removed, or None if it has gone already."""
    place = list(parts_in(seen, section)).index(name)
    if (name_now := _name_now(seen, section, place, current, renames)) is None:
        return None, []
    old = list(parts_in(_follow(seen, seen, renames)[0], section).values())[place]
    now = parts_in(current, section)[name_now]
    clashes = [Clash.at((), now)] if _mergeable(section, old) != _mergeable(section, now) else []
    return name_now, clashes + [Clash.renamed((), name_now)] * (section != "checks" and name_now != name)


def merge_game(
    seen: Json, edited: Json, current: Json, renames: Sequence[Rename]
) -> tuple[Json, list[Clash]]:
    """Return the current definition with the changes from `seen` to `edited`. Its `renamed` stays."""
    base, edited = _follow(seen, edited, renames)
    checks = base.get("checks", [])
    formulas = list(map(formula_of, checks))
    sides = (
        _mergeable_game(base, checks, formulas),
        _mergeable_game(edited, checks, formulas),
        _mergeable_game(current, checks, _formulas_after(seen, renames)),
    )
    merged = in_merged_order(merge(*sides), *sides)
    clashes = [*(Clash.at(*each) for each in conflicts(*sides)), *_clashes_of_order(*sides)]
    game = {key: each for key, each in merged.items() if key not in ALL_SECTIONS}
    for section in ALL_SECTIONS:
        parts = {name: _stored(section, part) for name, part in merged[section].items()}
        game = with_parts(game, section, parts)
    return game | {key: each for key, each in current.items() if key == "renamed"}, clashes


def _follow(seen: Json, edited: Json, renames: Sequence[Rename]) -> tuple[Json, Json]:
    """Return both definitions with someone else's new names. Every part and stat keeps its place."""
    for rename in (each for each in renames if each.kind != CHECK):
        if _has_both_names(seen, rename):
            # They removed one thing, and gave its name to another.
            aside = Rename(rename.kind, rename.new, rename.new[: MAX_NAME - len(SET_ASIDE)] + SET_ASIDE)
            seen, edited = aside.applied_to(seen), aside.applied_to(edited)
        if _has_both_names(edited, rename):
            raise NameInUse(rename.new)
        seen, edited = rename.applied_to(seen), rename.applied_to(edited)
    return seen, edited


def _has_both_names(definition: Json, rename: Rename) -> bool:
    names = list(names_of_kind(definition, rename.kind))
    old, new = find_name(rename.old, names), find_name(rename.new, names)
    return bool(old and new and old != new)


def _name_now(seen: Json, section: str, place: int, current: Json, renames: Sequence[Rename]) -> str | None:
    """Return the name of the part that was at this place in its section, or None if it has been removed."""
    base, names = _follow(seen, seen, renames)[0], list(parts_in(current, section))
    if section == "checks":
        places = _match_checks(base[section], _formulas_after(seen, renames), current.get(section, []))
        return names[places[place]] if place in places else None
    name = list(parts_in(base, section))[place]
    return name if name in names else None


def _as_new(edit: PartEdit, current: Json) -> PartEdit:
    """Return the edit for a part that the game lacks. A check goes last, unless it is there already."""
    if edit.section != "checks":
        return edit
    checks = parts_in(current, edit.section)
    same = next((name for name, check in checks.items() if check == edit.part), "")
    return replace(edit, was=same, name=same or f"Check {len(checks) + 1}")


def _has_renames(edit: PartEdit) -> bool:
    return edit.name != edit.was or bool(edit.renamed_stats)


def _formulas_after(seen: Json, renames: Sequence[Rename]) -> list[str]:
    return [
        reduce(lambda formula, rename: rename.follow(CHECK, formula), renames, formula_of(check))
        for check in seen.get("checks", ())
    ]


def _match_checks(old: Sequence[Json], formulas: Sequence[str], new: Sequence[Json]) -> dict[int, int]:
    """Return the new place of each old check that is still there. `formulas` are those expected of them."""
    tests: list[Callable[[int, Json], bool]] = [
        lambda place, check: check == old[place] and formula_of(check) == formulas[place],
        lambda place, check: formula_of(check) == formulas[place],
        lambda place, check: "otherwise" in check and check["otherwise"] == old[place].get("otherwise"),
    ]
    places: dict[int, int] = {}
    for is_same in tests:
        for new_place, check in enumerate(new):
            unmatched = (place for place in range(len(old)) if place not in places and is_same(place, check))
            if new_place not in places.values() and (place := next(unmatched, None)) is not None:
                places[place] = new_place
    return places


def _mergeable_game(definition: Json, old_checks: Sequence[Json], formulas: Sequence[str]) -> Json:
    """Return the game with each section as a map, in which a check has the name that it had."""
    checks = definition.get("checks", [])
    names = {new: f"Check {old + 1}" for old, new in _match_checks(old_checks, formulas, checks).items()}
    named: Json = {}
    for place, check in enumerate(checks):
        name = names.get(place, formula_of(check))
        named[f"{name} ({place + 1})" if name in named else name] = check
    sections = {
        section: {name: _mergeable(section, part) for name, part in parts_in(definition, section).items()}
        for section in SECTIONS.values()
    }
    return {key: each for key, each in definition.items() if key != "renamed"} | sections | {"checks": named}


def _mergeable(section: str, part: Any) -> Any:
    """Return a part in one spelling, in which `merge` takes a group's stats one by one and a ladder whole."""
    if section != "groups":
        return part
    ladders = {key: tuple(part[key]) for key in LADDERS if key in part}
    return part | ladders | ({"names": stats_of(part)} if "names" in part else {})


def _stored(section: str, part: Any) -> Any:
    if section != "groups":
        return part
    ladders = {key: list(part[key]) for key in LADDERS if key in part}
    is_plain = "names" in part and not any(part["names"].values())
    return part | ladders | ({"names": list(part["names"])} if is_plain else {})


def _clashes_of_order(base: Json, edited: Json, current: Json) -> Iterator[Clash]:
    for section in ALL_SECTIONS:
        old, mine, theirs = base[section], edited[section], current[section]
        if is_reordered(old, mine) and is_reordered(old, theirs) and is_reordered(mine, theirs):
            yield Clash((section,), list(theirs), "changed the order of “{label}” to: {now}")
