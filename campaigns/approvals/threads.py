"""Comments in a proposal's thread."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.models import Proposal
from campaigns.characters.access import PLAYER_OR_GM_ONLY, lock_to_change
from campaigns.players.models import User


@transaction.atomic
def add_comment(*, proposal: Proposal, author: User, text: str) -> None:
    if not lock_to_change(proposal.character, author).is_gm and author.pk != proposal.author_id:
        raise PermissionDenied(PLAYER_OR_GM_ONLY)
    transitions.require_room_in_thread(proposal)
    proposal.comments.create(author=author, text=text)
    transitions.notify_other_side(proposal, author, "commented on it", text)


@contextmanager
def with_reply(*, proposal: Proposal, author: User, text: str) -> Iterator[None]:
    """Add `text`, if any, as a comment, and roll it back if the block raises an exception."""
    with transaction.atomic():
        if text:
            add_comment(proposal=proposal, author=author, text=text)
        yield
