"""A game's catalog: the kinds of named things on its sheets, and the stats that a requirement can name."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from rules.engine.die_codes import NO_DICE
from rules.engine.name_paths import FoundName, names_at, value_at
from rules.engine.names import find_name
from rules.engine.numbers import whole_number_or_none
from rules.engine.spelling import match_key

# Special values of `Kind.under`: the parent is the item's own value, or the key that the item is inside.
OWN_VALUE = "."
PARENT_KEY = ".."
NUMBER = re.compile(r"([0-9][0-9, ]{0,9}?)( ?(rank|point|dot)s?)?", re.IGNORECASE)
ONE_DIE = NO_DICE.plus(dice=1)

ItemKey = tuple[str, str]


def item_key(kind: str, name: str) -> ItemKey:
    """Return the key that links a thing on a sheet to its library row and note, however each is spelled."""
    return kind, match_key(name)


class Item(NamedTuple):
    """A named thing on a sheet, or one that a step names."""

    kind: str
    name: str
    # The name of the item that contains this one, such as a power's container.
    within: str = ""
    points: int | None = None
    # Its parent: an attribute, Potential or ability.
    under: str = ""
    # The value that the sheet stores for this name.
    value: Any = None

    @property
    def key(self) -> ItemKey:
        return item_key(self.kind, self.name)


class Rating(NamedTuple):
    """A number on a sheet, which a typed roll can name."""

    name: str
    # In its notation, such as "3", "+2", "d8" or "3D+1".
    text: str
    # The name of the item that contains this one.
    within: str = ""
    # The score that `text` is worked out from, if it isn't the score itself.
    score: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.within} ({self.name})" if self.within else self.name


def _read_number(text: str) -> int | None:
    return whole_number_or_none(match[1]) if (match := NUMBER.fullmatch(text)) else None


@dataclass(frozen=True)
class Measure:
    """A number that a requirement can ask for, and how it is written."""

    # Gets the number from the sheet, the house rules and, in a Kind's measure, the item's `value`.
    of: Callable[[Any, Any, Any], int]
    # Returns None for text that isn't in this notation.
    read: Callable[[str], int | None] = _read_number
    show: Callable[[int], str] = str
    # For a derived number, the field of the character form that is added to it, if there is one.
    adjusted_by: str = ""

    @classmethod
    def at(cls, path: str) -> "Measure":
        """Return the measure of the number at this dotted path in a sheet."""
        return cls(lambda sheet, *_: value_at(sheet, path))


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind:
    """One kind of named thing, such as talents."""

    key: str
    # The singular noun, as it is written mid-sentence.
    label: str
    # The dotted path to these names in a sheet: see name_paths.py.
    path: str
    in_library: bool = True
    # What other games call these, in the singular. An import suggests this kind for such a word.
    also_called: Sequence[str] = ()
    can_be_renamed: bool = True
    # The names that the game's rulebook lists.
    listed: Sequence[str] = ()
    # The parent of each listed name that has only one.
    listed_under: Mapping[str, str] = field(default_factory=dict)
    # Returns the names that the house rules allow only at character creation.
    creation_only: Callable[[Any], Sequence[str]] = lambda house: ()
    # The paths to an item's points and to its parent, within the value that the sheet stores for it.
    points: str = ""
    under: str = ""
    # The parents that the game lists for this kind, and whether a campaign may use others.
    parents: Sequence[str] = ()
    has_other_parents: bool = False
    # The notations that a requirement can use after one of these names, tried in this order.
    measures: Sequence[Measure] = ()
    # What the rulebook prints after some of these names, and is no part of them.
    marker: str = ""

    @property
    def plural(self) -> str:
        return f"{self.label}s"

    @property
    def has_scores(self) -> bool:
        """Whether these are known by their numbers, as skills are, and not by being had, as talents are."""
        return bool(self.measures) and not self.points

    @cached_property
    def _listed_keys(self) -> frozenset[str]:
        return frozenset(map(match_key, self.listed))

    def found_on(self, sheet: Any) -> Iterator[FoundName]:
        return names_at(sheet, self.path)

    def items_on(self, sheet: object) -> Iterator[Item]:
        """Yield the items on a sheet."""
        for found in self.found_on(sheet):
            points = value_at(found.value, self.points) if self.points else None
            yield Item(self.key, found.name, found.within, points, self._under(found), found.value)

    def names_shown_at_zero(self, sheet: Any) -> list[str]:
        """Return the names that a sheet shows although the character hasn't got them, as a skill at 0."""
        return []

    def ratings_on(self, sheet: Any, house: Any, shown_marks: Mapping[str, int]) -> Iterator[Rating]:
        """Yield each item's score, which is its last measure."""
        for score in self.measures[-1:]:
            for found in self.found_on(sheet):
                yield Rating(found.name, score.show(score.of(sheet, house, found.value)), found.within)

    def names_on(self, sheet: object, within: str = "") -> list[str]:
        """Return this kind's names on a sheet. With `within`, return only those inside that container."""
        found = self.found_on(sheet)
        return [each.name for each in found if not within or match_key(each.within) == match_key(within)]

    def is_listed(self, name: str) -> bool:
        """Return whether the game itself has this name, in any spelling."""
        return match_key(name) in self._listed_keys

    def _under(self, found: FoundName) -> str:
        if self.under in ("", PARENT_KEY):
            return self.under and found.within
        return str(found.value if self.under == OWN_VALUE else value_at(found.value, self.under))


