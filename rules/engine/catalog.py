"""A game's catalog: the kinds of named things on its sheets, and the stats that a requirement can name."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rules.engine.name_paths import FoundName, names_at, value_at
from rules.engine.names import find_name
from rules.engine.numbers import whole_number_or_none
from rules.engine.spelling import match_key

# For `Kind.under`: the name's own value, and the key that it is stored under.
OWN_VALUE = "."
PARENT_KEY = ".."
NUMBER = re.compile(r"([0-9][0-9, ]{0,9}?)( ?(rank|point|dot)s?)?", re.IGNORECASE)


class Item(NamedTuple):
    """A named thing on a sheet, or one that a step names."""

    kind: str
    name: str
    # The named thing that holds it, such as a power's container.
    within: str = ""
    points: int | None = None
    # Its attribute, Potential or ability.
    under: str = ""
    # What the sheet has under the name.
    value: Any = None

    @property
    def key(self) -> tuple[str, str]:
        """What it shares with its library row, however either is spelled."""
        return self.kind, match_key(self.name)


def _read_number(text: str) -> int | None:
    return whole_number_or_none(match[1]) if (match := NUMBER.fullmatch(text)) else None


@dataclass(frozen=True)
class Measure:
    """A number that a requirement can ask for, and how it is written."""

    # Takes the sheet, the house rules and, in a Kind's measure, the item's `value`.
    of: Callable[[Any, Any, Any], int]
    # Returns None for text that isn't in this notation.
    read: Callable[[str], int | None] = _read_number
    show: Callable[[int], str] = str


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind:
    """One kind of named thing, such as talents."""

    key: str
    # As it is written mid-sentence.
    label: str
    # Where a sheet has them: see name_paths.py.
    path: str
    in_library: bool = True
    can_be_renamed: bool = True
    # The game's own names.
    listed: Sequence[str] = ()
    # What each of them is under, where that is only one thing.
    listed_under: Mapping[str, str] = field(default_factory=dict)
    # The names that a house rule keeps for new characters.
    creation_only: Callable[[Any], Sequence[str]] = lambda house: ()
    # The keys, in what the sheet has under a name, of its points and of its attribute.
    points: str = ""
    under: str = ""
    # The attributes that it can be under, and whether a table may have others.
    parents: Sequence[str] = ()
    has_other_parents: bool = False
    # The ways to read a value after one of these names, in the order in which they are tried.
    measures: Sequence[Measure] = ()

    @property
    def plural(self) -> str:
        return f"{self.label}s"

    @cached_property
    def listed_keys(self) -> frozenset[str]:
        return frozenset(map(match_key, self.listed))

    def found_on(self, sheet: object) -> Iterator[FoundName]:
        return names_at(sheet, self.path)

    def items_on(self, sheet: object) -> Iterator[Item]:
        """Yield the items on a sheet, which may be a model or its JSON."""
        for found in self.found_on(sheet):
            points = value_at(found.value, self.points) if self.points else None
            yield Item(self.key, found.name, found.within, points, self._under(found), found.value)

    def names_on(self, sheet: object, within: str = "") -> list[str]:
        """Return the names on a sheet. With `within`, keep those that this thing holds."""
        found = self.found_on(sheet)
        return [each.name for each in found if not within or match_key(each.within) == match_key(within)]

    def _under(self, found: FoundName) -> str:
        if self.under in ("", PARENT_KEY):
            return self.under and found.within
        return str(found.value if self.under == OWN_VALUE else value_at(found.value, self.under))


@dataclass(frozen=True)
class NameField:
    """A step's field that holds a name, or several. The other attributes are paths in the step."""

    # A Kind's key, or "" if the step gives it in `kind_path` or else the game lists the name.
    kind: str
    path: str = "name"
    # Whether a name that the sheet lacks is added to it.
    adds: bool = False
    points: str = ""
    under: str = ""
    within: str = ""
    kind_path: str = "kind"
    # What is meant where the step leaves its points out.
    default_points: int | None = None

    def kind_in(self, step: object, catalog: "Catalog") -> str:
        """Return the key of the kind that is named, or "" if the step doesn't tell."""
        if self.kind:
            return self.kind
        given = str(value_at(step, self.kind_path) or "")
        return find_name(given, catalog.by_key) or catalog.kind_listing(str(value_at(step, self.path)))

    def within_in(self, step: object) -> str:
        return str(value_at(step, self.within) or "") if self.within else ""

    def items_in(self, step: object, catalog: "Catalog") -> Iterator[Item]:
        points = (value_at(step, self.points) or self.default_points) if self.points else None
        under = (value_at(step, self.under) or "") if self.under else ""
        for found in names_at(step, self.path):
            yield Item(self.kind_in(step, catalog), found.name, self.within_in(step), points, under)


@dataclass(frozen=True, eq=False)
class Catalog:
    # A kind comes before those that it holds.
    kinds: Sequence[Kind] = ()
    # What every sheet has, such as a level, by the name that a rulebook gives it.
    stats: Mapping[str, Measure] = field(default_factory=dict)
    # Shown beside a library row's form.
    example_requirement: str = ""

    @cached_property
    def by_key(self) -> dict[str, Kind]:
        return {kind.key: kind for kind in self.kinds}

    @cached_property
    def library_kinds(self) -> dict[str, Kind]:
        return {kind.key: kind for kind in self.kinds if kind.in_library}

    def kind_listing(self, name: str) -> str:
        """Return the key of the kind that lists this name, or ""."""
        return next((kind.key for kind in self.kinds if match_key(name) in kind.listed_keys), "")

    def library_items_on(self, sheet: object) -> list[Item]:
        return [item for kind in self.library_kinds.values() for item in kind.items_on(sheet)]

    def library_keys_on(self, sheet: object) -> set[tuple[str, str]]:
        """Return the keys of the library rows that the things on this sheet would have."""
        return {item.key for item in self.library_items_on(sheet)}
