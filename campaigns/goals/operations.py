"""Saving and dropping a character's goal, and picking its next steps."""

from django.db import transaction

from campaigns.approvals import drafts
from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character
from campaigns.goals.models import SavedGoal
from campaigns.goals.plans import Plan
from campaigns.players.models import User
from rules.engine.model import Json
from rules.engine.refusals import Refusal


@transaction.atomic
def set_goal(*, character: Character, actor: User, goal_json: Json, length: int) -> None:
    """Save the goal. The caller computes the route's `length`, so that no lock is held while planning."""
    character = lock_to_change(character, actor).character
    values = {"json": goal_json, "first_length": length, "first_entry": character.entry_count - 1}
    SavedGoal.objects.update_or_create(character=character, defaults=values)
    character.campaign.count_change()


@transaction.atomic
def drop_goal(*, character: Character, actor: User) -> None:
    lock_to_change(character, actor)
    SavedGoal.objects.filter(character=character).delete()
    character.campaign.count_change()


@transaction.atomic
def pick_next_steps(*, character: Character, author: User, plan: Plan) -> None:
    """Replace the picks in the author's draft with the plan's next steps."""
    if not plan.now.is_offered:
        raise Refusal(plan.now.obstacle or "Nothing on the way to this goal can be bought now.")
    drafts.replace_picks(character=character, author=author, steps=plan.now.steps)
