"""What a GM's change would do, before it is recorded: to each sheet, and to the proposals that wait."""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from campaigns.approvals import decisions
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import waiting_steps
from campaigns.characters import ledger
from campaigns.characters.models import Character
from campaigns.characters.undoing import ledgers, try_undo
from campaigns.players.models import User
from rules.engine.holds import Holds
from rules.engine.refusals import Refusal
from rules.engine.ruleset import EntrySummary
from rules.engine.step import AnySheet, AnyStep

Awards = Mapping[Character, Sequence[AnyStep]]
Undos = Mapping[Character, Collection[int]]


@dataclass(frozen=True)
class Outlook:
    character: Character
    telling: EntrySummary
    # The waiting proposals that would no longer apply, each with the reason.
    breaks: list[tuple[Proposal, Refusal]]


@contextmanager
def naming(character: Character) -> Iterator[None]:
    """Say in a refusal which of several characters it is about."""
    try:
        yield
    except Refusal as refusal:
        if not isinstance(refusal, ledger.Stale):
            refusal.args = (f"{character}: {refusal}",)
        raise


def of_awards(awards: Awards) -> list[Outlook]:
    results = {}
    for character, steps in awards.items():
        with naming(character):
            ledger.require_active(character)
            after = character.campaign.ruleset.apply(character.sheet, steps)
        results[character] = after, character.campaign.ruleset.summarize(character.sheet, steps, after)
    return _with_breaks(results)


def of_undos(undos: Undos) -> list[Outlook]:
    results, entries = {}, ledgers(list(undos))
    for character, numbers in undos.items():
        with naming(character):
            ledger.require_active(character)
            results[character] = try_undo(character, entries[character.pk], numbers)
    return _with_breaks(results)


def _with_breaks(results: Mapping[Character, tuple[AnySheet, EntrySummary]]) -> list[Outlook]:
    waiting = list(Proposal.objects.filter(character__in=list(results), status=Proposal.Status.WAITING))
    outlooks = []
    for character, (after, telling) in results.items():
        own = {proposal.pk: proposal for proposal in waiting if proposal.character_id == character.pk}
        for proposal in own.values():
            proposal.character = character
        holds = Holds(character.campaign.ruleset, character.sheet, waiting_steps(own.values()))
        outlooks.append(Outlook(character, telling, [(own[pk], why) for pk, why in holds.broken_by(after)]))
    return outlooks


def fingerprint(outlooks: Sequence[Outlook]) -> str:
    """The same for the same preview. A form sends it back, so that only what was seen is recorded."""
    shown = [
        (each.character.pk, each.telling, [(proposal.pk, proposal.revision) for proposal, _ in each.breaks])
        for each in outlooks
    ]
    return hashlib.sha256(json.dumps(shown).encode()).hexdigest()


@transaction.atomic
def approve_first(*, outlooks: Sequence[Outlook], gm: User) -> list[Proposal]:
    """Approve the proposals that the change would break. One that has become dearer is returned instead."""
    return [
        decisions.approve(proposal=proposal, gm=gm, revision=proposal.revision)
        for outlook in outlooks
        for proposal, _ in outlook.breaks
    ]
