"""A route as a player reads it: what can be bought now, and what waits for which award."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from rules.engine.dice import RolledStep
from rules.engine.planning import Route, RouteEntry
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


def _is_award(entry: RouteEntry) -> bool:
    return any(step.gm_only for step in entry.steps)


def required_steps(entry: RouteEntry) -> list[AnyStep]:
    return [step for index, step in enumerate(entry.steps) if not step.gm_only and index not in entry.filler]


def route_legs(ruleset: AnyRuleset, sheet: AnySheet, route: Route) -> list[Leg]:
    legs: list[Leg] = []
    for is_award, group in groupby(route.entries, key=_is_award):
        entries = list(group)
        if is_award or not legs:
            awards = (step for entry in entries for step in entry.steps if step.gm_only)
            legs.append(Leg(describe_steps(awards, ruleset.house)))
        for entry in entries:
            legs[-1].lines += _leg_lines(ruleset, sheet, entry)
            sheet = ruleset.apply(sheet, entry.steps)
    return legs


def _leg_lines(ruleset: AnyRuleset, sheet: AnySheet, entry: RouteEntry) -> list[LegLine]:
    # A route's dice are placeholders that all show 1, so they aren't described.
    lines = [
        LegLine(f"{step.describe_choices()}, and roll")
        for step in required_steps(entry)
        if isinstance(step, RolledStep)
    ]
    picks = [step for step in required_steps(entry) if not isinstance(step, RolledStep)]
    for is_gated, steps in groupby(picks, key=lambda step: ruleset.judge(step, sheet).is_gated):
        lines += [LegLine(text, is_gated) for text in describe_steps(steps, ruleset.house)]
    return [*lines, LegLine(entry.free_choice, is_free_choice=True)] if entry.filler else lines


def next_steps(ruleset: AnyRuleset, sheet: AnySheet, route: Route) -> RouteEntry:
    """Return the steps that can be submitted now, with the free choice that follows them, if any.

    The steps are either one rolled step or picks for the level-up form. Picks stop at the first free choice,
    and between gated and ungated steps, so that the ungated ones aren't held up in the queue.
    """
    picks: list[AnyStep] = []
    was_gated = None
    for entry in route.entries:
        is_gated = any(ruleset.judge(step, sheet).is_gated for step in required_steps(entry))
        if _is_award(entry) or was_gated not in (None, is_gated):
            break
        if any(isinstance(step, RolledStep) for step in entry.steps):
            return RouteEntry(picks) if picks else entry
        picks += required_steps(entry)
        if entry.filler:
            return RouteEntry(picks, free_choice=entry.free_choice, begun=entry.begun)
        sheet, was_gated = ruleset.apply(sheet, entry.steps), is_gated
    return RouteEntry(picks)
