"""One sheet's values, scores, derived numbers and choices, each worked out at most once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from rules.engine.formulas.nodes import Number
from rules.engine.formulas.parsing import Formula
from rules.engine.formulas.rolling import Roller
from rules.engine.model import Model
from rules.engine.names import Name, find_name, normalize_name
from rules.games.custom.active_effects import ActiveEffects, Addition
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.rulebook import Quantity, Rulebook
from rules.games.custom.scope import SheetScope


class Added(Model):
    """Where a stat that the game doesn't list belongs."""

    group: Name
    under: Name | None = None


@dataclass(eq=False)
class SheetValues:
    """The maps are those of a sheet that is fitted to the rulebook. `stats` has the own values."""

    book: Rulebook
    points: Mapping[str, int]
    sessions: int
    stats: Mapping[str, int]
    added: Mapping[str, Added]
    picks: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    ticks: Sequence[str] = ()
    is_creating: bool = False
    assigned_stages: Sequence[str] = ()
    _effects: ActiveEffects | None = None
    _numbers: dict[Quantity, int] = field(default_factory=dict)
    _scores: dict[str, list[int]] = field(default_factory=dict)
    _added_stats: dict[str, Stat | None] = field(default_factory=dict)
    # The names of the stats, groups and derived numbers so far that come of a division by 0.
    undefined: set[str] = field(default_factory=set)

    @classmethod
    def at_start(cls, book: Rulebook) -> "SheetValues":
        points = {name: each.start for name, each in book.points.items()}
        return cls(book, points, 0, {name: each.start for name, each in book.always_stored.items()}, {})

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
        """Return a group's listed stats, and then those that the character added."""
        return [*group.stats, *self.added_to(group)]

    def added_to(self, group: Group) -> list[Stat]:
        added = (self._added_stat(name) for name, place in self.added.items() if place.group == group.name)
        return list(filter(None, added))

    @cached_property
    def _with_own_values(self) -> dict[Group, list[Stat]]:
        """The listed stats whose own value isn't 0, by their groups."""
        found: dict[Group, list[Stat]] = {}
        for name, own in self.stats.items():
            if own and (stat := self.book.stats.get(name)):
                found.setdefault(stat.group, []).append(stat)
        return found

    def members_in_use(self, group: Group) -> list[Stat]:
        """Return `members`, but for the listed ones that are at 0 with no effect on them."""
        listed = {*self._with_own_values.get(group, ()), *self.effects.targets_in.get(group, ())}
        return [*sorted(listed, key=lambda stat: stat.place or 0), *self.added_to(group)]

    def held(self, group: Group) -> list[Stat]:
        """Return the members whose value is above 0."""
        return [stat for stat in self.members_in_use(group) if self.value(stat) > 0]

    def has(self, stat: Stat) -> bool:
        """Return False for a stat that is yet to be added."""
        return stat.is_listed or stat.name in self.stats

    def parent_of(self, stat: Stat) -> Stat | None:
        parent = self.find_stat(stat.under) if stat.under else None
        return parent if parent and parent.group.name == stat.group.under else None

    @cached_property
    def left_over(self) -> dict[str, int]:
        """The stats that the game no longer has."""
        unlisted = (name for name in self.stats if name not in self.book.stats)
        return {name: self.stats[name] for name in unlisted if not self.find_stat(name)}

    @property
    def left_over_points(self) -> dict[str, int]:
        return {name: held for name, held in self.points.items() if name not in self.book.points}

    @property
    def effects(self) -> ActiveEffects:
        if self._effects is None:
            self._effects = ActiveEffects(self)
            self._effects.collect()
        return self._effects

    def own_value(self, stat: Stat) -> int:
        """Return what the sheet stores for a stat, or its start if it is yet to be added."""
        return self.stats.get(stat.name, stat.start)

    def value(self, stat: Stat) -> int:
        """Return a stat's own value, or 1 if that is less and it is granted, plus all that is added to it."""
        if stat.name in self.effects.sources_of:
            return self._number(Quantity(stat.name))
        return self.own_value(stat)

    def value_with(self, stat: Stat, own_value: int) -> int:
        """Return what the stat's value would be with this own value, and the present effects."""
        return (max(own_value, 1) if self.granted_by(stat) else own_value) + self.added_amount(stat.name)

    def granted_by(self, stat: Stat) -> list[Stat]:
        """Return the things that grant a stat."""
        return self.effects.granting(stat.name)

    def additions(self, name: str) -> list[Addition]:
        """Return what each thing adds to a stat or a derived number, leaving out what adds 0."""
        return [each for each in self.effects.additions(name) if each.amount]

    def added_amount(self, name: str) -> int:
        return sum(each.amount for each in self.effects.additions(name))

    @cached_property
    def all_values(self) -> dict[str, int]:
        """Every value that isn't 0, by its stat's name."""
        stats = (stat for group in self.book.groups.values() for stat in self.members_in_use(group))
        return {stat.name: value for stat in stats if (value := self.value(stat))}

    def score(self, stat: Stat) -> int:
        if stat.score and self.has(stat):
            return self._number(Quantity(stat.name, is_score=True))
        return self.score_at(stat, self.value(stat))

    def score_at(self, stat: Stat, value: int) -> int:
        """Return what the stat's score would be with this value."""
        return self.work_out(stat.score, stat, value=value) if stat.score else value

    def rating(self, stat: Stat, value: int | None = None) -> str:
        """Return the stat's rating as the sheet shows it, or what it would be at another value."""
        if value is None:
            return stat.group.write_rating(self.value(stat), self.score(stat))
        return stat.group.write_rating(value, self.score_at(stat, value))

    def scores(self, group: Group) -> Sequence[int]:
        """Return the score of each of a group's stats, in no order."""
        if group.name not in self._scores:
            stats = self._scored_members(group)
            at_zero = len(group.stats) - sum(stat.is_listed for stat in stats)
            self._scores[group.name] = [*map(self.score, stats), *[0] * at_zero]
            if any(stat.name in self.undefined for stat in stats):
                self.undefined.add(group.name)
        return self._scores[group.name]

    def _scored_members(self, group: Group) -> list[Stat]:
        return self.members(group) if group.has_scores else self.members_in_use(group)

    def derived(self, derived: Derived) -> int:
        return self._number(Quantity(derived.name))

    def count(self, group: Group) -> int:
        """Return how many of a group's stats are above 0."""
        return len(self.held(group)) if group.is_single else self._number(Quantity(group.name))

    def choice_picks(self, choice: Choice) -> Sequence[str | None]:
        """Return the names picked in a choice, in order. None stands for a pick made before Levelbook."""
        return self.picks.get(choice.name, ())

    @cached_property
    def choices_by_pick(self) -> dict[str, list[Choice]]:
        """The choices in which each stat has been picked, by its name."""
        found: dict[str, list[Choice]] = {}
        for name, choice in self.book.choices.items():
            for picked in filter(None, dict.fromkeys(self.picks.get(name, ()))):
                found.setdefault(picked, []).append(choice)
        return found

    def choice_count(self, choice: Choice) -> int:
        """Return how many picks a choice has had in all, used or not."""
        added = sum(each.amount for each in self.effects.choice_additions.get(choice.name, ()))
        return max(0, (self.work_out(choice.count) if choice.count else 0) + added)

    def picks_left(self, choice: Choice) -> int:
        """Return how many of a choice's picks are unused. It is below 0 if the choice is over its count."""
        return self.choice_count(choice) - len(self.choice_picks(choice))

    @cached_property
    def choice_counts(self) -> dict[str, int]:
        """Every count that isn't 0, by its choice's name."""
        added = self.effects.choice_additions
        choices = (each for name, each in self.book.choices.items() if each.count or name in added)
        return {each.name: count for each in choices if (count := self.choice_count(each))}

    @cached_property
    def excess_picks(self) -> dict[str, int]:
        """How far each choice that is over its count is over it, by its name."""
        choices = (self.book.choices[name] for name in self.picks if name in self.book.choices)
        return {each.name: -left for each in choices if (left := self.picks_left(each)) < 0}

    @property
    def unassigned_stages(self) -> list[Stage]:
        """The stages that have yet to set their stats, in order. There are none once creation is over."""
        stages = self.book.stage_stats if self.is_creating else ()
        return [stage for stage in stages if not find_name(stage.title, self.assigned_stages)]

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
        return formula.value(SheetScope(self, stat, words, roller))

    def exactly(self, formula: Formula, stat: Stat | None = None, **words: int) -> Number | None:
        """Return a formula's value before rounding. None if it, or a number that it reads, divides by 0."""
        scope = SheetScope(self, stat, words, None)
        number = formula.root.value(scope)
        return None if scope.is_undefined else number

    def work_out_for(self, name: str, formula: Formula, stat: Stat | None = None, **words: int) -> int:
        """Return a formula's value, noting in `undefined` if it makes the named number divide by 0."""
        number = formula.value(scope := SheetScope(self, stat, words, None))
        if scope.is_undefined:
            self.undefined.add(name)
        return number

    def _number(self, quantity: Quantity) -> int:
        """Return a quantity. What it needs is worked out first, in a loop, since a chain can be long."""
        waiting = [quantity]
        while quantity not in self._numbers:
            if missing := [each for each in self._needed_by(waiting[-1]) if each not in self._numbers]:
                waiting += missing
            elif (ready := waiting.pop()) not in self._numbers:
                self._numbers[ready] = self._compute(ready)
        return self._numbers[quantity]

    def _named(self, quantity: Quantity) -> Stat | Group | Derived:
        book, name = self.book, quantity.name
        named = book.stats.get(name) or book.derived.get(name) or book.groups.get(name)
        return named or cast(Stat, self._added_stat(name))

    def _needed_by(self, quantity: Quantity) -> Iterator[Quantity]:
        """Yield what a quantity needs on this sheet, which is less than it may need on another."""
        named, read_by = self._named(quantity), self.book.read_by
        if isinstance(named, Group):
            stats = self._scored_members(named) if quantity.is_score else self.members_in_use(named)
            yield from (Quantity(stat.name, quantity.is_score) for stat in stats)
        elif isinstance(named, Stat) and quantity.is_score:
            yield from (Quantity(named.name), *read_by(named.score))
            if named.score and named.score.uses("parent") and (parent := self.parent_of(named)):
                yield Quantity(parent.name, is_score=True)
        else:
            yield from read_by(named.formula if isinstance(named, Derived) else None)
            for source in self.effects.sources_of.get(named.name, ()):
                yield from (*read_by(source.effects.follows), *read_by(source.effects.adds.get(named.name)))

    def _compute(self, quantity: Quantity) -> int:
        """Return a quantity whose needs are met. A group's is how many of its stats are above 0."""
        match named := self._named(quantity):
            case Derived():
                return self.work_out_for(named.name, named.formula) + self.added_amount(named.name)
            case Group():
                return len(self.held(named))
            case Stat(score=Formula() as score) if quantity.is_score:
                return self.work_out_for(named.name, score, named, value=self.value(named))
        return self.value_with(named, self.own_value(named))
