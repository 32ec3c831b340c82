"""What every move of a proposal does: read it again under the character's lock, and tell the other side."""

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.approvals.models import Proposal
from campaigns.characters.access import lock, lock_to_change
from campaigns.characters.models import Character
from campaigns.notices.operations import dealt_with, forget, tell_gms, tell_player
from campaigns.players.models import User
from rules.engine.refusals import Refusal

Status = Proposal.Status

MAX_COMMENTS = 200


class Overtaken(Refusal):
    """Another move came first."""


def locked(proposal: Proposal) -> Proposal:
    return lock(proposal.character_id).proposals.get(pk=proposal.pk)


def locked_for_author(proposal: Proposal, author: User) -> Proposal:
    proposal = lock_to_change(proposal.character, author).character.proposals.get(pk=proposal.pk)
    if proposal.author_id != author.pk:
        raise PermissionDenied("Only the player who made a proposal can do that.")
    return proposal


def require(proposal: Proposal, *statuses: Status, revision: int | None = None) -> None:
    if proposal.status not in statuses:
        by = f" by {proposal.decider}" if proposal.decider else ""
        raise Overtaken(f"This proposal is {proposal.status} already{by}.")
    if revision not in (None, proposal.revision):
        raise Overtaken("Someone changed this after you opened it. Look at it again.")


def require_room(proposal: Proposal) -> None:
    if proposal.comments.count() >= MAX_COMMENTS:
        raise Refusal(
            f"This thread has {MAX_COMMENTS} comments, which is the most. "
            "An open proposal can still be approved, rejected or withdrawn."
        )


def move(proposal: Proposal, status: Status, actor: User, did: str, said: str = "") -> Proposal:
    """`did` is the move in words that follow the actor's name, with "it" for the proposal."""
    proposal.status, proposal.reason = status, said
    proposal.decider = None if status == Status.WAITING else actor
    if status == Status.WAITING:
        require_room(proposal)
        proposal.sent_at, proposal.counter_json = timezone.now(), None
    proposal.revision += 1
    proposal.save()
    # While it stays open, the other side keeps the version that they are working on.
    (proposal.drafts.filter(author=actor) if status in Proposal.OPEN else proposal.drafts.all()).delete()
    proposal.comments.create(author=actor, did=did, text=said)
    announce(proposal, actor, did)
    return proposal


def announce(proposal: Proposal, actor: User, did: str) -> None:
    character = proposal.character
    what = f"{character}'s {'starting sheet' if proposal.is_start else 'proposal'}"
    text = f"{actor} {' '.join(what if word == 'it' else word for word in did.split())}."
    url = proposal.get_absolute_url()
    dealt_with(user=actor, url=url)
    if actor.pk == proposal.author_id:
        tell_gms(campaign_id=character.campaign_id, actor=actor, text=text, url=url)
    else:
        tell_player(
            campaign_id=character.campaign_id, player_id=proposal.author_id, actor=actor, text=text, url=url
        )
    character.campaign.touch()


def forget_notices(character: Character) -> None:
    """For a character that is about to go, or to change hands."""
    urls = [proposal.get_absolute_url() for proposal in character.proposals.only("pk", "character")]
    forget(campaign_id=character.campaign_id, urls=urls)
