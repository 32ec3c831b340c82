"""A person's draft for a character: picks kept on the server until they are submitted.

A draft may be `about` a proposal. It is then the player's revision of it, or a GM's counter-offer.
"""

from collections.abc import Sequence
from uuid import UUID, uuid5

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import earlier_submission, open_proposals, try_steps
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


def require_player_steps(steps: Sequence[AnyStep]) -> None:
    """Refuse GM-only and rolled steps, which a player may never submit directly."""
    if any(step.gm_only for step in steps):
        raise PermissionDenied(GM_ONLY)
    if any(isinstance(step, RolledStep) for step in steps):
        raise Refusal("This step needs dice, so it is taken on a page of its own.")


def draft_of(
    character: Character,
    author: User,
    proposals: list[Proposal] | None = None,
    *,
    about: Proposal | None = None,
) -> Proposal:
    """Return the author's draft, or a new unsaved one."""
    proposals = open_proposals(character) if proposals is None else proposals
    for proposal in proposals:
        if proposal.is_draft and (proposal.author_id, proposal.about_id) == (author.pk, about and about.pk):
            return proposal
    if about is None:
        return Proposal(character=character, author=author)
    about = next((each for each in proposals if each == about), about)
    transitions.require_status(about, *Proposal.UNDECIDED)
    is_own = about.author_id == author.pk
    steps = [step for step in about.counter or about.steps if not (is_own and step.gm_only)]
    return Proposal(
        character=character,
        author=author,
        about=about,
        steps_json=[step.to_json() for step in steps],
        story=about.story if is_own else "",
        # Stable until the proposal's revision changes, so that an unsaved draft can be submitted.
        idempotency_key=uuid5(about.idempotency_key, f"{about.revision} {author.pk}"),
    )


@transaction.atomic
def pick(
    *, character: Character, author: User, step: AnyStep, about: Proposal | None = None, refine: bool = False
) -> None:
    """Add a step to the draft. With `refine`, let the game adjust a step that was typed by hand first."""
    access = lock_to_change(character, author)
    system = character.campaign.system
    require_active(access.character)
    proposals = open_proposals(access.character)
    draft = draft_of(access.character, author, proposals, about=about)
    if len(draft.steps) >= MAX_PICKS:
        raise Refusal(f"A draft holds at most {MAX_PICKS} picks. Submit these first.")

    if about and access.is_gm and step.step in system.rules.discounts:
        # An award goes first, where it can pay for the picks.
        before, steps = [], [step, *draft.steps]
    else:
        require_player_steps([step])
        if refine:
            so_far = try_steps(access, draft.steps, proposals, about=about)
            step = system.presentation.refine_typed_step(so_far, step)
        before, steps = draft.steps, [*draft.steps, step]
    if refusal := try_steps(access, before, proposals, about=about).offer(step).refusal:
        raise refusal
    draft.set_steps(list(system.presentation.order_picks(steps)))
    draft.save()


@transaction.atomic
def remove_pick(
    *, character: Character, author: User, index: int, revision: int, about: Proposal | None = None
) -> AnyStep:
    """Remove one pick. Later ones that needed it stay, and the form shows why they no longer apply."""
    draft = draft_of(lock_to_change(character, author).character, author, about=about)
    if revision != draft.revision or not 0 <= index < len(draft.steps):
        raise DraftChanged
    step = draft.steps[index]
    draft.set_steps(draft.steps[:index] + draft.steps[index + 1 :])
    draft.save()
    return step


@transaction.atomic
def save_story(
    *, character: Character, author: User, story: str, idempotency_key: UUID, about: Proposal | None = None
) -> None:
    """Save the draft's story. A repeat of a form that was already submitted doesn't create a new draft."""
    draft = draft_of(lock_to_change(character, author).character, author, about=about)
    draft.story = story
    is_repeat = (
        idempotency_key != draft.idempotency_key if about else earlier_submission(character, idempotency_key)
    )
    if draft.pk or not is_repeat:
        draft.save()


@transaction.atomic
def replace_picks(
    *, character: Character, author: User, steps: Sequence[AnyStep], about: Proposal | None = None
) -> None:
    """Replace the picks and keep the story. The rules check them when the draft is shown or submitted."""
    require_player_steps(steps)
    draft = draft_of(lock_to_change(character, author).character, author, about=about)
    draft.set_steps(list(steps[:MAX_PICKS]))
    draft.follows = None
    draft.save()


@transaction.atomic
def return_picks_to_draft(*, proposal: Proposal, author: User, replace: bool) -> None:
    """Copy a proposal's picks and story to the author's draft, if that is empty or `replace` is set."""
    draft = draft_of(proposal.character, author)
    if proposal.is_starting_sheet or ((draft.steps or draft.story) and not replace):
        return
    draft.set_steps([step for step in proposal.steps if not step.gm_only])
    draft.story, draft.follows = proposal.story, proposal
    draft.save()


@transaction.atomic
def pick_again(*, proposal: Proposal, author: User) -> None:
    """Replace the author's draft with the picks of a rejected or withdrawn proposal."""
    lock_to_change(proposal.character, author)
    if proposal.status not in (Proposal.Status.REJECTED, Proposal.Status.WITHDRAWN):
        raise Refusal(f"This proposal is {proposal.status}, so its picks are still in use.")
    return_picks_to_draft(proposal=proposal, author=author, replace=True)
