"""A route as a player reads it: what can be bought now, and what waits for which award."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from rules.engine.dice import RolledStep
from rules.engine.planning import Leg, Route
from rules.engine.ruleset import AnyRuleset, describe
from rules.engine.step import AnySheet, AnyStep


class Line(NamedTuple):
    text: str
    is_gated: bool = False
    is_free_choice: bool = False


@dataclass
class Stage:
    # The awards that it waits for. The first stage may wait for none.
    awards: list[str]
    lines: list[Line] = field(default_factory=list)


def _is_award(leg: Leg) -> bool:
    return any(step.gm_only for step in leg.steps)


def needed(leg: Leg) -> list[AnyStep]:
    """The player's steps that aren't filler."""
    return [step for index, step in enumerate(leg.steps) if not step.gm_only and index not in leg.filler]


def stages(ruleset: AnyRuleset, sheet: AnySheet, route: Route) -> list[Stage]:
    found: list[Stage] = []
    for is_award, group in groupby(route.legs, key=_is_award):
        legs = list(group)
        if is_award or not found:
            found.append(Stage(describe(step for leg in legs for step in leg.steps if step.gm_only)))
        for leg in legs:
            found[-1].lines += _lines(ruleset, sheet, leg)
            sheet = ruleset.apply(sheet, leg.steps)
    return found


def _lines(ruleset: AnyRuleset, sheet: AnySheet, leg: Leg) -> list[Line]:
    # A route's dice all show 1, which is nothing to tell a player.
    lines = [Line(f"{step.title}, and roll") for step in needed(leg) if isinstance(step, RolledStep)]
    picks = [step for step in needed(leg) if not isinstance(step, RolledStep)]
    for is_gated, steps in groupby(picks, key=lambda step: ruleset.is_gated(step, sheet)):
        lines += [Line(text, is_gated) for text in describe(steps)]
    return [*lines, Line(leg.free_choice, is_free_choice=True)] if leg.filler else lines


def next_steps(ruleset: AnyRuleset, sheet: AnySheet, route: Route) -> tuple[Sequence[AnyStep], str]:
    """What one submission can take now: a rolled step alone, or picks for the level-up form.

    The picks end at the first free choice, which is returned with them, and where steps that apply at
    once meet steps that would hold them up in the queue.
    """
    picks: list[AnyStep] = []
    was_gated = None
    for leg in route.legs:
        is_gated = any(ruleset.is_gated(step, sheet) for step in needed(leg))
        if _is_award(leg) or was_gated not in (None, is_gated):
            break
        if any(isinstance(step, RolledStep) for step in leg.steps):
            return picks or leg.steps, ""
        picks += needed(leg)
        if leg.filler:
            return picks, leg.free_choice
        sheet, was_gated = ruleset.apply(sheet, leg.steps), is_gated
    return picks, ""
