"""Spending a stage's points: a box for each stat, and what is left."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rules.engine.numbers import LARGEST
from rules.engine.refusals import Refusal
from rules.engine.words import join_words, pluralize
from rules.games.custom.constructs.group import Stat
from rules.games.custom.display import shown_rating
from rules.games.custom.notation import read_number, write_number
from rules.games.custom.stage_pages.stat_fields import StatField
from rules.games.custom.steps.creation import Budget, write_own_value

# A box in a notation such as die codes steps through at most this many ratings.
MAX_RATINGS = 100


@dataclass(frozen=True)
class BudgetRow:
    budget: Budget
    field: StatField
    # What was typed, or else the stat's own value before the stage.
    text: str

    @property
    def stat(self) -> Stat:
        return self.field.stat

    @property
    def lowest(self) -> int:
        return self.budget.values.own_value(self.stat)

    @property
    def lowest_text(self) -> str:
        return write_own_value(self.stat, self.lowest)

    @property
    def notation(self) -> str:
        return self.stat.own_notation

    @property
    def is_in_pips(self) -> bool:
        """Whether its box counts the pips of a score that is a die code. It then takes dice as well."""
        return bool(self.stat.score) and self.stat.group.show == "die code"

    @property
    def is_typed_in_digits(self) -> bool:
        return self.lowest >= 0 and self.notation not in ("die", "die code") and not self.is_in_pips

    @cached_property
    def number(self) -> int | None:
        """The own value that was typed, or None if it can't be read."""
        number = read_number(self.notation, self.text) if self.text.strip() else self.lowest
        if number is None and self.is_in_pips:
            number = read_number("die code", self.text)
        return number if number is None or abs(number) <= LARGEST else None

    @cached_property
    def error(self) -> str:
        if self.number is None and self.is_in_pips:
            return f"I can't read {self.text.strip()}. Type pips, such as 4, or dice, such as 1D+1."
        if self.number is None:
            example = write_own_value(self.stat, self.stat.group.value_above(self.lowest) or self.lowest)
            return f"I can't read {self.text.strip()}. Type a rating, such as {example}."
        if self.number > self.lowest == self.highest:
            return f"{self.limit_in_words} Put it back to {self.lowest_text}."
        return self._why_not(self.number)

    def _why_not(self, new: int) -> str:
        try:
            self.budget.check_stat(self.stat, new)
        except Refusal as refusal:
            return str(refusal)
        return self.field.why_past_cap(new)

    @cached_property
    def _limit(self) -> tuple[int | None, str]:
        """The highest own value, if that is known, and why, unless it is simply the stat's top."""
        values, stage, stat = self.budget.values, self.budget.stage, self.stat
        limits: list[tuple[int | None, str]] = []
        if stage.max and not stage.max.uses("new"):
            limits.append((self.budget.most(stat, self.lowest), self._why_stage_limits))
        if (cap := values.cap(stat)) is not None:
            added = values.added_amount(stat.name)
            with_added = f", since {stat.name} stops at {write_own_value(stat, cap)} with what is added"
            limits.append((cap - added, with_added if added else ""))
        if stat.group.values:
            limits.append((stat.group.values[-1], ""))
        return min(limits, key=lambda limit: limit[0] or 0, default=(None, ""))

    @property
    def _why_stage_limits(self) -> str:
        values, most = self.budget.values, self.budget.stage.max
        if not (most and "FAVOURED" in most.asked):
            return " with these points"
        sources = [each for each in values.effects.things if each.effects.favours]
        if own := [each.name for each in sources if self.stat.name in each.effects.favours]:
            return f", as it is favoured by {join_words(own)}"
        others = join_words((each.name for each in sources), "or")
        return f", as it isn't favoured by {others or 'anything that you have'}"

    @property
    def highest(self) -> int | None:
        return None if self._limit[0] is None else max(self._limit[0], self.lowest)

    @property
    def is_closed(self) -> bool:
        """Whether no points can go on it, and none have."""
        return self.highest == self.lowest == self.number

    @property
    def can_reach_limit(self) -> bool:
        """False if it has no highest rating, or if all the points couldn't pass it."""
        if self.highest is None:
            return False
        is_a_point_a_step = not (self.budget.stage.cost or self.stat.group.values)
        return not is_a_point_a_step or self.highest - self.lowest <= self.budget.total

    @cached_property
    def limit_in_words(self) -> str:
        """The highest rating and why."""
        if self.highest is None:
            return "It has no limit."
        most = "Can't be raised" if self.highest == self.lowest else "At most"
        rating = "" if self.highest == self.lowest else f" {write_own_value(self.stat, self.highest)}"
        return f"{most}{rating}{self._limit[1]}."

    @property
    def ratings(self) -> list[str]:
        """What the buttons step through, or nothing if they count in plain numbers."""
        group, top = self.stat.group, LARGEST if self.highest is None else self.highest
        if not group.values and self.notation in ("number", "dots"):
            return []
        above = group.values or range(self.lowest + 1, self.lowest + MAX_RATINGS)
        numbers = [self.lowest, *(each for each in above if self.lowest < each <= top)]
        return [write_own_value(self.stat, each) for each in numbers]

    @property
    def next_price(self) -> str:
        """What one more step up costs, where that isn't simply 1."""
        if self.number is None or not self.budget.stage.cost or self.error:
            return ""
        new = self.stat.group.value_above(self.number)
        if new is None or self._why_not(new):
            return ""
        price = self.budget.step_price(self.stat, self.number, new)
        return f"Going to {write_own_value(self.stat, new)} costs {price or 'nothing'}."

    @property
    def outcome(self) -> str:
        return self.field.outcome(self.number)

    @property
    def score(self) -> str:
        """What the sheet will show, where a `score` makes that differ from what is typed."""
        values, stat = self.field.values, self.stat
        if not stat.score or self.number is None or self.error:
            return ""
        return write_number(stat.group.show, values.score_at(stat, values.value_with(stat, self.number)))


