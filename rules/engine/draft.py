"""A draft: picks tried on a sheet, and the offers that follow from them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, Generic

from rules.engine.facts import Change
from rules.engine.holds import HeldByProposal, Holds, WaitingSteps
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Price, Ruleset, Verdict, balance_changes, price_between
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
    # The sheet that its price or refusal is about, and the sheet after the step if it isn't refused.
    before: Any = field(default=None, compare=False, repr=False)
    after: Any = field(default=None, compare=False, repr=False)
    # How often waiting proposals have the same step, if the draft's sheet doesn't count those yet.
    times_waiting: int = 0

    @property
    def enabled(self) -> bool:
        return self.refusal is None

    @property
    def reason(self) -> str:
        return str(self.refusal or "")

    @property
    def terms(self) -> str:
        """The price and the need for approval, as text. A form posts it back to show what was agreed to."""
        return f"{self.price_in_words}, with approval" if self.gated else f"{self.price_in_words}, at once"


@dataclass(frozen=True)
class Pick:
    """A step in a draft. One that no longer applies is kept, with its refusal, until it is removed."""

    step: AnyStep
    refusal: Refusal | None = None
    # Whether this pick is one of those that need the GM.
    gated: bool = False
    # The sheets on each side of the step. They are the same if it is refused.
    before: Any = field(default=None, compare=False, repr=False)
    after: Any = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class _AppliedPicks(Generic[S]):
    start: S
    picks: list[Pick]
    sheet: S
    gated: bool

    @property
    def refusal(self) -> Refusal | None:
        return next((pick.refusal for pick in self.picks if pick.refusal), None)


def pick_digest(step: AnyStep) -> str:
    """Return a short hash that identifies a pick, even after earlier picks are removed."""
    return sha256(json.dumps(step.to_json()).encode()).hexdigest()[:12]


def without_latest(steps: Sequence[AnyStep], unwanted: Sequence[AnyStep]) -> list[AnyStep]:
    """Return the steps less the latest one like each of `unwanted`, if there is one."""
    latest_first = list(reversed(steps))
    for step in unwanted:
        if step in latest_first:
            latest_first.remove(step)
    return latest_first[::-1]


def steps_to_reach(
    steps: Sequence[AnyStep], counts: Sequence[tuple[AnyStep, int]]
) -> tuple[list[AnyStep], list[AnyStep]]:
    """Return what to add to these steps, and what to take out, to have each step of `counts` that often."""
    missing: list[AnyStep] = []
    spare: list[AnyStep] = []
    for step, times in counts:
        more = times - steps.count(step)
        missing += [step] * more
        spare += [step] * -more
    return missing, spare


def steps_before(ruleset: Ruleset[S, H], sheet: S, steps: Sequence[AnyStep]) -> list[AnyStep]:
    """Return the steps that come before the last one, once all are in the game's order."""
    ordered = list(ruleset.rules.in_order(sheet, ruleset.house, steps))
    return ordered[: max(place for place, step in enumerate(ordered) if step is steps[-1])]


