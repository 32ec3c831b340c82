"""A game session's awards for its GM's own character, which wait in the queue where that needs another GM."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet

from campaigns.approvals import transitions
from campaigns.approvals.models import Proposal
from campaigns.campaign.models import GameSession
from campaigns.characters import ledger
from campaigns.characters.another_gm import needing_another_gm
from campaigns.characters.models import Character
from campaigns.characters.prepared_entries import SheetChange
from campaigns.players.models import User


def waiting_awards(game_session: GameSession) -> QuerySet[Proposal]:
    return game_session.award_proposals.filter(status__in=Proposal.UNDECIDED)


def give_awards(
    changes: ledger.Changes,
    *,
    game_session: GameSession,
    gm: User,
    idempotency_key: UUID,
    story: str = "",
) -> None:
    """Record a game session's awards, and propose those that need another GM. Lock the campaign first."""
    own = needing_another_gm(gm.pk).filter(pk__in=[each.pk for each in changes])
    # The ledger refuses an undo for one of the GM's own, since a proposal can't hold that.
    proposed = {each: change for each in own if not (change := _change_in(changes, each)).undo}
    recorded = {each: change for each, change in changes.items() if each not in proposed}
    ledger.append(
        recorded, author=gm, idempotency_key=idempotency_key, story=story, close_out_of=game_session
    )
    for character, change in proposed.items():
        if not character.proposals.filter(idempotency_key=idempotency_key).exists():
            proposal = Proposal(
                character=character,
                author=gm,
                awards_of=game_session,
                status=Proposal.Status.WAITING,
                story=f"Awards for game session {game_session.number}. {story}".strip(),
                idempotency_key=idempotency_key,
            )
            proposal.set_steps(list(change.steps))
            proposal.save()
            transitions.notify_other_side(proposal, gm, "sent it", proposal.story)


def _change_in(changes: ledger.Changes, character: Character) -> SheetChange:
    change = changes[character]
    return change if isinstance(change, SheetChange) else change.change


def withdraw_awards(
    characters: Collection[Character], *, game_session: GameSession, gm: User, idempotency_key: UUID
) -> None:
    """Withdraw the waiting awards that a catch-up or a mend replaces. Lock the campaign first."""
    replaced = waiting_awards(game_session).filter(character__in=characters)
    for proposal in replaced.exclude(idempotency_key=idempotency_key):
        reason = "The game session's awards were changed."
        transitions.transition(proposal, Proposal.Status.WITHDRAWN, gm, "withdrew it", reason)
