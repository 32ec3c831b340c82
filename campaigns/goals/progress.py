"""A character's progress towards its goal, and the party's unmet goals."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from campaigns.approvals.queue import try_steps
from campaigns.characters.access import CharacterAccess
from campaigns.characters.models import Character
from campaigns.goals.models import SavedGoal
from campaigns.goals.plans import Plan, plan_for, unmet_changes
from rules.engine.facts import Change
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet


@dataclass(frozen=True)
class Progress:
    plan: Plan
    first_length: int

    @property
    def total(self) -> int:
        return max(self.first_length, self.plan.length)

    @property
    def done(self) -> int:
        return self.total - self.plan.length


def saved_goal(character: Character) -> SavedGoal | None:
    has_planner = character.campaign.system.extras.planner is not None
    return SavedGoal.objects.filter(character=character).first() if has_planner else None


def sheet_if_approved(access: CharacterAccess) -> AnySheet:
    sheet: AnySheet = try_steps(access, ()).holds.sheet_if_approved
    return sheet


def progress_of(character: Character, start: AnySheet) -> Progress | None:
    goal = saved_goal(character)
    return Progress(plan_for(character, goal.json, start), goal.first_length) if goal else None


class PartyGoals:
    """The goals of a party's active characters."""

    def __init__(self, characters: Sequence[Character]) -> None:
        saved = SavedGoal.objects.in_bulk([each.pk for each in characters if each.is_active])
        self.goals = {each: saved[each.pk].json for each in characters if each.pk in saved}
        self.cache_key = [(character.cache_key, goal) for character, goal in self.goals.items()]

    @cached_property
    def unmet(self) -> list[tuple[Character, list[Change]]]:
        """Each character that hasn't reached its goal, with what it still lacks."""
        found = []
        for character, goal in self.goals.items():
            # A goal that no longer fits its sheet is left out. Its own page says why.
            with suppress(Refusal):
                if changes := unmet_changes(character, goal):
                    found.append((character, changes))
        return found
