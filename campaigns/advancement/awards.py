"""The GM's steps, for one character or a whole party."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from campaigns.approvals import decisions
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import open_proposals, waiting_steps
from campaigns.campaign.access import require_gm
from campaigns.characters import ledger
from campaigns.characters.access import lock
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from rules.engine.holds import Holds
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Telling
from rules.engine.step import AnyStep

Awards = Mapping[Character, Sequence[AnyStep]]


@dataclass(frozen=True)
class Outlook:
    """What a GM's steps would do to one character."""

    character: Character
    telling: Telling
    # The waiting proposals that would no longer apply, each with the reason.
    breaks: list[tuple[Proposal, Refusal]]


def look_ahead(character: Character, steps: Sequence[AnyStep]) -> Outlook:
    ruleset = character.campaign.ruleset
    try:
        ledger.require_active(character)
        after = ruleset.apply(character.sheet, steps)
    except Refusal as refusal:
        raise Refusal(f"{character}: {refusal}") from None
    proposals = {proposal.pk: proposal for proposal in open_proposals(character)}
    holds = Holds(ruleset, character.sheet, waiting_steps(proposals.values()))
    breaks = [(proposals[pk], reason) for pk, reason in holds.broken_by(after)]
    return Outlook(character, ruleset.tell(character.sheet, steps, after), breaks)


@transaction.atomic
def award(*, awards: Awards, gm: User, key: UUID, story: str = "", seen: str | None = None) -> list[Entry]:
    """Give each character an entry, all or nothing. What proposals hold never stops a GM."""
    entries = []
    # Always locked in the same order, so that two awards can't wait for each other.
    for character in sorted(awards, key=lambda each: each.pk):
        require_gm(gm, character.campaign_id)
        try:
            entries.append(
                ledger.append(
                    character=character, author=gm, steps=awards[character], story=story, key=key, seen=seen
                )
            )
        except ledger.Stale:
            raise
        except Refusal as refusal:
            raise Refusal(f"{character}: {refusal}") from None
    return entries


def is_recorded(characters: Sequence[Character], key: UUID) -> bool:
    return Entry.objects.filter(character__in=characters, key=key).exists()


@transaction.atomic
def approve_first(*, outlooks: Sequence[Outlook], gm: User, shown: Collection[str]) -> None:
    """Approve the proposals that the GM's steps would break. `shown` has the ids of those that the GM saw."""
    for outlook in sorted(outlooks, key=lambda each: each.character.pk):
        lock(outlook.character.pk)
        for proposal, _ in outlook.breaks:
            if str(proposal.pk) not in shown:
                raise Refusal(f"Another proposal for {outlook.character} has arrived. Look at this again.")
            decisions.approve(proposal=proposal, gm=gm, revision=proposal.revision)
