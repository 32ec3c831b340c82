"""What can happen to a proposal before it is decided: comments, questions and counter-offers."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.decisions import append_to_ledger
from campaigns.approvals.drafts import DraftChanged, draft_of, require_player_steps
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import try_steps
from campaigns.approvals.submission import require_story
from campaigns.campaign.access import require_gm, role_of
from campaigns.campaign.models import Role
from campaigns.characters import ledger
from campaigns.characters.access import PLAYER_OR_GM_ONLY, lock_to_change
from campaigns.players.models import User
from rules.engine.draft import AnyDraft
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep

Status = Proposal.Status


@transaction.atomic
def comment(*, proposal: Proposal, author: User, text: str) -> Proposal:
    if not lock_to_change(proposal.character, author).is_gm and author.pk != proposal.author_id:
        raise PermissionDenied(PLAYER_OR_GM_ONLY)
    last = proposal.comments.last()
    is_duplicate = last is not None and (last.author_id, last.text) == (author.pk, text)
    if not is_duplicate:
        transitions.require_room_in_thread(proposal)
        proposal.comments.create(author=author, text=text)
        transitions.notify_other_side(proposal, author, "commented on it")
    return proposal


@contextmanager
def with_reply(*, proposal: Proposal, author: User, text: str) -> Iterator[None]:
    """Add `text`, if any, as a comment, and roll it back if the block raises an exception."""
    with transaction.atomic():
        if text:
            comment(proposal=proposal, author=author, text=text)
        yield


@transaction.atomic
def ask(*, proposal: Proposal, gm: User, text: str) -> Proposal:
    proposal = transitions.lock_proposal(proposal)
    require_gm(gm, proposal.character.campaign_id)
    transitions.require_status(proposal, Status.WAITING)
    return transitions.transition(proposal, Status.RETURNED, gm, "returned it with a question", text)


@transaction.atomic
def send_again(*, proposal: Proposal, author: User, seen: str, text: str = "") -> Proposal:
    """Put a returned proposal back in the queue with the same steps, at the current price."""
    proposal = transitions.lock_own_proposal(proposal, author)
    transitions.require_status(proposal, Status.RETURNED)
    if not proposal.is_starting_sheet:
        proposal.price = _check_steps(proposal, author, proposal.steps, seen).price
    return transitions.transition(proposal, Status.WAITING, author, "sent it again", text)


@transaction.atomic
def send_draft(
    *, proposal: Proposal, author: User, seen: str, idempotency_key: UUID, revision: int
) -> Proposal:
    """Send a draft that is about a proposal: the player's revision, or a GM's counter-offer."""
    proposal = transitions.lock_proposal(proposal)
    draft = draft_of(proposal.character, author, about=proposal)
    if (draft.idempotency_key, draft.revision) != (idempotency_key, revision):
        raise DraftChanged
    checked = _check_steps(proposal, author, draft.steps, seen)

    if author.pk == proposal.author_id:
        require_player_steps(draft.steps)
        require_story(proposal.character.campaign.system, draft.story)
        proposal.set_steps(draft.steps)
        proposal.story, proposal.price = draft.story, checked.price
        return transitions.transition(proposal, Status.WAITING, author, "changed it")
    if draft.steps == proposal.steps:
        raise Refusal("These are the player's own picks. Change something, or approve the proposal.")
    proposal.counter_json = draft.steps_json
    return transitions.transition(
        proposal, Status.RETURNED, author, "answered it with a counter-offer", draft.story
    )


@transaction.atomic
def accept_counter_offer(*, proposal: Proposal, author: User, seen: str, revision: int) -> Proposal:
    """Apply the counter-offer at once, since the GM approved its steps by offering them."""
    proposal = transitions.lock_own_proposal(proposal, author)
    transitions.require_status(proposal, Status.RETURNED, revision=revision)
    character, gm = proposal.character, proposal.decider
    if proposal.counter is None:
        raise Refusal("There is no counter-offer to accept.")
    if gm is None or role_of(gm, character.campaign_id) != Role.GM:
        raise Refusal(
            "Whoever made this offer no longer runs the campaign. Change the proposal, or send it again."
        )
    if seen != character.version:
        raise ledger.StaleSheet
    try_steps(lock_to_change(character, author), proposal.counter, approved=True).check()
    proposal.set_steps(proposal.counter)
    append_to_ledger(proposal, approver=gm)
    return transitions.transition(proposal, Status.APPROVED, author, "accepted the counter-offer to it")


def _check_steps(proposal: Proposal, author: User, steps: list[AnyStep], seen: str) -> AnyDraft:
    access = lock_to_change(proposal.character, author)
    ledger.require_active(access.character)
    if seen != access.character.version:
        raise ledger.StaleSheet
    draft = try_steps(access, steps, about=proposal)
    draft.check()
    return draft
