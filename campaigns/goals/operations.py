"""Saving and dropping a character's goal, and picking its next steps. A goal may be a list of wishes."""

from django.db import transaction

from campaigns.approvals import drafts
from campaigns.approvals.queue import open_proposals, try_steps
from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character
from campaigns.goals.models import SavedGoal
from campaigns.goals.plans import Plan
from campaigns.goals.wishes import wish_status, wishes_of
from campaigns.players.models import User
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.wishes import MAX_WISHES, Wish, goal_of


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


@transaction.atomic
def pin_wish(*, character: Character, actor: User, wish: Wish) -> None:
    """Add a wish to the goal, in place of any for the same thing."""
    access = lock_to_change(character, actor)
    character, draft = access.character, try_steps(access, ())
    wishing, wishes = character.system.require_wishing(), wishes_of(character)
    options = wishing.options(draft, wish.name, wishes)
    listed = (each.wish.replace(value=value) for each in options for value in each.ratings)
    if wish not in listed and wish not in wishing.write_ins(draft, wish.name):
        raise Refusal(f"That wish for {wish.name} no longer fits the sheet or the game. Search for it again.")
    if len({wish.key, *(each.key for each in wishes)}) > MAX_WISHES:
        raise Refusal(f"A sheet has at most {MAX_WISHES} wishes. Clear one first.")
    set_goal(character=character, actor=actor, goal_json=goal_of([*wishes, wish]), length=0)


@transaction.atomic
def unpin_wish(*, character: Character, actor: User, wish: Wish) -> None:
    """Remove a wish. One that has since been pinned at another rating stays."""
    character = lock_to_change(character, actor).character
    if wishes := [each for each in wishes_of(character) if (each.key, each.value) != (wish.key, wish.value)]:
        set_goal(character=character, actor=actor, goal_json=goal_of(wishes), length=0)
    else:
        drop_goal(character=character, actor=actor)


@transaction.atomic
def pick_wish(*, character: Character, author: User, wish: Wish) -> None:
    """Add to the author's draft whatever steps it still lacks for the wish."""
    access = lock_to_change(character, author)
    proposals = open_proposals(access.character)
    picked = drafts.draft_of(access.character, author, proposals).steps
    status = wish_status(access.character, try_steps(access, picked, proposals), wish, proposals)
    if not status.is_in_reach:
        reason = ", with the picks that are in your draft" if picked else ""
        raise Refusal(f"{status.title} can't be picked now{reason}.")
    drafts.pick(character=character, author=author, steps=status.steps)
