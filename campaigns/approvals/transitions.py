"""Changing a proposal's status and adding to its thread, with the locks, checks and notices for that."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Role, Seat
from campaigns.characters.access import PLAYER_OR_GM_ONLY, lock_character, lock_to_change
from campaigns.characters.models import Character
from campaigns.common.stale_forms import Stale, require_unchanged
from campaigns.notices.models import Notice
from campaigns.notices.operations import notify, set_read
from campaigns.players.models import User
from rules.engine.refusals import Refusal

Status = Proposal.Status

MAX_COMMENTS = 200
CHANGED = "This proposal changed after you opened it. Look at it again."


def lock_proposal(proposal: Proposal) -> Proposal:
    return lock_character(proposal.character).proposals.get(pk=proposal.pk)


def lock_own_proposal(proposal: Proposal, author: User) -> Proposal:
    proposal = lock_to_change(proposal.character, author).character.proposals.get(pk=proposal.pk)
    if not proposal.belongs_to(author):
        raise PermissionDenied("Only the player who made a proposal can do that.")
    return proposal


def draft_owner(character: Character, author: User, *, about: Proposal | None) -> User | None:
    """Return whose draft this person works on: their own, or None for the one of a shared sheet's players."""
    return None if character.is_shared and (about is None or about.belongs_to(author)) else author


def require_status(proposal: Proposal, *statuses: Status, revision: int | None = None) -> None:
    """Refuse unless the proposal has one of the statuses, and is at the `revision` that the actor saw."""
    if proposal.status not in statuses:
        by = f" by {proposal.decider}" if proposal.decider else ""
        raise Stale(f"This proposal is {proposal.status} already{by}.")
    if revision is not None:
        require_unchanged(revision, proposal.revision, CHANGED)


def _require_room_in_thread(proposal: Proposal) -> None:
    if proposal.comments.count() >= MAX_COMMENTS:
        raise Refusal(
            f"This thread has {MAX_COMMENTS} comments, which is the most. "
            "An open proposal can still be approved, rejected or withdrawn."
        )


def transition(proposal: Proposal, status: Status, actor: User, action: str, reason: str = "") -> Proposal:
    """Change the status, add a comment and notify. `action` is a phrase such as "rejected it"."""
    proposal.status, proposal.reason = status, reason
    proposal.decider = None if status == Status.WAITING else actor
    if status == Status.WAITING:
        _require_room_in_thread(proposal)
        proposal.sent_at, proposal.counter_json = timezone.now(), None
    proposal.revision += 1
    proposal.save()
    # While it stays open, other people keep their drafts about it.
    own = proposal.drafts.filter(author=draft_owner(proposal.character, actor, about=proposal))
    (own if status in Proposal.OPEN else proposal.drafts.all()).delete()
    proposal.comments.create(author=actor, action=action, text=reason)
    notify_other_side(proposal, actor, action, reason)
    if proposal.claimant_id and not proposal.is_undecided:
        proposal.claimant = None
        proposal.save(update_fields=["claimant"])
    return proposal


@transaction.atomic
def add_comment(*, proposal: Proposal, author: User, text: str) -> None:
    if not lock_to_change(proposal.character, author).is_gm and not proposal.belongs_to(author):
        raise PermissionDenied(PLAYER_OR_GM_ONLY)
    _require_room_in_thread(proposal)
    proposal.comments.create(author=author, text=text)
    notify_other_side(proposal, author, "commented on it", text)


@contextmanager
def with_reply(*, proposal: Proposal, author: User, text: str) -> Iterator[None]:
    """Add `text`, if any, as a comment, and roll it back if the block raises an exception."""
    with transaction.atomic():
        if text:
            add_comment(proposal=proposal, author=author, text=text)
        yield


def notify_other_side(proposal: Proposal, actor: User, action: str, quote: str = "") -> None:
    character = proposal.character
    text = f"{actor} {' '.join(proposal.subject if word == 'it' else word for word in action.split())}."
    url = proposal.get_absolute_url()
    set_read(user=actor, url=url)
    notify(_other_side(proposal, actor), actor=actor, text=text, url=url, quote=quote)
    character.campaign.count_change()


def _other_side(proposal: Proposal, actor: User) -> QuerySet[Seat]:
    """Return who hears of what the actor did. Of the GMs, only its claimant hears of a claimed proposal."""
    gms = proposal.character.campaign.seats.filter(role=Role.GM)
    claimant = gms.filter(pk=proposal.claimant_id) if proposal.claimant_id else gms.none()
    if not proposal.belongs_to(actor):
        return proposal.own_seats | claimant
    return claimant if proposal.is_claimed_by_other_than(actor) else gms


def delete_proposal_notices(character: Character, seats: Iterable[Seat] | None = None) -> None:
    """Delete the notices about a character's proposals, at the seats that lose them. By default all do."""
    urls = [proposal.get_absolute_url() for proposal in character.proposals.only("pk", "character")]
    Notice.objects.filter(
        seat__in=character.campaign.seats.all() if seats is None else seats, url__in=urls
    ).delete()
