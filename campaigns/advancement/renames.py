"""Carrying a rename to all that uses the old name outside the ledger: the goal, drafts and proposals."""

from collections.abc import Sequence

from campaigns.approvals.queue import open_proposals
from campaigns.characters.ledger import PreparedEntries
from campaigns.characters.models import Character
from campaigns.characters.renames import with_new_names
from campaigns.goals.models import SavedGoal
from rules.engine.renaming import BaseRename


def follow_renames(prepared: PreparedEntries) -> None:
    """Apply what these new entries renamed, or took back by an undo. Call it under the campaign's lock."""
    for character, entry in prepared.items():
        if entry and entry.renames:
            _follow(character, entry.renames)


def _follow(character: Character, renames: Sequence[BaseRename]) -> None:
    for proposal in open_proposals(character):
        steps = with_new_names(proposal.steps, renames)
        if proposal.counter:
            proposal.counter_json = [step.to_json() for step in with_new_names(proposal.counter, renames)]
        if steps != proposal.steps:
            proposal.set_steps(steps)
        proposal.save()
    if goal := SavedGoal.objects.filter(character=character).first():
        for rename in renames:
            goal.json = rename.rename_in_sheet(goal.json)
        goal.save(update_fields=["json"])
