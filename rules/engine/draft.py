"""A draft: picks tried on a sheet, and the offers that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from rules.engine.facts import Change
from rules.engine.holds import HeldByProposal, Holds, WaitingSteps
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Price, Ruleset, price_between
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep


@dataclass(frozen=True)
class Offer:
    """A step tried on a draft: its price, or the reason why it can't be taken."""

    step: AnyStep
    price: Price
    price_in_words: str = ""
    gated: bool = False
    refusal: Refusal | None = None

    @property
    def enabled(self) -> bool:
        return self.refusal is None

    @property
    def reason(self) -> str:
        return str(self.refusal or "")


@dataclass(frozen=True)
class Pick:
    """A step in a draft. One that stopped applying is kept, with the reason, until it is taken back."""

    step: AnyStep
    refusal: Refusal | None = None


@dataclass(frozen=True)
class _Trial(Generic[S]):
    start: S
    picks: list[Pick]
    sheet: S
    gated: bool

    @property
    def refusal(self) -> Refusal | None:
        return next((pick.refusal for pick in self.picks if pick.refusal), None)


class Draft(Generic[S, H]):
    """Gated picks will reach the sheet after the proposals that already wait, so they are tried after them.

    Other picks are tried on the present sheet, and must leave those proposals what they need.
    `by_gm` lifts every gate, and `gated` sends the picks to the GM whatever they are.
    """

    def __init__(
        self,
        ruleset: Ruleset[S, H],
        sheet: S,
        steps: Sequence[AnyStep] = (),
        *,
        waiting: WaitingSteps | None = None,
        by_gm: bool = False,
        gated: bool = False,
    ) -> None:
        self.ruleset = ruleset
        self.house = ruleset.house
        self.steps = steps
        self.by_gm = by_gm
        self.holds = Holds(ruleset, sheet, waiting or {})
        self._now = self._try(sheet)
        self.gated = gated or self._now.gated
        self._trial = self._ahead if self.gated else self._now
        self.start, self.picks, self.sheet = self._trial.start, self._trial.picks, self._trial.sheet

    @cached_property
    def _ahead(self) -> _Trial[S]:
        return self._try(self.holds.sheet_if_approved) if self.holds.applicable else self._now

    def _try(self, start: S) -> _Trial[S]:
        sheet, picks, gated = start, [], False
        for step in self.steps:
            gated = gated or self._is_gated(step, sheet)
            try:
                sheet = step.apply(sheet, self.house)
                picks.append(Pick(step))
            except Refusal as refusal:
                picks.append(Pick(step, refusal))
        return _Trial(start, picks, sheet, gated)

    def _is_gated(self, step: AnyStep, sheet: S) -> bool:
        return not self.by_gm and self.ruleset.is_gated(step, sheet)

    def offer(self, step: AnyStep) -> Offer:
        gated = self._is_gated(step, self._now.sheet)
        waits = gated or self.gated
        before = self._ahead.sheet if waits else self._now.sheet
        try:
            after = step.apply(before, self.house)
            if not waits:
                self._check_holds(step, after)
            elif not (self.gated or self._now.refusal) and self._ahead.refusal:
                # It would take the earlier picks into the queue, where one of them fails.
                raise self._ahead.refusal
        except Refusal as refusal:
            return Offer(step, {}, gated=gated, refusal=self._blame(step, refusal) if waits else refusal)
        price = price_between(before, after)
        return Offer(step, price, self.ruleset.price_in_words(price), gated)

    def _check_holds(self, step: AnyStep, after: S) -> None:
        if self.holds.applicable and not self._may_yet_wait(step, after):
            self.holds.check(after)

    def _may_yet_wait(self, step: AnyStep, after: S) -> bool:
        """Whether a gated pick could still complete the entry, and so put it behind the waiting proposals."""
        if self.by_gm or self._ahead.refusal or not after.left_to_pick(self.house):
            return False
        try:
            step.apply(self._ahead.sheet, self.house)
        except Refusal:
            return False
        return True

    def _blame(self, step: AnyStep, refusal: Refusal) -> Refusal:
        """A step that fails only after the waiting proposals is refused because of them."""
        if not self.holds.applicable:
            return refusal
        try:
            after = step.apply(self._now.sheet, self.house)
        except Refusal:
            return refusal
        broken = dict(self.holds.broken_by(after))
        return HeldByProposal(next(iter(broken))) if broken else refusal

    @cached_property
    def offers(self) -> list[Offer]:
        return [self.offer(step) for step in self.ruleset.rules.candidates(self.sheet, self.house)]

    @cached_property
    def left_to_pick(self) -> list[str]:
        return self.sheet.left_to_pick(self.house)

    @cached_property
    def changes(self) -> list[Change]:
        return self.ruleset.changes(self.start, self.sheet)

    @property
    def price(self) -> Price:
        return price_between(self.start, self.sheet)

    @property
    def price_in_words(self) -> str:
        return self.ruleset.price_in_words(self.price)

    def check(self) -> None:
        """Refuse unless the picks could be submitted as they are."""
        if not self.steps:
            raise Refusal("Nothing is picked yet.")
        refusal = self._trial.refusal
        if not self._now.refusal and (refusal or not self.gated):
            self.holds.check(self._now.sheet)
        if refusal:
            raise refusal
        self.sheet.finish_entry(self.house)

    @cached_property
    def refusal(self) -> Refusal | None:
        try:
            self.check()
        except Refusal as refusal:
            return refusal
        return None


AnyDraft = Draft[Any, Any]