class Draft(Generic[S, H]):
    """A player's picks, tried on a sheet without changing it.

    Gated picks reach the sheet after the waiting proposals, so they are tried after those. Other picks are
    tried on the current sheet, and must not use what those proposals need.
    `by_gm` turns off every gate, and the library. `gated` sends the picks to the GM whatever they are.
    `based_on` is for `with_steps`.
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
        based_on: "Draft[S, H] | None" = None,
    ) -> None:
        self.ruleset = ruleset
        self.house = ruleset.house
        self.steps = steps
        self.by_gm = by_gm
        self._is_always_gated = gated
        self.holds: Holds[S, H] = based_on.holds if based_on else Holds(ruleset, sheet, waiting or {})
        # Each step that has been tried on a sheet, by their ids. A Pick keeps both, so no id is used again.
        self.trials: dict[tuple[int, int], Pick] = based_on.trials if based_on else {}
        self._on_current_sheet = self._apply_picks(sheet)
        self.gated = gated or self._on_current_sheet.gated
        self._applied = self._after_proposals if self.gated else self._on_current_sheet
        self.start, self.picks, self.sheet = self._applied.start, self._applied.picks, self._applied.sheet

    @property
    def allowed_steps(self) -> list[AnyStep]:
        """The steps of the picks that aren't refused."""
        return [pick.step for pick in self.picks if not pick.refusal]

    def with_steps(self, steps: Sequence[AnyStep]) -> "Draft[S, H]":
        """Return the draft that has these steps instead. What this one has tried isn't tried again."""
        sheet, gated = self.holds.sheet, self._is_always_gated
        return Draft(self.ruleset, sheet, steps, by_gm=self.by_gm, gated=gated, based_on=self)

    @cached_property
    def _after_proposals(self) -> _AppliedPicks[S]:
        return (
            self._apply_picks(self.holds.sheet_if_approved)
            if self.holds.applicable
            else self._on_current_sheet
        )

    def _apply_picks(self, start: S) -> _AppliedPicks[S]:
        sheet, picks = start, []
        for step in self.steps:
            picks.append(self._try(step, sheet))
            sheet = picks[-1].after
        return _AppliedPicks(start, picks, sheet, any(pick.gated for pick in picks))

    def _judge(self, step: AnyStep, sheet: S) -> Verdict:
        return Verdict() if self.by_gm else self.ruleset.judge(step, sheet, accepted_sheet=self.holds.sheet)

    def _try(self, step: AnyStep, sheet: S, verdict: Verdict | None = None) -> Pick:
        """Try a step on a sheet. The game's own refusal comes before the library's."""
        if (key := (id(step), id(sheet))) not in self.trials:
            verdict = verdict or self._judge(step, sheet)
            try:
                after = step.apply_new(sheet, self.house)
                if verdict.refusal:
                    raise Refusal(verdict.refusal)
                self.trials[key] = Pick(step, None, verdict.is_gated, sheet, after)
            except Refusal as refusal:
                self.trials[key] = Pick(step, refusal, verdict.is_gated, sheet, sheet)
        return self.trials[key]

    @property
    def sheet_after_proposals(self) -> S:
        """The sheet with both the waiting proposals and these picks, and so with every name in use."""
        return self._after_proposals.sheet

    def offer(self, step: AnyStep) -> Offer:
        current = self._on_current_sheet.sheet
        verdict = self._judge(step, current)
        will_wait = verdict.is_gated or self.gated
        before = self._after_proposals.sheet if will_wait else current
        times_waiting = 0 if self.gated else sum(each.count(step) for each in self.holds.applicable.values())
        tried = self._try(step, before, verdict if before is current else None)
        after = tried.after
        try:
            if tried.refusal:
                raise tried.refusal
            if not will_wait:
                if self.holds.applicable and not self._may_become_gated(step, after):
                    self.holds.check(after)
            elif not (self.gated or self._on_current_sheet.refusal) and self._after_proposals.refusal:
                # This step would send the earlier picks to the queue too, where one of them fails.
                raise self._after_proposals.refusal
        except Refusal as refusal:
            explained = self._explain_refusal(step, verdict, refusal) if will_wait else refusal
            about = before if explained is refusal else self.sheet
            return Offer(step, {}, "", verdict.is_gated, explained, about, None, times_waiting)
        price = price_between(before, after)
        in_words = self.ruleset.price_in_words(price)
        return Offer(step, price, in_words, verdict.is_gated, None, before, after, times_waiting)

    def _may_become_gated(self, step: AnyStep, after: S) -> bool:
        """Return whether the entry is unfinished, so that a gated pick could yet send it to the queue."""
        if self.by_gm or self._after_proposals.refusal or not after.left_to_pick(self.house):
            return False
        return step.try_on(self._after_proposals.sheet, self.house) is not None

    def _explain_refusal(self, step: AnyStep, verdict: Verdict, refusal: Refusal) -> Refusal:
        """Return HeldByProposal if the step fails only because of a waiting proposal, or else `refusal`."""
        if not self.holds.applicable:
            return refusal
        tried = self._try(step, self._on_current_sheet.sheet, verdict)
        broken = {} if tried.refusal else dict(self.holds.broken_by(tried.after))
        return HeldByProposal(next(iter(broken))) if broken else refusal

    @cached_property
    def offers(self) -> list[Offer]:
        return [self.offer(step) for step in self.ruleset.rules.candidates(self.sheet, self.house)]

    @cached_property
    def spendable(self) -> dict[str, int]:
        """The amount of each balance that the picks and the waiting proposals leave to spend."""
        left = self.sheet_after_proposals.balances()
        if self.gated or not self.holds.applicable:
            return left
        # These picks won't wait, so they can't use what only a proposal would give.
        free, changes = self.holds.spendable, balance_changes(self.start, self.sheet)
        return {key: max(0, min(held, free[key] + changes.get(key, 0))) for key, held in left.items()}

    @property
    def to_spend(self) -> list[str]:
        """What is left to spend, in words. With 10 XP, a proposal that costs 6 and a pick for 3, "1 XP"."""
        return self.holds.spendable_in_words(self.sheet_after_proposals, self.spendable)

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
        """Raise Refusal unless the picks can be submitted as they are."""
        if not self.steps:
            raise Refusal("Nothing is picked yet.")
        self.check_picks()
        self.sheet.finish_entry(self.house)

    def check_picks(self) -> None:
        """Raise Refusal unless the picks could be submitted once the entry is complete."""
        refusal = self._applied.refusal
        if not self._on_current_sheet.refusal and (refusal or not self.gated):
            self.holds.check(self._on_current_sheet.sheet)
        if refusal:
            raise refusal

    @cached_property
    def refusal(self) -> Refusal | None:
        try:
            self.check()
        except Refusal as refusal:
            return refusal
        return None


AnyDraft = Draft[Any, Any]