@dataclass(frozen=True)
class NameField:
    """A step's field that holds a name, or several. The other attributes are paths in the step."""

    # A Kind's key. If it is "", the kind is read from `kind_path`, or else found from the name.
    kind: str
    path: str = "name"
    # Whether a name that the sheet lacks is added to it.
    adds: bool = False
    points: str = ""
    under: str = ""
    within: str = ""
    kind_path: str = "kind"
    # The points to assume if the step gives none.
    default_points: int | None = None

    def given_kind(self, step: object) -> str:
        """Return the kind as this field or the step gives it, or ""."""
        return self.kind or str(value_at(step, self.kind_path) or "")

    def kind_in(self, step: object, catalog: "Catalog") -> str:
        """Return the key of the kind that is named, or "" if the step doesn't tell."""
        given = self.kind or find_name(self.given_kind(step), catalog.by_key)
        return given or catalog.kind_listing(str(value_at(step, self.path)))

    def within_in(self, step: object) -> str:
        return str(value_at(step, self.within) or "") if self.within else ""

    def values_for(self, kind: str, name: str, points: int | None, under: str) -> dict[str, Any]:
        """Return the values, by their paths in the step, that choose this library row."""
        values = {self.path: name, self.points: points, self.under: under}
        values["" if self.kind else self.kind_path] = kind
        return {path: value for path, value in values.items() if path and value}

    def items_in(self, step: object, catalog: "Catalog") -> Iterator[Item]:
        points = (value_at(step, self.points) or self.default_points) if self.points else None
        under = (value_at(step, self.under) or "") if self.under else ""
        for found in names_at(step, self.path):
            yield Item(self.kind_in(step, catalog), found.name, self.within_in(step), points, under)


@dataclass(frozen=True, eq=False)
class Catalog:
    # A container's kind must come before the kinds that it contains.
    kinds: Sequence[Kind] = ()
    # The numbers that every sheet has, such as a level, by the name that the rulebook uses.
    stats: Mapping[str, Measure] = field(default_factory=dict)
    # Shown beside a library row's form.
    example_requirement: str = ""
    # Whether the game rolls two d20s for advantage, so that gear's rolls offer it too.
    has_advantage: bool = False

    @cached_property
    def by_key(self) -> dict[str, Kind]:
        return {kind.key: kind for kind in self.kinds}

    @cached_property
    def library_kinds(self) -> dict[str, Kind]:
        return {kind.key: kind for kind in self.kinds if kind.in_library}

    @property
    def has_die_codes(self) -> bool:
        measures = (measure for kind in self.kinds for measure in kind.measures)
        return any(each.read(str(ONE_DIE)) == ONE_DIE.total_pips for each in measures)

    def ratings_on(self, sheet: Any, house: Any, shown_marks: Mapping[str, int]) -> Iterator[Rating]:
        yield from (Rating(name, each.show(each.of(sheet, house, None))) for name, each in self.stats.items())
        for kind in self.kinds:
            yield from kind.ratings_on(sheet, house, shown_marks)

    def kind_listing(self, name: str) -> str:
        """Return the key of the kind that lists this name, or ""."""
        return next((kind.key for kind in self.kinds if kind.is_listed(name)), "")

    def library_items_on(self, sheet: object) -> list[Item]:
        return [item for kind in self.library_kinds.values() for item in kind.items_on(sheet)]

    def library_keys_on(self, sheet: object) -> set[ItemKey]:
        """Return the library key of each item on the sheet, whether or not the library has such a row."""
        return {item.key for item in self.library_items_on(sheet)}
