"""One sheet's values, scores, derived numbers and choices, each worked out at most once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from rules.engine.formulas.nodes import Number
from rules.engine.formulas.parsing import Formula
from rules.engine.formulas.rolling import Pool, Roller
from rules.engine.marks import Mark
from rules.engine.names import normalize_name
from rules.games.custom.active_effects import ActiveEffects, Addition, effects_key
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.notation import write_number
from rules.games.custom.rulebook import Quantity
from rules.games.custom.stored_sheet import StoredSheet

EFFECTS_KEPT = 16
# How many more picks a count must keep up with, to be taken as open-ended.
PICKS_TRIED = 100


@dataclass(eq=False)
class SheetValues(StoredSheet):
    _effects: ActiveEffects | None = None
    _numbers: dict[Quantity, int] = field(default_factory=dict)
    _scores: dict[str, list[int]] = field(default_factory=dict)
    _counts: dict[str, int] = field(default_factory=dict)
    # The tracks' marks so far, by the track's name. A page asks for them several times.
    marks: dict[str, Mark] = field(default_factory=dict)
    # The last `StageOrder` that began from this sheet. A page of creation asks for it several times.
    last_stage_order: Any = None
    # The names of the stats, groups and derived numbers so far that come of a division by 0.
    undefined: set[str] = field(default_factory=set)

    @property
    def effects(self) -> ActiveEffects:
        """The effects that hold. Most steps change none, so the game keeps the latest for other sheets."""
        if self._effects is None:
            kept, key = self.book.kept_effects, effects_key(self) if self.book.effect_ranks else None
            self._effects = kept.get(key) or self._collect_effects()
            self.undefined |= self._effects.undefined
            if key not in kept and len(kept) >= EFFECTS_KEPT:
                kept.clear()
            kept[key] = self._effects
        return self._effects

    def _collect_effects(self) -> ActiveEffects:
        # The formulas that are worked out meanwhile read the effects so far.
        self._effects = effects = ActiveEffects()
        effects.collect(self, self.work_out_for)
        effects.undefined = frozenset(self.undefined)
        return effects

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

    def value(self, stat: Stat) -> int:
        """Return a stat's value, with what is granted and added."""
        return self.effects.value_with(stat.name, self.stats.get(stat.name, stat.start))

    def value_with(self, stat: Stat, own_value: int) -> int:
        """Return what the stat's value would be with this own value, and the present effects."""
        return self.effects.value_with(stat.name, own_value)

    def granted_by(self, stat: Stat) -> list[Stat]:
        """Return the things that grant a stat."""
        return self.effects.granted_by.get(stat.name, [])

    def comes_from(self, stat: Stat, choice: Choice) -> bool:
        """Return whether a stat was picked in a choice, or is granted by what was, however indirectly."""
        picks, stats = self.choice_picks(choice), {stat}
        while stats and not any(each.name in picks for each in stats):
            stats = {source for each in stats for source in self.granted_by(each)}
        return bool(stats)

    def additions(self, name: str) -> list[Addition]:
        """Return what each thing adds to a stat or a derived number, leaving out what adds 0."""
        return self.effects.additions.get(name, [])

    def added_amount(self, name: str) -> int:
        return self.effects.added.get(name, 0)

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

    def written(self, number: Balance | Derived) -> str:
        """Return a balance or a derived number as the sheet shows it, such as "+5" or "3D+1"."""
        amount = self.derived(number) if isinstance(number, Derived) else self.points[number.name]
        return write_number(self.book.notation_of(number), amount)

    def derived(self, derived: Derived) -> int:
        return self._number(Quantity(derived.name))

    def count(self, group: Group) -> int:
        """Return how many of a group's stats are above 0."""
        return len(self.held(group)) if group.is_single else self._number(Quantity(group.name))

    def choice_count(self, choice: Choice) -> int:
        """Return how many picks a choice has had in all, used or not."""
        if (count := self._counts.get(choice.name)) is None:
            count = self.work_out(choice.count) if choice.count else 0
            for each in self.effects.choice_additions.get(choice.name, ()):
                count += each.amount
            self._counts[choice.name] = count = max(0, count)
        return count

    def picks_left(self, choice: Choice) -> int:
        """Return how many of a choice's picks are unused. It is below 0 if the choice is over its count."""
        return self.choice_count(choice) - len(self.choice_picks(choice))

    def is_open_ended(self, choice: Choice) -> bool:
        """Return whether a choice's count grows with its own picks, and so says only how many are left."""
        if not (choice.count and any(call.function.name == "PICKED" for call in choice.count.calls)):
            return False
        picks = {**self.picks, choice.name: (*self.choice_picks(choice), *[None] * PICKS_TRIED)}
        with_more = replace(
            self, picks=picks, _effects=None, _numbers={}, _scores={}, _counts={}, undefined=set()
        )
        return with_more.picks_left(choice) >= self.picks_left(choice)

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
        if isinstance(named, Derived):
            yield from read_by(named.formula)
        elif isinstance(named, Group) and quantity.is_score:
            yield from (
                Quantity(stat.name, is_score=True) for stat in self._scored_members(named) if stat.score
            )
        elif isinstance(named, Stat) and quantity.is_score:
            yield from read_by(named.score)
            if named.score and named.score.uses("parent") and (parent := self.parent_of(named)):
                yield Quantity(parent.name, is_score=True)

    def _compute(self, quantity: Quantity) -> int:
        """Return a quantity whose needs are met. A group's is how many of its stats are above 0."""
        match named := self._named(quantity):
            case Derived():
                return self.added_amount(named.name) + self.work_out_for(named.name, named.formula)
            case Group():
                return len(self.held(named))
            case Stat(score=Formula() as score) if quantity.is_score:
                return self.work_out_for(named.name, score, named, value=self.value(named))
        return self.value(named)


@dataclass(slots=True)
class SheetScope:
    """Answers a formula's names and functions from one sheet."""

    values: SheetValues
    stat: Stat | None = None
    words: Mapping[str, int] = field(default_factory=dict)
    roller: Roller | None = None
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
        self.is_undefined |= group.name in self.values.undefined
        return scores

    def count(self, group: str) -> int:
        found = self.values.book.find_group(group)
        assert found
        return self.values.count(found)

    def ask(self, function: str, *arguments: str | int) -> int:
        values, stat = self.values, self.stat
        match function, arguments:
            case "CREATING", ():
                return values.is_creating
            case "FAVOURED", ():
                return bool(stat and stat.name in values.effects.favoured)
            case "TICKED", ():
                return bool(stat and stat.name in values.ticks)
            case "FROM", (str(name),) if choice := values.book.find_choice(name):
                return bool(stat and values.comes_from(stat, choice))
            case "PICKED", (str(name), *wanted) if choice := values.book.find_choice(name):
                picks = values.choice_picks(choice)
                return sum(normalize_name(each) in wanted for each in picks if each) if wanted else len(picks)
        raise AssertionError(f"A game that was checked has no {function} here.")

    def roll(self, pool: Pool) -> int:
        assert self.roller
        return self.roller.roll(pool)
