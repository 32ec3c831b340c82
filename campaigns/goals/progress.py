"""A character's progress towards its goal, and the party's unmet goals."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from django.core.cache import caches
from django.db.models import Q

from campaigns.characters.models import Character, Entry
from campaigns.common.fingerprints import fingerprint
from campaigns.goals.models import SavedGoal
from campaigns.goals.plans import Plan, plan_for, steps_left, unmet_changes
from rules.engine.draft import AnyDraft
from rules.engine.facts import Change
from rules.engine.model import Json
from rules.engine.refusals import Refusal


@dataclass(frozen=True)
class Progress:
    # It starts from the sheet as it will be if the waiting proposals are approved.
    plan: Plan
    first_length: int
    # How many steps aren't on the sheet yet, including those that wait for the GM.
    left: int

    @property
    def total(self) -> int:
        return max(self.first_length, self.left)

    @property
    def done(self) -> int:
        return self.total - self.left

    @property
    def waiting(self) -> int:
        return self.left - self.plan.length


def saved_goal(character: Character) -> SavedGoal | None:
    has_planner = character.system.extras.planner is not None
    return getattr(character, "goal", None) if has_planner else None


def progress_of(character: Character, draft: AnyDraft) -> Progress | None:
    """Return the progress, cached: a sheet is shown more often than it changes, and planning is slow."""
    if (goal := saved_goal(character)) is None:
        return None
    cache_key = fingerprint(
        [
            character.cache_key,
            character.campaign.gates,
            character.campaign.library_version,
            [[step.to_json() for step in steps] for steps in draft.holds.applicable.values()],
            draft.by_gm,
            goal.json,
            goal.first_entry,
            goal.first_length,
        ]
    )
    return cast(
        Progress, caches["large_values"].get_or_set(cache_key, lambda: _work_out_progress(goal, draft))
    )


def _work_out_progress(goal: SavedGoal, draft: AnyDraft) -> Progress:
    character = goal.character
    if reached_goals([goal]):
        return Progress(Plan(), goal.first_length, left=0)
    plan = plan_for(character, goal.json, draft)
    left = max(plan.length, steps_left(character, goal.json)) if draft.holds.applicable else plan.length
    return Progress(plan, goal.first_length, left)


class PartyGoals:
    """The goals of a party's active characters, which must come with `select_related("goal")`."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.goals = [each.goal for each in characters if each.is_active and hasattr(each, "goal")]
        self.cache_key = [(goal.character.cache_key, goal.json, goal.first_entry) for goal in self.goals]

    @cached_property
    def unmet(self) -> list[tuple[Character, list[Change]]]:
        """Each character that hasn't reached its goal, with what it still lacks."""
        # A wish is reached only while the present sheet meets it.
        found, reached = [], reached_goals([each for each in self.goals if saved_goal(each.character)])
        for goal in self.goals:
            # A goal that no longer fits its sheet is left out. Its own page says why.
            with suppress(Refusal):
                if goal not in reached and (changes := unmet_changes(goal.character, goal.json)):
                    found.append((goal.character, changes))
        return found


def reached_goals(goals: Collection[SavedGoal]) -> set[SavedGoal]:
    """Return the goals that a sheet has met since they were set, in an entry that wasn't undone."""
    since_set = Q(pk__in=[])
    for goal in goals:
        since_set |= Q(character=goal.pk, number__gte=goal.first_entry)
    entries = Entry.objects.filter(since_set).only("character", "number", "undo", "sheet_json")
    newest_first = list(entries.order_by("-character", "-number"))
    return {
        goal
        for goal in goals
        if _any_meets(goal, _standing_sheets(each for each in newest_first if each.character_id == goal.pk))
    }


def _standing_sheets(newest_first: Iterable[Entry]) -> Iterator[Json]:
    """Yield the entries' sheets. Skip each one that includes a change which was later undone."""
    undone: list[int] = []
    for entry in newest_first:
        if all(entry.number < number for number in undone):
            yield entry.sheet_json
        undone += entry.undo


def _any_meets(goal: SavedGoal, sheets: Iterable[Json]) -> bool:
    planner = goal.character.system.require_planner()
    # Parsing a sheet is slow, and most entries change nothing that the goal asks for.
    distinct = {fingerprint([sheet.get(key) for key in goal.json]): sheet for sheet in sheets}
    for sheet in map(goal.character.load, distinct.values()):
        # The goal may not fit this sheet at all.
        with suppress(Refusal):
            exact = planner.goals.read(sheet, planner.to_exact_goal(sheet, goal.json))
            if not planner.goals.unmet(exact, sheet):
                return True
    return False
