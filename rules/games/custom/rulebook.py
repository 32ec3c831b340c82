"""A game whose definition has been checked: its formulas parsed, and its names in their own spelling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules.engine.formulas.parsing import Formula
from rules.engine.names import normalize_name
from rules.engine.words import pluralize

# The words of formulas, which nothing in a game can be called.
WORDS = ("old", "new", "parent", "value", "score", "sessions", "rolled")


@dataclass(frozen=True, eq=False)
class Balance:
    name: str
    singular: str
    start: int

    def amount(self, number: int) -> str:
        return pluralize(number, self.singular, self.name)


@dataclass(frozen=True, eq=False)
class Limit:
    times: Formula
    per: Formula | None
    each: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class Rule:
    cost: Mapping[str, Formula]
    gives: Mapping[str, Formula]
    by: Formula | None
    requires: Formula | None
    otherwise: str
    limit: Limit | None
    approval: Formula | None

    @property
    def has_dice(self) -> bool:
        return any(each and each.has_dice for each in (self.by, *self.gives.values()))


@dataclass(frozen=True, kw_only=True, eq=False)
class Group:
    name: str
    is_list: bool
    is_single: bool
    others: str
    # The name of its parents' group, or "".
    under: str
    start: int
    min: int
    max: Formula | None
    values: Sequence[int]
    max_count: Formula | None
    show: str
    labels: Sequence[str]
    score: Formula | None
    roll: Formula | None
    raise_rule: Rule | None
    lower_rule: Rule | None
    # False for a list of things that one simply has.
    has_ratings: bool

    @property
    def is_open(self) -> bool:
        """Whether a character can add a name to it."""
        return self.others != "no"

    def value_above(self, value: int) -> int | None:
        return next((each for each in self.values if each > value), None) if self.values else value + 1

    def value_below(self, value: int) -> int | None:
        return next((each for each in self.values[::-1] if each < value), None) if self.values else value - 1

    def new_stat(self, name: str, under: str = "") -> "Stat":
        """Return a stat that a character adds to it."""
        return Stat(name, self, under, self.start, self.max, self.raise_rule)


@dataclass(frozen=True, eq=False)
class Stat:
    name: str
    group: Group
    # Its parent's name, or "".
    under: str
    start: int
    max: Formula | None
    raise_rule: Rule | None


@dataclass(frozen=True, eq=False)
class Derived:
    name: str
    formula: Formula


@dataclass(frozen=True, eq=False)
class Award:
    name: str
    gives: Mapping[str, Formula]
    max_times: int | None


@dataclass(frozen=True, eq=False)
class Check:
    requires: Formula
    otherwise: str


@dataclass(frozen=True, eq=False)
class Track:
    name: str
    max: Formula | None
    show: str


# What has to be worked out: a derived number, or the scores of a group that has a formula for them.
Computed = Derived | Group


@dataclass(frozen=True, kw_only=True, eq=False)
class Rulebook:
    """Each map is by name, in the order written."""

    points: Mapping[str, Balance]
    groups: Mapping[str, Group]
    # The listed ones.
    stats: Mapping[str, Stat]
    derived: Mapping[str, Derived]
    options: Mapping[str, Rule]
    awards: Mapping[str, Award]
    checks: Sequence[Check]
    tracks: Mapping[str, Track]
    # For each computed thing: all that it needs, in an order in which they can be worked out, then itself.
    work_order: dict[Computed, list[Computed]] = field(default_factory=dict)

    def find(self, name: str) -> Balance | Group | Stat | Derived | None:
        """Return what has this name, however it is spelled. A group that is one stat gives the stat."""
        return self.by_key.get(normalize_name(name))

    def find_group(self, name: str) -> Group | None:
        found = self.find(name)
        if isinstance(found, Stat) and found.group.is_single:
            return found.group
        return found if isinstance(found, Group) else None

    def group_of(self, stat: str, added_to: str | None) -> Group | None:
        """Return the group that lists a stat, or else the one that it is added to."""
        listed = self.find(stat)
        return listed.group if isinstance(listed, Stat) else self.find_group(added_to or "")

    @cached_property
    def by_key(self) -> dict[str, Balance | Group | Stat | Derived]:
        named: dict[str, Balance | Group | Stat | Derived] = {
            **self.points,
            **self.groups,
            **self.stats,
            **self.derived,
        }
        return {normalize_name(name): thing for name, thing in named.items()}

    @cached_property
    def listed(self) -> dict[Group, list[Stat]]:
        by_group: dict[Group, list[Stat]] = {group: [] for group in self.groups.values()}
        for stat in self.stats.values():
            by_group[stat.group].append(stat)
        return by_group

    @cached_property
    def has_dice(self) -> bool:
        moves = (rule for group in self.groups.values() for rule in (group.raise_rule, group.lower_rule))
        return any(rule and rule.has_dice for rule in (*moves, *self.options.values()))
