"""A class's table: its levels against the features, choice picks and numbers that it gives."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rules.engine.formulas.parsing import Formula
from rules.engine.words import join_words
from rules.games.custom.constructs.effects import Column
from rules.games.custom.constructs.group import Stat
from rules.games.custom.values import SheetValues
from rules.games.custom.wording.groups import count_of, row_name
from rules.games.custom.wording.tables import MAX_ROWS, NOTHING, RulesTable
from rules.games.custom.wording.terms import last_row
from rules.games.custom.wording.words import WrittenWords


def class_table(stat: Stat, words: WrittenWords) -> RulesTable | None:
    """Return what a thing gives at each row, or None if it gives everything at once."""
    return _Class(stat, words).table() if last_row(stat) > 1 else None


@dataclass(frozen=True)
class _Class:
    stat: Stat
    words: WrittenWords

    def table(self) -> RulesTable:
        covered: dict[str, Iterable[str]] = {
            "grants": self.stat.effects.grants,
            "adds": self._adds,
            "picks": self._picks,
        }
        topics = frozenset(f"{key} {name}" for key, names in covered.items() for name in names)
        heading, numbers = row_name(self.stat, self.words), list(self._row_numbers())
        columns = {"You gain": [self._gains(row) for row in numbers]}
        totals = {name: [self._at(each, row) for row in numbers] for name, each in self._adds.items()}
        columns = {name: cells for name, cells in columns.items() if any(cells)}
        columns |= {name: [f"{each:+}" if each else "" for each in cells] for name, cells in totals.items()}
        rows = [
            (str(row), *(cell or NOTHING for cell in cells))
            for row, *cells in zip(numbers, *columns.values(), strict=True)
        ]
        caption = f"What {self.stat.name} gives" + (". Its numbers are totals." if totals else "")
        return RulesTable(caption, [heading[0].upper() + heading[1:], *columns], rows, topics)

    def _row_numbers(self) -> Iterable[int]:
        """Return every row up to a cap that is in sight, or else the rows at which something changes."""
        stat = self.stat
        cap = stat.max.constant if stat.max and not stat.effects.follows else None
        if cap is not None and cap <= MAX_ROWS:
            return range(1, cap + 1)
        amounts = [*self._adds.values(), *self._picks.values()]
        lengths = [len(each.numbers) for each in amounts if isinstance(each, Column)]
        rows = range(1, max([min(last_row(stat), MAX_ROWS), *lengths]) + 1)
        changes = (
            row for row in rows if any(self._at(each, row) != self._at(each, row - 1) for each in amounts)
        )
        return sorted({*changes, *self._granted})

    @cached_property
    def _granted(self) -> dict[int, list[str]]:
        by_row = defaultdict(list)
        for name, row in self.stat.effects.grants.items():
            by_row[max(row, 1)].append(name)
        return dict(by_row)

    @cached_property
    def _adds(self) -> dict[str, Formula]:
        return {name: each for name, each in self.stat.effects.adds.items() if self._goes_by_row(each)}

    @cached_property
    def _picks(self) -> dict[str, Formula]:
        return {name: each for name, each in self.stat.effects.picks.items() if self._goes_by_row(each)}

    def _goes_by_row(self, amount: Formula) -> bool:
        """Return whether an amount depends on nothing but the row. Any other is left to a sentence."""
        is_by_value = all(each.key == "value" for each in amount.names) and not amount.asked
        return isinstance(amount, Column) or (is_by_value and not self.stat.effects.follows)

    @cached_property
    def _sheet(self) -> SheetValues:
        return SheetValues.at_start(self.words.book)

    def _at(self, amount: Formula, row: int) -> int:
        if isinstance(amount, Column):
            return amount.at(row)
        return self._sheet.work_out(amount, self.stat, value=row) if row > 0 else 0

    def _gains(self, row: int) -> str:
        """Return such as "Arcane Recovery; choose 2 Wizard spells and 1 Feat"."""
        more = {name: self._at(each, row) - self._at(each, row - 1) for name, each in self._picks.items()}
        picks = join_words(count_of(name, number) for name, number in more.items() if number > 0)
        lost = join_words(count_of(name, -number) for name, number in more.items() if number < 0)
        features = ", ".join(self._granted.get(row, ()))
        choosing = [picks and f"{'choose' if features else 'Choose'} {picks}", lost and f"{lost} fewer"]
        return "; ".join(filter(None, [features, *choosing]))
