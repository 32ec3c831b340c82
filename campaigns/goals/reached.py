"""Finds the goals that have been reached. Once met, a goal stays reached unless that entry is undone."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from django.db.models import Q

from campaigns.characters.models import Entry
from campaigns.common.fingerprints import fingerprint
from campaigns.goals.models import SavedGoal
from rules.engine.model import Json
from rules.engine.refusals import Refusal


def reached_goals(goals: Collection[SavedGoal]) -> set[SavedGoal]:
    """Return the goals that their character's sheet has met at some time since they were set."""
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
    planner = goal.character.campaign.system.require_planner()
    # Parsing a sheet is slow, and most entries change nothing that the goal asks for.
    distinct = {fingerprint([sheet.get(key) for key in goal.json]): sheet for sheet in sheets}
    for sheet in map(goal.character.load, distinct.values()):
        # The goal may not fit this sheet at all.
        with suppress(Refusal):
            exact = planner.goals.read(sheet, planner.to_exact_goal(sheet, goal.json))
            if not planner.goals.unmet(exact, sheet):
                return True
    return False
