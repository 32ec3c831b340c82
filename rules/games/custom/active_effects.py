"""The effects that hold on one sheet. Only the things that the character has are visited."""

from collections import defaultdict
from functools import cached_property
from heapq import heapify, heappop, heappush
from typing import TYPE_CHECKING, NamedTuple

from rules.engine.formulas.parsing import Formula
from rules.games.custom.constructs.effects import Column
from rules.games.custom.constructs.group import Group, Stat

if TYPE_CHECKING:
    from rules.games.custom.values import SheetValues


class Addition(NamedTuple):
    """What one thing adds to a stat, a derived number or a choice's count."""

    source: Stat
    amount: int


class ActiveEffects:
    def __init__(self, values: "SheetValues") -> None:
        self._values = values
        # The things with effects whose value is above 0.
        self.things: list[Stat] = []
        # Those among them that grant or add to each stat and derived number, by its name.
        self.sources_of: dict[str, list[Stat]] = {}
        # The stats in `sources_of`, by their groups.
        self.targets_in: dict[Group, list[Stat]] = defaultdict(list)

    def collect(self) -> None:
        """Find the things in the order of their dependencies, so that each one's value is final when read."""
        values, ranks = self._values, self._values.book.sources
        seen = {name for name, own in values.stats.items() if own > 0 and name in ranks} if ranks else set()
        waiting = [(ranks[name], name) for name in seen]
        heapify(waiting)
        while waiting:
            source = values.book.stats[heappop(waiting)[1]]
            if values.value(source) <= 0:
                continue
            self.things.append(source)
            for target in source.effects.targets:
                if target not in self.sources_of and (stat := values.book.stats.get(target)):
                    self.targets_in[stat.group].append(stat)
                self.sources_of.setdefault(target, []).append(source)
                if target in ranks and target not in seen:
                    seen.add(target)
                    heappush(waiting, (ranks[target], target))

    def row(self, source: Stat) -> int:
        """Return the row of its table that a thing is at."""
        value, follows = self._values.value(source), source.effects.follows
        return self._values.work_out(follows, value=value) if follows else value

    def granting(self, name: str) -> list[Stat]:
        sources = (each for each in self.sources_of.get(name, ()) if name in each.effects.grants)
        return [each for each in sources if self.row(each) >= each.effects.grants[name]]

    def additions(self, name: str) -> list[Addition]:
        sources = (each for each in self.sources_of.get(name, ()) if name in each.effects.adds)
        return [Addition(each, self._amount(each, each.effects.adds[name], name)) for each in sources]

    @cached_property
    def choice_additions(self) -> dict[str, list[Addition]]:
        """What the things add to each choice's count, by its name."""
        additions = defaultdict(list)
        for source in self.things:
            for choice, amount in source.effects.picks.items():
                additions[choice].append(Addition(source, self._amount(source, amount, "")))
        return dict(additions)

    @cached_property
    def favoured(self) -> set[str]:
        return {name for source in self.things for name in source.effects.favours}

    def _amount(self, source: Stat, amount: Formula, target: str) -> int:
        if isinstance(amount, Column):
            return amount.at(self.row(source))
        return self._values.work_out_for(target, amount, value=self._values.value(source))
