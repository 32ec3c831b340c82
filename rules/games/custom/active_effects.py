"""The effects that hold on one sheet. Only the things that the character has are visited."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from typing import NamedTuple, Protocol

from rules.engine.formulas.parsing import Formula
from rules.games.custom.constructs.effects import Column
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.stored_sheet import StoredSheet


class Addition(NamedTuple):
    """What one thing adds to a stat, a derived number or a choice's count."""

    source: Stat
    amount: int


class WorkOut(Protocol):
    """Works out a formula of an effect on `target`, with the effects that are known so far."""

    def __call__(self, target: str, formula: Formula, /, *, value: int) -> int: ...


@dataclass(eq=False)
class ActiveEffects:
    """It doesn't change once it is collected, so sheets with the same `effects_key` share it."""

    # The things with effects whose value is above 0.
    things: list[Stat] = field(default_factory=list)
    # By the name of a stat or a derived number: the things that grant it, what each adds, and their sum.
    granted_by: dict[str, list[Stat]] = field(default_factory=dict)
    additions: dict[str, list[Addition]] = field(default_factory=dict)
    added: dict[str, int] = field(default_factory=dict)
    # The stats that are granted or added to, by their groups.
    targets_in: dict[Group, list[Stat]] = field(default_factory=dict)
    # By the name of a choice.
    choice_additions: dict[str, list[Addition]] = field(default_factory=dict)
    favoured: set[str] = field(default_factory=set)
    # The names of the numbers that were found to come of a division by 0.
    undefined: frozenset[str] = frozenset()

    def value_with(self, name: str, own_value: int) -> int:
        """Return a stat's own value, or 1 if that is less and it is granted, plus all that is added to it."""
        return (max(own_value, 1) if name in self.granted_by else own_value) + self.added.get(name, 0)

    def collect(self, sheet: StoredSheet, work_out: WorkOut) -> None:
        """Fill in the effects in the order of their dependencies, so that a value is final when read."""
        book, ranks = sheet.book, sheet.book.effect_ranks
        # For each name that is waiting or done: the things that may grant or add to it, with their values.
        sources: dict[str, list[tuple[Stat, int]]] = {
            name: [] for name, own in sheet.stats.items() if own > 0 and name in ranks
        }
        waiting = [(ranks[name], name) for name in sources]
        heapify(waiting)
        held = []
        while waiting:
            _, name = heappop(waiting)
            stat = book.stats.get(name)
            for source, value in sources[name]:
                self._apply(source, value, name, work_out)
            if stat and (name in self.granted_by or name in self.added):
                self.targets_in.setdefault(stat.group, []).append(stat)
            if (
                stat
                and stat.effects.does_something
                and (value := self.value_with(name, sheet.own_value(stat))) > 0
            ):
                held.append((stat, value))
                for target in stat.effects.targets:
                    if target not in sources:
                        heappush(waiting, (ranks[target], target))
                    sources.setdefault(target, []).append((stat, value))
        for stat, value in held:
            self._add_thing(stat, value, work_out)

    def _apply(self, source: Stat, value: int, target: str, work_out: WorkOut) -> None:
        effects = source.effects
        if target in effects.grants and _row(source, value, work_out) >= effects.grants[target]:
            self.granted_by.setdefault(target, []).append(source)
        if target in effects.adds and (
            amount := _amount(source, value, effects.adds[target], target, work_out)
        ):
            self.additions.setdefault(target, []).append(Addition(source, amount))
            self.added[target] = self.added.get(target, 0) + amount

    def _add_thing(self, source: Stat, value: int, work_out: WorkOut) -> None:
        self.things.append(source)
        self.favoured.update(source.effects.favours)
        for choice, formula in source.effects.picks.items():
            addition = Addition(source, _amount(source, value, formula, "", work_out))
            self.choice_additions.setdefault(choice, []).append(addition)


def _row(source: Stat, value: int, work_out: WorkOut) -> int:
    """Return the row of its table that a thing is at."""
    return work_out("", source.effects.follows, value=value) if source.effects.follows else value


def _amount(source: Stat, value: int, amount: Formula, target: str, work_out: WorkOut) -> int:
    if isinstance(amount, Column):
        return amount.at(_row(source, value, work_out))
    return work_out(target, amount, value=value)


def effects_key(sheet: StoredSheet) -> Hashable:
    """Return all of a sheet that its effects can depend on."""
    inputs = sheet.book.effect_inputs
    added = {name: place for name, place in sheet.added.items() if place.group in inputs.names}
    return (
        tuple(item for item in sheet.stats.items() if item[0] in inputs.names or item[0] in added),
        tuple(added.items()),
        tuple(sheet.points[name] for name in inputs.balances),
        tuple(tuple(sheet.picks.get(name, ())) for name in inputs.choices),
        inputs.has_sessions and sheet.sessions,
        sheet.is_creating,
    )
