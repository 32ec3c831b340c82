"""Saving a character's goal, and following it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from campaigns.advancement.models import SavedGoal
from campaigns.advancement.plans import Plan, plan_for, wants
from campaigns.approvals import drafts
from campaigns.approvals.queue import try_steps
from campaigns.characters.access import Access, lock_to_change
from campaigns.characters.models import Character
from campaigns.players.models import User
from campaigns.speed.memory import remembered
from campaigns.speed.prepared import Prepared
from rules.engine.facts import Change
from rules.engine.model import Json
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


@Prepared
def _goal(character_id: int) -> QuerySet[SavedGoal]:
    return SavedGoal.objects.filter(character=character_id)


def saved_goal(character: Character) -> SavedGoal | None:
    return next(_goal(character.pk), None) if character.campaign.system.extras.planner else None


def sheet_ahead(access: Access) -> AnySheet:
    ahead: AnySheet = try_steps(access, ()).holds.sheet_if_approved
    return ahead


def progress_of(character: Character, ahead: AnySheet) -> Progress | None:
    goal = saved_goal(character)
    return Progress(plan_for(character, goal.json, ahead), goal.first_length) if goal else None


@remembered
def party_goals(characters: Sequence[Character]) -> list[tuple[Character, list[Change]]]:
    """What each character with an unmet goal still wants. Select their goals with them."""
    found = []
    for character in [each for each in characters if each.is_active and hasattr(each, "goal")]:
        try:
            wanted = wants(
                character.campaign.system, character.campaign.ruleset, character.sheet, character.goal.json
            )
        except Refusal:
            # It no longer fits its sheet, as its own page says.
            continue
        if wanted:
            found.append((character, wanted))
    return found


@transaction.atomic
def set_goal(*, character: Character, actor: User, goal_json: Json, length: int) -> None:
    """`length` is that of its route now. It is worked out beforehand, so that no lock waits for a planner."""
    lock_to_change(character, actor)
    SavedGoal.objects.update_or_create(
        character=character, defaults={"json": goal_json, "first_length": length}
    )
    character.campaign.touch()


@transaction.atomic
def drop_goal(*, character: Character, actor: User) -> None:
    lock_to_change(character, actor)
    SavedGoal.objects.filter(character=character).delete()
    character.campaign.touch()


@transaction.atomic
def follow(*, character: Character, author: User, plan: Plan) -> None:
    """Replace the picks in their draft with the plan's next steps."""
    if not plan.can_begin:
        raise Refusal("Nothing on the way to this goal can be bought now.")
    drafts.replace_picks(character=character, author=author, steps=plan.next_steps)
