"""Approving, rejecting and withdrawing a proposal."""

from collections.abc import Iterator, Mapping, Sequence

from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.claims import require_may_decide
from campaigns.approvals.drafts import discard_creation_drafts
from campaigns.approvals.library_additions import Addition, add_to_library
from campaigns.approvals.models import Proposal
from campaigns.approvals.picking_again import return_picks_to_draft
from campaigns.approvals.previews import preview_proposal
from campaigns.approvals.queue import queue_of
from campaigns.characters import ledger
from campaigns.characters.prepared_entries import SheetChange
from campaigns.common.stale_forms import Stale
from campaigns.players.models import User
from rules.engine.refusals import Refusal

Status = Proposal.Status


class LibraryObjects(Refusal):
    can_be_overruled = True

    def __init__(self, objections: str) -> None:
        super().__init__(f"The library doesn't allow this now. {objections} You can approve it anyway.")


@transaction.atomic
def approve(
    *,
    proposal: Proposal,
    gm: User,
    revision: int,
    despite_library: bool = False,
    additions: Sequence[Addition] = (),
) -> Proposal:
    """Apply the steps to the current sheet, or return the proposal to the player if its price has risen.

    If the library no longer allows the steps, the GM must say that they approve `despite_library`.
    """
    proposal = transitions.lock_proposal(proposal)
    require_may_decide(proposal, gm)
    transitions.require_status(proposal, *Proposal.UNDECIDED, revision=revision)
    proposal.counter_json = None
    if (preview := preview_proposal(proposal, for_gm=True)).costs_more:
        reason = f"The price has risen to {preview.price_in_words}."
        return transitions.transition(proposal, Status.RETURNED, gm, "returned it", reason)
    added = add_to_library(proposal, gm, additions) if additions else []
    if added:
        preview = preview_proposal(proposal, for_gm=True)
    if preview.objections and not (despite_library or preview.refusal):
        raise LibraryObjects(preview.objections)
    append_to_ledger(proposal, approver=gm)
    return transitions.transition(proposal, Status.APPROVED, gm, "approved it", " ".join(added))


def append_to_ledger(proposal: Proposal, approver: User) -> None:
    if proposal.awards_of:
        given = proposal.awards_of.entries.filter(is_close_out=True, undone_by=None).exclude(step_counts={})
        if given.filter(character=proposal.character).exists():
            raise Refusal(f"{proposal.character} has had this game session's awards already.")
    if proposal.is_creation:
        discard_creation_drafts(proposal.character)
    [proposal.entry] = ledger.append(
        {proposal.character: SheetChange(steps=proposal.steps, late_awards_of=proposal.awards_of)},
        author=proposal.author,
        story=proposal.story,
        idempotency_key=proposal.idempotency_key,
        approver=approver,
        close_out_of=proposal.awards_of,
        write_ins=proposal.write_ins,
    )


def approve_several(*, revisions: Mapping[int, int], gm: User) -> Iterator[tuple[Proposal, str]]:
    """Approve each proposal separately, oldest first. Yield it with the reason it failed, or ""."""
    for proposal in queue_of(gm).filter(pk__in=revisions).select_related("character"):
        try:
            yield proposal, approve(proposal=proposal, gm=gm, revision=revisions[proposal.pk]).reason
        except Refusal as refusal:
            yield proposal, str(refusal)


@transaction.atomic
def reject(*, proposal: Proposal, gm: User, reason: str, revision: int | None) -> Proposal:
    """Reject the proposal, and give its picks back. With no `revision`, it must be as it was first sent."""
    proposal = transitions.lock_proposal(proposal)
    require_may_decide(proposal, gm)
    transitions.require_status(proposal, *Proposal.UNDECIDED, revision=revision)
    if revision is None and proposal.comments.exclude(action="").exists():
        raise Stale("This proposal changed after it was sent. Read it again, and give its revision.")
    if not reason.strip():
        raise Refusal("Give the player a reason.")
    transitions.transition(proposal, Status.REJECTED, gm, "rejected it", reason)
    if proposal.author or proposal.character.is_shared:
        return_picks_to_draft(proposal=proposal, author=proposal.author or gm, replace=False)
    return proposal


@transaction.atomic
def withdraw(*, proposal: Proposal, author: User, revision: int) -> Proposal:
    proposal = transitions.lock_own_proposal(proposal, author)
    transitions.require_status(proposal, *Proposal.UNDECIDED, revision=revision)
    transitions.transition(proposal, Status.WITHDRAWN, author, "withdrew it")
    return_picks_to_draft(proposal=proposal, author=author, replace=False)
    return proposal
