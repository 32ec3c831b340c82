"""A game as one campaign plays it: its rules, its house rules, its gates and its library."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypedDict

from rules.engine.catalog import Catalog
from rules.engine.facts import Change, changes_between
from rules.engine.library.contents import Library
from rules.engine.library.findings import Finding, examine, examine_step, points_refusal
from rules.engine.library.requirement_checks import RequirementChecks
from rules.engine.rules import Rules
from rules.engine.sheet import H, S
from rules.engine.step import AnySheet, AnyStep, Gate, apply_entry
from rules.engine.step_lines import describe_entry, describe_steps
from rules.engine.words import join_words

Price = dict[str, int]
NO_LIBRARY = Library(Catalog())


class EntrySummary(TypedDict):
    """An entry in plain words. It is JSON, so that a history can store it as first written."""

    lines: list[str]
    changes: list[Change]
    price: str


class Verdict(NamedTuple):
    is_gated: bool = False
    # Why the library keeps a player from the step, or "".
    refusal: str = ""


def balance_changes(before: AnySheet, after: AnySheet) -> dict[str, int]:
    left = after.balances()
    return {key: change for key, held in before.balances().items() if (change := left.get(key, 0) - held)}


def price_between(before: AnySheet, after: AnySheet) -> Price:
    """Return how much each balance fell, for those that did."""
    return {key: -change for key, change in balance_changes(before, after).items() if change < 0}


@dataclass(frozen=True)
class Ruleset(Generic[S, H]):
    rules: Rules[S, H]
    house: H
    # The gates that differ from the game's defaults, by the step's type name.
    gates: Mapping[str, str] = field(default_factory=dict)
    library: Library = NO_LIBRARY

    @property
    def blank_sheet(self) -> S:
        return self.rules.sheet().fitted_to(self.house)

    @property
    def new_sheet(self) -> S:
        sheet = self.rules.sheet.for_new_character(self.house).fitted_to(self.house)
        return self.rules.with_starting_balances(sheet, self.house)

    def needs_accepting(self, start: S) -> bool:
        """Return whether the GM must accept this starting sheet. In creation, each step has its own gate."""
        return not start.is_creating and self.rules.needs_accepting(start, self.house)

    def gate(self, step_type: type[AnyStep]) -> Gate:
        return Gate(self.gates.get(step_type.type_name(), step_type.gate))

    def describe_gates(self) -> list[str]:
        """Return a line for each step type that may wait for the GM."""
        return [
            step_type.title
            if self.gate(step_type) is Gate.ALWAYS
            else f"{step_type.title}, if {step_type.unusual_if}"
            for step_type in self.rules.steps
            if self.gate(step_type) is not Gate.NEVER
        ]

    def judge(self, step: AnyStep, sheet: S, accepted_sheet: S | None = None) -> Verdict:
        """Return whether a player's step waits for the GM, and any reason why the library refuses it."""
        if self.library.is_empty or not step.name_fields:
            return Verdict(self._is_gated(step, sheet, ()))
        findings = self.findings(step, sheet, accepted_sheet)
        refusal = next(filter(None, (each.refusal for each in findings)), "")
        refusal = refusal or points_refusal(self.library, step, sheet, self.house)
        return Verdict(self._is_gated(step, sheet, findings), refusal)

    def findings(self, step: AnyStep, sheet: S, accepted_sheet: S | None) -> list[Finding]:
        """Return a finding for each thing that a player's step adds."""
        return examine_step(self.requirement_checks(sheet, for_gm=False, accepted_sheet=accepted_sheet), step)

    def _is_gated(self, step: AnyStep, sheet: S, findings: Sequence[Finding]) -> bool:
        """Return whether the step waits for the GM. The library's findings overrule the step's gate."""
        gate = self.gates.get(step.step) or step.gate_on(sheet, self.house)
        if findings:
            if any(each.waits for each in findings):
                return True
            if all(each.is_open for each in findings) and not step.has_own_terms():
                return False
            if all(each.is_tables_own_skill for each in findings):
                return gate == Gate.ALWAYS
        return gate == Gate.ALWAYS or (gate == Gate.IF_UNUSUAL and step.is_unusual(sheet))

    def examine(self, steps: Iterable[AnyStep], sheet: S, *, for_gm: bool) -> list[Finding]:
        """Return a finding for each thing that the steps add, judged on the sheet just before its step."""
        findings, accepted_sheet, previous = [], sheet, None
        for step in steps:
            if previous:
                sheet = previous.try_on(sheet, self.house) or sheet
            checks = self.requirement_checks(sheet, for_gm=for_gm, accepted_sheet=accepted_sheet)
            findings += examine_step(checks, step)
            previous = step
        return findings

    def examine_starting_sheet(self, sheet: S, *, for_gm: bool) -> list[Finding]:
        checks = self.requirement_checks(sheet, for_gm=for_gm)
        return [
            examine(checks, item, at_creation=True) for item in self.rules.catalog.library_items_on(sheet)
        ]

    def requirement_checks(
        self, sheet: S, *, for_gm: bool, accepted_sheet: S | None = None
    ) -> RequirementChecks:
        return RequirementChecks(
            self.library, sheet, self.house, for_gm=for_gm, accepted_sheet=accepted_sheet
        )

    def apply(self, sheet: S, steps: Iterable[AnyStep]) -> S:
        """Return the sheet after a new entry with these steps, or raise Refusal."""
        return apply_entry(sheet, steps, self.house, is_new=True)

    def changes(self, before: S, after: S) -> list[Change]:
        return changes_between(self.rules.facts(before, self.house), self.rules.facts(after, self.house))

    def price_in_words(self, price: Price) -> str:
        return join_words(
            self.rules.amount(price[key], key) for key in self.rules.balance_names if key in price
        )

    def summarize(self, before: S, steps: Sequence[AnyStep], after: S) -> EntrySummary:
        """Return what the steps did, as an entry stores it."""
        return self._summary(describe_entry(before, steps, after, self.house), before, after)

    def preview(self, before: S, steps: Sequence[AnyStep], after: S) -> EntrySummary:
        """Return the summary of steps that aren't recorded yet, with its lines in the imperative."""
        return self._summary(describe_steps(steps, self.house), before, after)

    def _summary(self, lines: list[str], before: S, after: S) -> EntrySummary:
        return EntrySummary(
            lines=lines,
            # A new character is better read whole than as changes to a blank sheet.
            changes=[] if before.is_creating else self.changes(before, after),
            price=self.price_in_words(price_between(before, after)),
        )


AnyRuleset = Ruleset[Any, Any]
