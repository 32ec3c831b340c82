"""Finding, replacing and moving one thing, which is a listed stat, in a game's JSON. No row is touched."""

from contextlib import suppress
from dataclasses import dataclass, field

from campaigns.common.editing import Edit
from rules.engine.formulas.parsing import FormulaError, parse_formula
from rules.engine.model import Json
from rules.engine.names import normalize_name, without
from rules.engine.refusals import Path
from rules.games.custom.constructs.base import MEMBERS
from rules.games.custom.constructs.group import Group
from rules.games.custom.constructs.rule import STAT
from rules.games.custom.walking import Place, Walk


@dataclass(frozen=True)
class ThingEdit:
    """What a thing's form or its table changes, which may reach other parts of the game."""

    # The whole game as the form leaves it. The thing has the name that it had, unless it is removed.
    definition: Json
    was: str
    name: str
    # The group that the form leaves it in. That tells it from a duplicate in another.
    group: str
    description: Edit | None = None


def groups_of_things(definition: Json) -> dict[str, str]:
    """Return the name of each thing's group. A group that is a single stat is its own group."""
    return {
        thing: name
        for name, group in Group.parts_in(definition).items()
        for kind, thing, _ in Group.names_defined(name, group)
        if kind == STAT
    }


def group_of_thing(definition: Json, name: str, expected: str) -> str:
    """Return the expected group if it has the thing, or else the group that does, or else ""."""
    group = Group.parts_in(definition).get(expected)
    is_there = group is not None and name in things_of(expected, group)
    return expected if is_there else groups_of_things(definition).get(name, "")


def things_of(name: str, group: Json) -> dict[str, Json]:
    """Return the table of each of a group's things. A single stat's table is its group's."""
    return {name: group} if Group.is_written_as_single(group) else Group.members_of(group)


def with_things(definition: Json, group_name: str, things: dict[str, Json]) -> Json:
    """Return the definition with these things in the group, each in place of any that has its name."""
    groups = Group.parts_in(definition)
    group = groups.get(group_name, {MEMBERS: []})
    if Group.is_written_as_single(group) and group_name in things:
        return Group.with_parts(definition, groups | things)
    return Group.with_parts(
        definition, groups | {group_name: _listing(group, Group.members_of(group) | things)}
    )


def without_thing(definition: Json, group_name: str, name: str) -> Json:
    groups = Group.parts_in(definition)
    rest = without(Group.members_of(groups[group_name]), name)
    return Group.with_parts(definition, groups | {group_name: _listing(groups[group_name], rest)})


def with_thing_moved(definition: Json, name: str, source: str, target: str) -> Json:
    if source == target:
        return definition
    table = Group.members_of(Group.parts_in(definition)[source])[name]
    return with_things(without_thing(definition, source, name), target, {name: table})


def _listing(group: Json, things: dict[str, Json]) -> Json:
    return group | {MEMBERS: things if any(things.values()) else list(things)}


def paths_that_name(definition: Json, name: str) -> list[Path]:
    """Return where the definition refers to a thing, by its name or in a formula."""
    search = _Mentions(normalize_name(name))
    search.rewrite(definition)
    return search.paths


@dataclass
class _Mentions(Walk):
    key: str
    paths: list[Path] = field(default_factory=list)

    def name(self, name: str, place: Place) -> str:
        if STAT in place.contains.refers_to and normalize_name(name) == self.key:
            self.paths.append(place.path)
        return name

    def formula(self, source: object, place: Place) -> object:
        if isinstance(source, str) and self.key in normalize_name(source):
            with suppress(FormulaError):
                if any(each.key == self.key for each in parse_formula(source).references):
                    self.paths.append(place.path)
        return source
