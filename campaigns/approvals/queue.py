"""Queries for open proposals, and trying steps against the ones that are waiting."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet

from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Role, Seat
from campaigns.characters.access import CharacterAccess
from campaigns.characters.another_gm import needing_another_gm
from campaigns.characters.models import Character, Entry
from campaigns.common.queries import count_of
from campaigns.players.models import User
from rules.engine.draft import AnyDraft, Draft
from rules.engine.holds import WaitingSteps
from rules.engine.known_names import KnownNames
from rules.engine.step import AnyStep

Status = Proposal.Status

GAME_SESSIONS_PLAYED = count_of(
    Character.game_sessions.through.objects.filter(character=OuterRef("character"))
)
WAITING_FOR_CHARACTER = Proposal.objects.filter(status=Status.WAITING, character=OuterRef("pk"))


def queue_of(gm: User) -> QuerySet[Proposal]:
    """Return the waiting proposals of all the GM's unarchived campaigns, oldest first."""
    return sent_to(gm).filter(status=Status.WAITING)


def is_free_for(gm_id: int) -> Q:
    """Return a filter for the proposals that no other GM has claimed."""
    return Q(claimant=None) | Q(claimant__user=gm_id)


def sent_to(gm: User) -> QuerySet[Proposal]:
    """Return the proposals that were sent in the GM's unarchived campaigns, whatever became of them."""
    return Proposal.objects.exclude(status=Status.DRAFT).filter(
        character__campaign__is_archived=False,
        character__campaign__seats__user=gm,
        character__campaign__seats__role=Role.GM,
    )


def with_details(proposals: QuerySet[Proposal]) -> QuerySet[Proposal]:
    """Add what a proposal's card needs: its author, and the game sessions that its character played."""
    return proposals.annotate(game_sessions_played=GAME_SESSIONS_PLAYED).select_related("author")


def to_answer_count(seat: Seat) -> QuerySet[Proposal, int]:
    """Return a subquery for characters, which counts the waiting proposals that are this GM's to answer."""
    waiting = WAITING_FOR_CHARACTER
    if seat.campaign.own_characters_need_another_gm:
        waiting = waiting.exclude(character__in=needing_another_gm(seat.user_id))
    return count_of(waiting.filter(Q(claimant=None) | Q(claimant=seat.pk)))


def open_proposals(character: Character) -> list[Proposal]:
    """Return the proposals with no final answer yet, drafts included."""
    return list(character.proposals.filter(status__in=Proposal.OPEN).select_related("author"))


def earlier_submission(character: Character, idempotency_key: UUID) -> Entry | Proposal | None:
    """Return the entry or proposal that was already submitted with this key, if any."""
    sent = character.proposals.exclude(status=Status.DRAFT)
    return Entry.for_key(character, idempotency_key) or sent.filter(idempotency_key=idempotency_key).first()


def waiting_steps(proposals: Iterable[Proposal]) -> WaitingSteps:
    return {proposal.pk: proposal.steps for proposal in proposals if proposal.is_waiting}


def try_steps(
    access: CharacterAccess,
    steps: Sequence[AnyStep],
    proposals: Iterable[Proposal] | None = None,
    *,
    about: Proposal | None = None,
    approved: bool = False,
) -> AnyDraft:
    """Return a Draft of the steps as this person would submit them. Pass open `proposals` to save a query.

    Steps `about` a proposal are tried as if it weren't waiting. `approved` steps are tried as a GM's.
    """
    character, by_gm = access.character, approved or access.acts_as_gm
    proposals = open_proposals(character) if proposals is None else proposals
    return Draft(
        character.ruleset_with_library,
        character.sheet,
        steps,
        waiting=waiting_steps(each for each in proposals if each != about),
        by_gm=by_gm,
        gated=about is not None or (not by_gm and character.needs_accepting),
    )


def known_names(access: CharacterAccess) -> KnownNames:
    return KnownNames(access.character.ruleset_with_library, for_gm=access.acts_as_gm)


def with_known_names(
    access: CharacterAccess, steps: Sequence[AnyStep], proposals: Iterable[Proposal] | None = None
) -> Sequence[AnyStep]:
    """Return the steps with each name spelled as the sheet, a waiting proposal or the library has it."""
    if not any(step.name_fields for step in steps):
        return steps
    return known_names(access).respell_steps(steps, try_steps(access, (), proposals).sheet_after_proposals)
