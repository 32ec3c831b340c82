"""A person's draft for a character: picks kept on the server until they are submitted."""

from collections.abc import Sequence
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import open_proposals, outcome_of, try_steps
from campaigns.campaign.access import GM_ONLY
from campaigns.characters.access import lock_to_change
from campaigns.characters.ledger import require_active
from campaigns.characters.models import Character
from campaigns.players.models import User
from rules.engine.dice import RolledStep
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep

MAX_PICKS = 200


class DraftChanged(Refusal):
    def __init__(self) -> None:
        super().__init__("These picks changed in another tab or on another device. Check them again.")


def require_picks(steps: Sequence[AnyStep]) -> None:
    """Refuse the steps that no request may supply as a player's."""
    if any(step.gm_only for step in steps):
        raise PermissionDenied(GM_ONLY)
    if any(isinstance(step, RolledStep) for step in steps):
        raise Refusal("This step needs dice, so it is taken on a page of its own.")


def draft_of(character: Character, author: User, proposals: list[Proposal] | None = None) -> Proposal:
    """Their draft, or an empty one that isn't saved yet."""
    for proposal in open_proposals(character) if proposals is None else proposals:
        if proposal.is_draft and proposal.author_id == author.pk:
            return proposal
    return Proposal(character=character, author=author)


@transaction.atomic
def pick(*, character: Character, author: User, step: AnyStep, refine: bool = False) -> None:
    """`refine` is for a step that was typed, which the game may make the best of."""
    access = lock_to_change(character, author)
    require_active(access.character)
    require_picks([step])
    proposals = open_proposals(access.character)
    draft = draft_of(access.character, author, proposals)
    if len(draft.steps) >= MAX_PICKS:
        raise Refusal(f"A draft holds at most {MAX_PICKS} picks. Submit these first.")
    so_far = try_steps(access, draft.steps, proposals)
    if refine:
        step = character.campaign.system.refine(so_far, step)
    if refusal := so_far.offer(step).refusal:
        raise refusal
    draft.set_steps(list(character.campaign.system.arrange([*draft.steps, step])))
    draft.save()


@transaction.atomic
def take_back(*, character: Character, author: User, index: int, revision: int) -> None:
    """Remove one pick. Later ones that needed it stay, and the form shows why they no longer apply."""
    draft = draft_of(lock_to_change(character, author).character, author)
    if revision != draft.revision or not 0 <= index < len(draft.steps):
        raise DraftChanged
    draft.set_steps(draft.steps[:index] + draft.steps[index + 1 :])
    draft.save()


@transaction.atomic
def keep_story(*, character: Character, author: User, story: str, key: UUID) -> None:
    """`key` is the form's. If that was submitted already, this is its second copy and starts no new draft."""
    draft = draft_of(lock_to_change(character, author).character, author)
    draft.story = story
    if draft.pk or (story and not outcome_of(character, key)):
        draft.save()


@transaction.atomic
def start_over(*, character: Character, author: User) -> None:
    """Take back every pick, and keep the story."""
    draft = draft_of(lock_to_change(character, author).character, author)
    draft.set_steps([])
    draft.follows = None
    draft.save()


@transaction.atomic
def redraft(*, proposal: Proposal, author: User, replace: bool) -> None:
    """Give a proposal's picks and story back as a draft. One in progress is left alone unless `replace`."""
    draft = draft_of(proposal.character, author)
    if proposal.is_start or ((draft.steps or draft.story) and not replace):
        return
    draft.set_steps([step for step in proposal.steps if not step.gm_only])
    draft.story, draft.follows = proposal.story, proposal
    draft.save()


@transaction.atomic
def pick_again(*, proposal: Proposal, author: User) -> None:
    """Replace their draft with the picks of a proposal that came to nothing."""
    lock_to_change(proposal.character, author)
    if proposal.status not in (Proposal.Status.REJECTED, Proposal.Status.WITHDRAWN):
        raise Refusal(f"This proposal is {proposal.status}, so its picks are still in use.")
    redraft(proposal=proposal, author=author, replace=True)
