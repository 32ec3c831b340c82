"""A route as a player reads it: what can be bought now, and what waits for which award."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from rules.engine.dice import RolledStep
from rules.engine.draft import AnyDraft
from rules.engine.model import Json
from rules.engine.planning import Route, RouteEntry
from rules.engine.refusals import Refusal
from rules.engine.ruleset import AnyRuleset
from rules.engine.step import AnySheet, AnyStep
from rules.engine.step_lines import describe_steps


class LegLine(NamedTuple):
    text: str
    is_gated: bool = False
    is_free_choice: bool = False


@dataclass
class Leg:
    # The awards that this leg waits for. The first leg may have none.
    awards: list[str]
    lines: list[LegLine] = field(default_factory=list)


def route_legs(ruleset: AnyRuleset, sheet: AnySheet, route: Route) -> list[Leg]:
    legs: list[Leg] = []
    for is_award, group in groupby(route.entries, key=lambda entry: entry.is_award):
        entries = list(group)
        if is_award or not legs:
            awards = (step for entry in entries for step in entry.steps if step.gm_only)
            legs.append(Leg(describe_steps(awards, ruleset.house)))
        for entry in entries:
            legs[-1].lines += _leg_lines(ruleset, sheet, entry)
            sheet = entry.sure_sheet(sheet, ruleset.house)
    return legs


def _leg_lines(ruleset: AnyRuleset, sheet: AnySheet, entry: RouteEntry) -> list[LegLine]:
    # A route's dice are placeholders that all show 1, so they aren't described.
    lines = [
        LegLine(f"{step.describe_choices()}, and roll")
        for step in entry.required_steps
        if isinstance(step, RolledStep)
    ]
    picks = [step for step in entry.required_steps if not isinstance(step, RolledStep)]
    for is_gated, steps in groupby(picks, key=lambda step: ruleset.judge(step, sheet).is_gated):
        lines += [LegLine(text, is_gated) for text in describe_steps(steps, ruleset.house)]
    return [*lines, LegLine(entry.free_choice, is_free_choice=True)] if entry.free_choice else lines


class NextSteps(NamedTuple):
    """What one tap takes of a route: one rolled step, or picks for the level-up form."""

    steps: Sequence[AnyStep] = ()
    # What the player must pick for themselves after the steps.
    free_choice: str = ""
    # The fields of the roll or the free choice that the goal decides.
    begun: Json | None = None
    # Why the route's first steps can't be sent yet. There are then no steps and no free choice.
    obstacle: str = ""
    # Whether more could be taken now, but differs from these steps in needing approval.
    is_split_by_approval: bool = False

    @property
    def roll(self) -> AnyStep | None:
        return next((step for step in self.steps if isinstance(step, RolledStep)), None)

    @property
    def is_offered(self) -> bool:
        return bool(self.steps or self.free_choice)


def next_steps(draft: AnyDraft, route: Route, most: int) -> NextSteps:
    """Return up to `most` of the route's first steps, if they could be sent in place of the draft's picks.

    The route begins at the sheet as if the draft's waiting proposals were approved.
    """
    entries, is_split = _first_entries(draft.ruleset, draft.holds.sheet_if_approved, route, most)
    if not entries:
        return NextSteps()
    # If a waiting proposal is in the way of some entries, those before them can still be sent.
    while (obstacle := _obstacle(draft, entries, most)) and entries[1:]:
        entries.pop()
    if obstacle:
        return NextSteps(obstacle=obstacle)
    picks = [step for entry in entries for step in entry.required_steps]
    return NextSteps(picks[:most], entries[-1].free_choice, entries[-1].begun, is_split_by_approval=is_split)


def _first_entries(
    ruleset: AnyRuleset, sheet: AnySheet, route: Route, most: int
) -> tuple[list[RouteEntry], bool]:
    """Return the entries that can be sent together, which end at an award, a roll or a free choice.

    They also end between gated and ungated steps, so that the ungated ones aren't held up in the queue.
    The second value says whether they ended there.
    """
    entries: list[RouteEntry] = []
    was_gated = None
    for entry in route.entries:
        is_gated = any(ruleset.judge(step, sheet).is_gated for step in entry.required_steps)
        is_roll = any(isinstance(step, RolledStep) for step in entry.steps)
        most -= len(entry.steps)
        if entry.is_award or (entries and (is_gated != was_gated or is_roll or most < 0)):
            return entries, not entry.is_award and is_gated != was_gated
        entries.append(entry)
        if is_roll or entry.free_choice:
            break
        sheet, was_gated = entry.sure_sheet(sheet, ruleset.house), is_gated
    return entries, False


def _obstacle(draft: AnyDraft, entries: Sequence[RouteEntry], most: int) -> str:
    """Return why the entries couldn't be sent, or "" if they could."""
    if obstacles := [entry.obstacle for entry in entries if entry.obstacle]:
        return obstacles[0]
    is_waiting = bool(draft.holds.applicable)
    # Filler has placeholders that the library may refuse, so it is tried only to see what proposals hold.
    steps = [step for entry in entries for step in (entry.sure_steps if is_waiting else entry.required_steps)]
    tried = draft.with_steps(steps[:most])
    if tried.gated and isinstance(entries[0].steps[0], RolledStep):
        return (
            "The next step needs approval, and a roll can't wait for that. Ask for it to be rolled for you."
        )
    try:
        if entries[-1].free_choice:
            tried.check_picks()
        else:
            tried.check()
    except Refusal as refusal:
        if is_waiting:
            return "The next steps can be taken once the waiting proposals are answered."
        return f"The next steps can't be taken yet. {refusal}"
    return ""
