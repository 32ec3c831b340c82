"""The moves that answer a proposal. Each reads its state again under the character's lock."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from campaigns.approvals.drafts import redraft
from campaigns.approvals.models import Proposal
from campaigns.approvals.previews import preview
from campaigns.approvals.queue import open_proposals, try_steps
from campaigns.characters import ledger
from campaigns.characters.access import lock, lock_to_change
from campaigns.players.models import User
from rules.engine.refusals import Refusal

Status = Proposal.Status


@transaction.atomic
def approve(*, proposal: Proposal, gm: User, revision: int) -> Proposal:
    """Apply the steps to the sheet as it is now, or return them to the player if they have become dearer."""
    proposal = _lock(proposal)
    ledger.check_approver(gm, proposal.character, proposal.author)
    _require(proposal, Status.WAITING)
    if revision != proposal.revision:
        raise Refusal("The player changed this after you opened it. Look at it again.")
    now = preview(proposal)
    if now.costs_more:
        return _move(proposal, Status.RETURNED, gm, f"The price has risen to {now.price_in_words}.")
    proposal.entry = ledger.append(
        character=proposal.character,
        author=proposal.author,
        steps=proposal.steps,
        story=proposal.story,
        key=proposal.key,
        approver=gm,
    )
    return _move(proposal, Status.APPROVED, gm)


@transaction.atomic
def reject(*, proposal: Proposal, gm: User, reason: str) -> Proposal:
    proposal = _lock(proposal)
    ledger.check_approver(gm, proposal.character, proposal.author)
    _require(proposal, Status.WAITING, Status.RETURNED)
    if not reason.strip():
        raise Refusal("Give the player a reason.")
    _move(proposal, Status.REJECTED, gm, reason)
    if proposal.author:
        redraft(proposal=proposal, author=proposal.author, replace=False)
    return proposal


@transaction.atomic
def withdraw(*, proposal: Proposal, author: User) -> Proposal:
    proposal = _lock_own(proposal, author)
    _require(proposal, Status.WAITING, Status.RETURNED)
    _move(proposal, Status.WITHDRAWN, author)
    redraft(proposal=proposal, author=author, replace=False)
    return proposal


@transaction.atomic
def send_again(*, proposal: Proposal, author: User, seen: str) -> Proposal:
    """Put a returned proposal back in the queue, at today's price."""
    proposal = _lock_own(proposal, author)
    _require(proposal, Status.RETURNED)
    if seen != proposal.character.version:
        raise ledger.Stale
    draft = try_steps(
        lock_to_change(proposal.character, author), proposal.steps, open_proposals(proposal.character)
    )
    draft.check()
    proposal.price, proposal.sent_at = draft.price, timezone.now()
    return _move(proposal, Status.WAITING, None)


def _lock(proposal: Proposal) -> Proposal:
    return lock(proposal.character_id).proposals.get(pk=proposal.pk)


def _lock_own(proposal: Proposal, author: User) -> Proposal:
    proposal = lock_to_change(proposal.character, author).character.proposals.get(pk=proposal.pk)
    if proposal.author_id != author.pk:
        raise PermissionDenied("Only the player who made a proposal can do that.")
    return proposal


def _require(proposal: Proposal, *statuses: Status) -> None:
    if proposal.status not in statuses:
        by = f" by {proposal.decider}" if proposal.decider else ""
        raise Refusal(f"This proposal is {proposal.status} already{by}.")


def _move(proposal: Proposal, status: Status, decider: User | None, reason: str = "") -> Proposal:
    proposal.status, proposal.reason = status, reason
    proposal.decider, proposal.decided_at = decider, timezone.now() if decider else None
    proposal.save()
    return proposal
