"""One sheet's scores and derived numbers, each worked out at most once, and its formulas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules.engine.formulas.nodes import Number
from rules.engine.formulas.parsing import Formula
from rules.engine.formulas.rolling import Pool, Roller
from rules.engine.model import Model
from rules.engine.names import Name, normalize_name
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.base import Construct
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.rulebook import Rulebook


class Added(Model):
    """Where a stat that the game doesn't list belongs."""

    group: Name
    under: Name | None = None


@dataclass(frozen=True, eq=False)
class SheetValues:
    """The maps are those of a sheet that has every balance and listed stat of the rulebook."""

    book: Rulebook
    points: Mapping[str, int]
    sessions: int
    stats: Mapping[str, int]
    added: Mapping[str, Added]
    _scores: dict[str, dict[str, int]] = field(default_factory=dict)
    _added_stats: dict[str, Stat | None] = field(default_factory=dict)
    _counts: dict[str, int] = field(default_factory=dict)
    # The names of the scores and derived numbers so far that come of a division by 0.
    undefined: set[str] = field(default_factory=set)

    @classmethod
    def at_start(cls, book: Rulebook) -> "SheetValues":
        points = {name: each.start for name, each in book.points.items()}
        return cls(book, points, 0, {name: each.start for name, each in book.stats.items()}, {})

    @cached_property
    def _added_names(self) -> dict[str, str]:
        return {normalize_name(name): name for name in self.added}

    def _added_stat(self, name: str) -> Stat | None:
        """Return an added stat, unless the game no longer has its group."""
        if name not in self._added_stats:
            place = self.added[name]
            group = self.book.groups.get(place.group)
            self._added_stats[name] = (
                group.new_stat(name, place.under or "") if group and not group.is_single else None
            )
        return self._added_stats[name]

    def find_stat(self, name: str) -> Stat | None:
        listed = self.book.stats.get(name) or self.book.find(name)
        if isinstance(listed, Stat):
            return listed
        added = self._added_names.get(normalize_name(name))
        return self._added_stat(added) if added else None

    def members(self, group: Group) -> list[Stat]:
        added = (self._added_stat(name) for name, place in self.added.items() if place.group == group.name)
        return [*group.stats, *filter(None, added)]

    def parent_of(self, stat: Stat) -> Stat | None:
        parent = self.find_stat(stat.under) if stat.under else None
        return parent if parent and parent.group.name == stat.group.under else None

    @cached_property
    def left_over(self) -> dict[str, int]:
        """The stats that the game no longer has."""
        unlisted = self.stats.keys() - self.book.stats.keys()
        return {
            name: self.stats[name] for name in self.stats if name in unlisted and not self.find_stat(name)
        }

    @property
    def left_over_points(self) -> dict[str, int]:
        return {name: held for name, held in self.points.items() if name not in self.book.points}

    def value(self, stat: Stat) -> int:
        """Return a stat's value, or its start if it is yet to be added."""
        return self.stats.get(stat.name, stat.start)

    def score(self, stat: Stat) -> int:
        if stat.group.score and stat.name in self.stats:
            return self.scores(stat.group)[stat.name]
        return self.score_at(stat, self.value(stat))

    def score_at(self, stat: Stat, value: int) -> int:
        """Return what the stat's score would be with this value."""
        return self.work_out(stat.group.score, stat, value=value) if stat.group.score else value

    def rating(self, stat: Stat, value: int | None = None) -> str:
        """Return the stat's rating as the sheet shows it, or what it would be at another value."""
        if value is None:
            return stat.group.write_rating(self.value(stat), self.score(stat))
        return stat.group.write_rating(value, self.score_at(stat, value))

    def scores(self, part: Group | Derived) -> Mapping[str, int]:
        """Return a group's scores, or one derived number, by name."""
        if part.name not in self._scores:
            # What it needs is worked out first, in a loop: a long chain would be too deep for recursion.
            for each in self.book.work_order.get(part, [part]):
                if each.name not in self._scores:
                    self._scores[each.name] = self._compute_scores(each)
        return self._scores[part.name]

    def derived(self, derived: Derived) -> int:
        return self.scores(derived)[derived.name]

    def count(self, group: Group) -> int:
        """Return how many of a group's stats are above 0."""
        if group.name not in self._counts:
            self._counts[group.name] = sum(self.value(stat) > 0 for stat in self.members(group))
        return self._counts[group.name]

    @cached_property
    def checks_held(self) -> tuple[int, ...]:
        """The indexes of the checks that hold."""
        return tuple(index for index, check in enumerate(self.book.checks) if self.work_out(check.requires))

    def cap(self, stat: Stat) -> int | None:
        return self.work_out(stat.max, stat) if stat.max else None

    def work_out(
        self, formula: Formula, stat: Stat | None = None, roller: Roller | None = None, **words: int
    ) -> int:
        """Return a formula's value. `parent` is the stat's, and a formula with dice needs a `roller`."""
        return formula.value(_Scope(self, stat, words, roller))

    def exactly(self, formula: Formula, stat: Stat | None = None, **words: int) -> Number | None:
        """Return a formula's value before rounding. None if it, or a number that it reads, divides by 0."""
        scope = _Scope(self, stat, words, None)
        number = formula.root.value(scope)
        return None if scope.is_undefined else number

    def _compute(self, name: str, formula: Formula, stat: Stat | None = None, **words: int) -> int:
        number = formula.value(scope := _Scope(self, stat, words, None))
        if scope.is_undefined:
            self.undefined.add(name)
        return number

    def _compute_scores(self, part: Construct) -> dict[str, int]:
        if isinstance(part, Derived):
            return {part.name: self._compute(part.name, part.formula)}
        assert isinstance(part, Group)
        scores = {}
        for stat in self.members(part):
            formula, value = part.score, self.value(stat)
            scores[stat.name] = self._compute(stat.name, formula, stat, value=value) if formula else value
        return scores


@dataclass(slots=True)
class _Scope:
    values: SheetValues
    stat: Stat | None
    words: Mapping[str, int]
    roller: Roller | None
    is_undefined: bool = False

    def note_division_by_zero(self) -> None:
        self.is_undefined = True

    def _read(self, name: str, number: int) -> int:
        """Return a score or a derived number, noting whether it comes of a division by 0."""
        self.is_undefined |= name in self.values.undefined
        return number

    def number(self, name: str) -> int:
        if name == "parent":
            parent = self.stat and self.values.parent_of(self.stat)
            return self._read(parent.name, self.values.score(parent)) if parent else 0
        match self.values.book.by_key.get(name):
            case Stat() as stat:
                return self._read(stat.name, self.values.score(stat))
            case Derived() as derived:
                return self._read(derived.name, self.values.derived(derived))
            case Balance() as balance:
                return self.values.points[balance.name]
        return self.values.sessions if name == "sessions" else self.words[name]

    def scores(self, name: str) -> Sequence[int]:
        group = self.values.book.by_key.get(name)
        if not isinstance(group, Group):
            return [self.number(name)]
        scores = self.values.scores(group)
        self.is_undefined |= any(each in scores for each in self.values.undefined)
        return list(scores.values())

    def count(self, group: str) -> int:
        found = self.values.book.find_group(group)
        assert found
        return self.values.count(found)

    def roll(self, pool: Pool) -> int:
        assert self.roller
        return self.roller.roll(pool)
