"""Judging a row's requirements on a sheet, and wording them so that no secret row is given away."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from rules.engine.catalog import Item, ItemKey, item_key
from rules.engine.library.contents import Library
from rules.engine.library.requirements import Alternative, Term, Wanted, is_checked, term_in_words
from rules.engine.library.rows import RowValues
from rules.engine.step import AnySheet, AnyStep
from rules.engine.words import join_words


class Status(StrEnum):
    MET = "met"
    UNMET = "unmet"
    # Only the GM can judge it.
    CONDITION = "condition"


class Requirement(NamedTuple):
    # Empty for one that names only secret rows, which this reader isn't shown.
    text: str
    status: Status
    # For an unmet one: "Needs Agility 3D; you have 2D+1."
    missing: str = ""
    # For an unmet one: the sheet's present value, such as "2D+1", if it has one.
    has: str = ""


@dataclass(frozen=True)
class RequirementChecks:
    """Judges rows' requirements on one sheet, and words them for a GM or for a player."""

    library: Library
    sheet: AnySheet
    house: object
    for_gm: bool
    # The sheet without picks or proposals. A player is told of a secret row only if it is on this sheet.
    accepted_sheet: AnySheet | None = None
    # The step being judged. Named things are looked for after it applies, and stats are read before.
    step: AnyStep | None = None
    # The terms judged so far. A picker judges thousands of rows, which repeat a few terms.
    _judged: dict[str, Requirement] = field(default_factory=dict, init=False, compare=False)

    def during(self, step: AnyStep) -> "RequirementChecks":
        return replace(self, step=step)

    def of(self, row: RowValues) -> list[Requirement]:
        requirements = []
        for term in self.library.terms(row):
            if (text := term_in_words(term)) not in self._judged:
                self._judged[text] = self._judge(term)
            requirements.append(self._judged[text])
        return requirements

    def _judge(self, term: Term) -> Requirement:
        shown = [each for each in term if not self._is_hidden(each)]
        holding = [each for each in term if each.meanings and self._holds(each)]
        if holding:
            is_explained = any(each in shown for each in holding)
            return Requirement(term_in_words(shown) if is_explained else "", Status.MET)
        if not (shown and is_checked(term)):
            return Requirement(term_in_words(shown), Status.CONDITION)
        has = self._what_the_sheet_has(shown)
        if len(shown) == 1 and shown[0].is_negated:
            missing = f"Can't be taken with {shown[0].text}."
        else:
            instead = has and f"; {'the sheet has' if self.for_gm else 'you have'} {has}"
            missing = f"Needs {term_in_words(shown)}{instead}."
        return Requirement(term_in_words(shown), Status.UNMET, missing, has)

    def _is_hidden(self, alternative: Alternative) -> bool:
        if self.for_gm or not self.library.names_a_secret(alternative):
            return False
        subjects = [wanted.subject for wanted in alternative.meanings] if self.accepted_sheet else []
        return not any(
            self.library.present_key(item.key) == item_key(each.kind.key, each.name)
            for each in subjects
            if each.kind
            for item in each.kind.items_on(self.accepted_sheet)
        )

    def _holds(self, alternative: Alternative) -> bool:
        # Otherwise a player could test a guess at a secret name, by picking it in a draft.
        is_there = not self._is_hidden(alternative) and any(
            self._is_there(wanted) for wanted in alternative.meanings
        )
        return is_there != alternative.is_negated

    def _is_there(self, wanted: Wanted) -> bool:
        subject = wanted.subject
        if subject.kind and wanted.measure is None:
            return item_key(subject.kind.key, subject.name) in self._items
        value = self._value(wanted)
        return value is not None and value >= (wanted.least if wanted.measure else 1)

    def _value(self, wanted: Wanted) -> int | None:
        """Return the subject's value, the best if the sheet has it twice, or None if it has none."""
        subject = wanted.subject
        measure = wanted.measure or subject.measures[0]
        if subject.kind is None:
            return measure.of(self.sheet, self.house, None)
        items = self._items.get(item_key(subject.kind.key, subject.name), ())
        return max((measure.of(self.sheet, self.house, item.value) for item in items), default=None)

    def _what_the_sheet_has(self, alternatives: Iterable[Alternative]) -> str:
        meanings = [wanted for each in alternatives for wanted in each.meanings]
        return join_words(
            f"{wanted.subject.name} {wanted.measure.show(value)}"
            if meanings[1:]
            else wanted.measure.show(value)
            for wanted in meanings
            if wanted.measure and (value := self._value(wanted)) is not None
        )

    @cached_property
    def _items(self) -> dict[ItemKey, list[Item]]:
        sheet, items = self.sheet, defaultdict(list)
        if self.step:
            sheet = self.step.try_on(sheet, self.house) or sheet
        for kind in self.library.catalog.kinds:
            for item in kind.items_on(sheet):
                items[self.library.present_key(item.key)].append(item)
        return dict(items)
