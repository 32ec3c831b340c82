"""What the names in a formula stand for on one sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.engine.formulas.rolling import Pool, Roller
from rules.engine.names import normalize_name
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat

if TYPE_CHECKING:
    from rules.games.custom.values import SheetValues


@dataclass(slots=True)
class SheetScope:
    values: "SheetValues"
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
            case "PICKED", (str(name), *wanted) if choice := values.book.find_choice(name):
                picks = values.choice_picks(choice)
                return sum(normalize_name(each) in wanted for each in picks if each) if wanted else len(picks)
        raise AssertionError(f"A game that was checked has no {function} here.")

    def roll(self, pool: Pool) -> int:
        assert self.roller
        return self.roller.roll(pool)
