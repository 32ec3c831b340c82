"""Dealing numbers out to a stage's stats: those of a spread, or what its dice came to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.engine.words import join_words, pluralize
from rules.games.custom.constructs.group import Stat
from rules.games.custom.stage_pages.stat_fields import StatField
from rules.games.custom.steps.creation import write_own_value


class DealtRow(NamedTuple):
    field: StatField
    number: int | None
    # Each different number, with its rating in this stat's notation.
    options: Sequence[tuple[int, str]]

    @property
    def text(self) -> str:
        return "" if self.number is None else str(self.number)

    @property
    def outcome(self) -> str:
        return self.field.outcome(self.number)

    @property
    def error(self) -> str:
        return "" if self.number is None else self.field.why_past_cap(self.number)


@dataclass(frozen=True)
class DealingForm:
    numbers: Sequence[int]
    fields: Sequence[StatField]
    # The number that each stat was given, by its field's name.
    typed: Mapping[str, str]

    @cached_property
    def rows(self) -> list[DealtRow]:
        by_text, different = {str(each): each for each in self.numbers}, dict.fromkeys(self._highest_first)
        return [
            DealtRow(
                field,
                by_text.get(self.typed.get(field.name, "")),
                [(each, write_own_value(field.stat, each)) for each in different],
            )
            for field in self.fields
        ]

    @property
    def shown(self) -> dict[str, str]:
        """What each field shows, by its name."""
        return {row.field.name: row.text for row in self.rows}

    @property
    def _highest_first(self) -> list[int]:
        return sorted(self.numbers, reverse=True)

    @property
    def _dealt(self) -> dict[Stat, int]:
        return {row.field.stat: row.number for row in self.rows if row.number is not None}

    def _write(self, number: int) -> str:
        return write_own_value(self.fields[0].stat, number)

    @property
    def tokens(self) -> list[tuple[int, str]]:
        """Every number with its rating, highest first."""
        return [(each, self._write(each)) for each in self._highest_first]

    @property
    def undealt(self) -> list[int]:
        return list((Counter(self._highest_first) - Counter(self._dealt.values())).elements())

    @property
    def errors(self) -> list[str]:
        """A sentence for each number that is given to more stats than it can be."""
        have = Counter(self.numbers)
        return [
            f"{join_words(stat.name for stat, each in self._dealt.items() if each == number)} have "
            f"{self._write(number)}, and it can go to only {pluralize(have[number], 'stat')}."
            for number in Counter(self._dealt.values()) - have
        ]

    @property
    def own_values(self) -> dict[Stat, int] | None:
        """The own values, or None until each number is given exactly once."""
        return None if self.undealt or self.errors else self._dealt

    @property
    def is_settled(self) -> bool:
        return self.own_values is not None

    @property
    def status(self) -> str:
        if self.undealt:
            return f"Left to give: {', '.join(map(self._write, self.undealt))}"
        return "A number is given too often" if self.errors else "Every number is given"
