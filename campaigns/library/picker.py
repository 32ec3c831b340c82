"""The picker: a searchable page of library rows inside a form, whose buttons fill in the form's fields."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator

from campaigns.common.widgets.fields import Field
from rules.engine.catalog import Item, Kind
from rules.engine.library.contents import RequirementsInWords
from rules.engine.library.findings import Finding, examine
from rules.engine.library.requirement_checks import RequirementChecks
from rules.engine.library.rows import RowValues
from rules.engine.refusals import Malformed, Refusal
from rules.engine.ruleset import AnyRuleset, price_between
from rules.engine.spelling import match_key
from rules.engine.step import AnySheet, AnyStep

PAGE_SIZE = 8
# A row that comes in more values gets one button, and its points are typed.
MAX_BUTTONS = 5
ANY_NAME = "…"

# The values that a button puts in the form, by field name.
FormValues = dict[str, str]


@dataclass(frozen=True)
class Chooser:
    """The person who is using a picker, and the sheet that they are choosing for."""

    ruleset: AnyRuleset
    for_gm: bool
    # The sheet that requirements are judged on. It is None for a gift to several characters.
    sheet: AnySheet | None
    # The sheet with no picks or proposals, once a GM has accepted it.
    accepted_sheet: AnySheet | None = None
    # Whether the library only warns, as on a goal or a starting sheet. For a GM it always only warns.
    is_advice: bool = False
    at_creation: bool = False

    @property
    def is_bound(self) -> bool:
        return not (self.for_gm or self.is_advice)

    @cached_property
    def checks(self) -> RequirementChecks | None:
        if self.sheet is None:
            return None
        return self.ruleset.requirement_checks(
            self.sheet, for_gm=self.for_gm, accepted_sheet=self.accepted_sheet
        )

    def examine(self, row: RowValues, checks: RequirementChecks | None = None) -> Finding:
        item, checks = Item(row.kind, row.name), checks or self.checks
        if checks is None:
            return Finding(item, self.ruleset.rules.catalog.by_key[row.kind], row)
        return examine(checks, item, at_creation=self.at_creation)


class Choice(NamedTuple):
    """One of a row's buttons."""

    points: int | None
    values: FormValues
    # Blank if the form doesn't say enough yet to work it out.
    price: str = ""
    refusal: str = ""
    is_gated: bool = False

    @property
    def json(self) -> str:
        return json.dumps(self.values)


class PickerRow(NamedTuple):
    row: RowValues
    finding: Finding
    reading: RequirementsInWords
    # The buttons that can be pressed.
    choices: list[Choice]
    price: str
    # Why it can't be taken, or some of its values can't.
    reasons: str

    @property
    def is_gated(self) -> bool:
        return any(choice.is_gated for choice in self.choices)


@dataclass
class Picker:
    # The field for one name, or for a list of them.
    field: Field
    kinds: Sequence[Kind]
    chooser: Chooser
    form_values: Callable[[RowValues, int | None], FormValues]
    # The names that the sheet or the form has already.
    taken: Sequence[str] = ()
    # For a list of one attribute's skills: that attribute.
    only_under: str = ""
    # Returns the step that the form would give with these values, or raises Malformed.
    make_step: Callable[[FormValues], AnyStep] | None = None

    def __post_init__(self) -> None:
        self._affordable: dict[tuple[str, str, str], bool] = {}

    @property
    def id(self) -> str:
        return f"{self.field.id}-picker"

    @property
    def label(self) -> str:
        label = " or ".join(kind.label for kind in self.kinds)
        return f"{'an' if label[0].lower() in 'aeiou' else 'a'} {label}"

    @property
    def plural(self) -> str:
        return " and ".join(kind.plural for kind in self.kinds)

    @cached_property
    def has_rows(self) -> bool:
        library = self.chooser.ruleset.library
        return any(library.has_rows(kind.key, with_secrets=self.chooser.for_gm) for kind in self.kinds)

    @property
    def is_open(self) -> bool:
        browsing = self.field.state.browsing
        return browsing.path == self.field.path and browsing.page > 0

    @property
    def search(self) -> str:
        return self.field.state.browsing.search

    @cached_property
    def page(self) -> Page[RowValues]:
        """One page of the rows that match the search. Rows that can be taken now come first."""
        library, for_gm = self.chooser.ruleset.library, self.chooser.for_gm
        found = [
            row
            for kind in self.kinds
            for row in library.search(self.search, kind.key, with_secrets=for_gm)
            if not (self.only_under and row.under) or row.under == self.only_under
        ]
        ordered = sorted(found, key=lambda row: not self._can_be_taken(row))
        return Paginator(ordered, PAGE_SIZE).get_page(self.field.state.browsing.page)

    @property
    def rows(self) -> list[PickerRow]:
        return [self.describe(row) for row in self.page]

    def describe(self, row: RowValues) -> PickerRow:
        finding = self.examine(row)
        reading = self.chooser.ruleset.library.reading(row, with_secrets=self.chooser.for_gm)
        if match_key(row.name) in self._taken_keys:
            return PickerRow(row, finding, reading, [], "", "Already on the sheet.")
        values: Sequence[int | None] = row.point_values or [None]
        choices = [self._try(row, points) for points in (values[:1] if values[MAX_BUTTONS:] else values)]
        refusal = next((choice.refusal for choice in choices if choice.refusal), "")
        is_barred = finding.reasons and self.chooser.is_bound
        enabled = [] if is_barred else [choice for choice in choices if not choice.refusal]
        return PickerRow(row, finding, reading, enabled, choices[0].price, finding.reasons or refusal)

    def examine(self, row: RowValues) -> Finding:
        return self.chooser.examine(row, self._checks)

    @cached_property
    def _checks(self) -> RequirementChecks | None:
        """Checks that count what the rest of the form adds, such as the Style that comes with an Effect."""
        if self.make_step and self.chooser.checks:
            with suppress(Malformed):
                values = self.form_values(RowValues(self.kinds[0].key, ANY_NAME), 1)
                return self.chooser.checks.during(self.make_step(values))
        return None

    @cached_property
    def _taken_keys(self) -> set[str]:
        return set(map(match_key, self.taken))

    def _can_be_taken(self, row: RowValues) -> bool:
        if match_key(row.name) in self._taken_keys or self.examine(row).reasons:
            return False
        # Rows that differ only in name cost the same, so one of them is tried for all.
        alike = row.kind, row.points, row.under
        if alike not in self._affordable:
            self._affordable[alike] = not self._try(row, next(iter(row.point_values), None)).refusal
        return self._affordable[alike]

    def _try(self, row: RowValues, points: int | None) -> Choice:
        choice = Choice(points, self.form_values(row, points))
        chooser, ruleset, sheet = self.chooser, self.chooser.ruleset, self.chooser.sheet
        if self.make_step is None or sheet is None:
            return choice
        with suppress(Malformed):
            step = self.make_step(choice.values)
            try:
                price = ruleset.price_in_words(price_between(sheet, step.apply(sheet, ruleset.house)))
            except Refusal as refusal:
                return choice._replace(refusal=str(refusal))
            is_gated = chooser.is_bound and ruleset.judge(step, sheet, chooser.accepted_sheet).is_gated
            return choice._replace(price=price or "free", is_gated=is_gated)
        return choice


def with_values(typed: Mapping[str, Any], values: Mapping[str, str]) -> dict[str, Any]:
    """Return a form's JSON with values set at dotted paths."""
    result = dict(typed)
    for path, value in values.items():
        key, _, rest = path.partition(".")
        result[key] = with_values(result.get(key) or {}, {rest: value}) if rest else value
    return result
