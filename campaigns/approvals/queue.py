"""Reading what waits: a GM's queue, and what it means for a character's other picks."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import Count, OuterRef, Prefetch, QuerySet, prefetch_related_objects

from campaigns.approvals.models import Comment, Proposal
from campaigns.campaign.models import Role, Seat
from campaigns.characters.access import Access
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from campaigns.speed.prepared import Prepared, count_of
from rules.engine.draft import AnyDraft, Draft
from rules.engine.holds import WaitingSteps
from rules.engine.step import AnyStep

Status = Proposal.Status


def queue_of(gm: User) -> QuerySet[Proposal]:
    """What waits in all of a GM's campaigns, oldest first."""
    campaigns = Seat.objects.filter(user=gm, role=Role.GM, campaign__is_archived=False).values("campaign")
    return Proposal.objects.filter(status=Status.WAITING, character__campaign__in=campaigns)


def _with_heading(proposals: QuerySet[Proposal]) -> QuerySet[Proposal]:
    attended = Character.game_sessions.through.objects.filter(character=OuterRef("character"))
    played = proposals.annotate(played=count_of(attended)).order_by("sent_at", "pk")
    return played.select_related("author", "entry")


def _thread() -> "Prefetch[str]":
    # By id alone, PostgreSQL might walk through every proposal's comments.
    return Prefetch("comments", Comment.objects.select_related("author").order_by("proposal_id", "pk"))


def with_details(proposals: QuerySet[Proposal]) -> QuerySet[Proposal]:
    """With all that a page shows of a proposal: its people, its thread, and the game sessions played."""
    return _with_heading(proposals).prefetch_related(_thread())


@Prepared
def _queue(gm_id: int) -> QuerySet[Proposal]:
    return _with_heading(queue_of(User(pk=gm_id)))


def queue_with_details(gm: User) -> list[Proposal]:
    proposals = list(_queue(gm.pk))
    character = Prefetch("character", Character.objects.select_related("campaign"))
    prefetch_related_objects(proposals, _thread(), character)
    return proposals


@Prepared
def _waiting(campaign_id: int, user_id: int, *, is_gm: bool) -> QuerySet[Proposal, tuple[int, int]]:
    waiting = Proposal.objects.filter(status=Status.WAITING, character__campaign=campaign_id)
    if not is_gm:
        waiting = waiting.filter(character__player=user_id)
    return waiting.order_by().values_list("character").annotate(Count("pk"))


def waiting_by_character(seat: Seat) -> dict[int, int]:
    """How many proposals wait for each character, as far as this seat may know."""
    return dict(_waiting(seat.campaign_id, seat.user_id, is_gm=seat.is_gm))


@Prepared
def _open(character_id: int) -> QuerySet[Proposal]:
    return Proposal.objects.filter(character=character_id, status__in=Proposal.OPEN)


def open_proposals(character: Character) -> list[Proposal]:
    """Those with no final answer yet, drafts included."""
    proposals = list(_open(character.pk))
    for proposal in proposals:
        proposal.character = character
    return proposals


def outcome_of(character: Character, key: UUID) -> Entry | Proposal | None:
    """What became of the submission with this one-time key, if there was one."""
    sent = character.proposals.exclude(status=Status.DRAFT)
    return character.entry_with(key) or sent.filter(key=key).first()


def waiting_steps(proposals: Iterable[Proposal]) -> WaitingSteps:
    return {proposal.pk: proposal.steps for proposal in proposals if proposal.is_waiting}


def try_steps(
    access: Access,
    steps: Sequence[AnyStep],
    proposals: Iterable[Proposal] | None = None,
    *,
    about: Proposal | None = None,
    approved: bool = False,
) -> AnyDraft:
    """Try steps as this person would send them now. Pass the open proposals if they are at hand.

    Steps `about` a proposal take its place in the queue. `approved` ones pass every gate.
    """
    character = access.character
    others = [
        each for each in (open_proposals(character) if proposals is None else proposals) if each != about
    ]
    return Draft(
        character.campaign.ruleset,
        character.sheet,
        steps,
        waiting=waiting_steps(others),
        by_gm=approved or access.is_gm,
        gated=about is not None,
    )