@dataclass(frozen=True)
class BudgetForm:
    budget: Budget
    fields: Sequence[StatField]
    # What was typed, by each field's name.
    typed: Mapping[str, str]

    @cached_property
    def rows(self) -> list[BudgetRow]:
        own_value = self.budget.values.own_value
        return [
            BudgetRow(
                self.budget, each, self.typed.get(each.name, write_own_value(each.stat, own_value(each.stat)))
            )
            for each in self.fields
        ]

    @property
    def shown(self) -> dict[str, str]:
        """What each field shows, by its name."""
        return {row.field.name: row.text for row in self.rows}

    @cached_property
    def open_rows(self) -> list[BudgetRow]:
        return [row for row in self.rows if not row.is_closed]

    @property
    def rows_by_parent(self) -> list[tuple[str, str, list[tuple[BudgetRow, str]]]]:
        """Each parent's name and rating, with its open rows and the limit that each must tell itself."""
        by_parent: dict[str, list[BudgetRow]] = {}
        for row in self.open_rows:
            by_parent.setdefault(row.stat.under, []).append(row)
        listed = []
        for name, rows in by_parent.items():
            values = rows[0].field.values
            parent = values.parent_of(rows[0].stat)
            rating = shown_rating(values, parent) if parent else ""
            heading = name or ("Other" if len(by_parent) > 1 else "")
            listed.append((heading, rating, [(row, self._own_limit(row)) for row in rows]))
        return listed

    def _own_limit(self, row: BudgetRow) -> str:
        is_told = row.limit_in_words != self._usual_limit if self._usual_limit else row.can_reach_limit
        return row.limit_in_words if is_told else ""

    @property
    def closed_in_words(self) -> list[tuple[str, list[str]]]:
        """Each reason why points can't raise a stat, with those stats and their ratings."""
        by_reason: dict[str, list[str]] = {}
        for row in (each for each in self.rows if each.is_closed):
            rating = write_own_value(row.stat, row.field.values.value_with(row.stat, row.lowest))
            by_reason.setdefault(row.limit_in_words, []).append(f"{row.stat.name} {rating}")
        return list(by_reason.items())

    @cached_property
    def _usual_limit(self) -> str:
        """The limit in words that most of the open rows have, if the points can reach it."""
        limits = Counter(row.limit_in_words for row in self.open_rows if row.can_reach_limit)
        return next((limit for limit, count in limits.items() if 2 * count > len(self.open_rows)), "")

    @property
    def shared_limit(self) -> str:
        """The usual limit, as it is said once above the rows."""
        has_exceptions = any(row.limit_in_words != self._usual_limit for row in self.open_rows)
        each = "Unless it says otherwise, each" if has_exceptions else "Each"
        return self._usual_limit.replace("At most", f"{each} can be at most", 1)

    @property
    def _readable(self) -> dict[Stat, int]:
        return {
            row.stat: row.number
            for row in self.rows
            if row.number is not None and self.typed.get(row.field.name, "").strip()
        }

    @property
    def own_values(self) -> dict[Stat, int] | None:
        """The typed own values, or None while one can't be read."""
        return None if any(row.number is None for row in self.rows) else self._readable

    @cached_property
    def left(self) -> int | None:
        """The points that aren't spent, which are below 0 if too many are. None if too many to price."""
        with suppress(Refusal):
            return self.budget.total - self.budget.spent(self._readable)
        return None

    @property
    def is_over(self) -> bool:
        return self.left is None or self.left < 0

    @property
    def is_settled(self) -> bool:
        """Whether its count of points has nothing to object to."""
        return not self.is_over

    @property
    def status(self) -> str:
        if self.left is None:
            return "Too many points"
        return f"{pluralize(abs(self.left), 'point')} {'left' if self.left >= 0 else 'over'}"
