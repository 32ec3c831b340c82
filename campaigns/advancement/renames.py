"""Applies renames to the names stored outside the ledger. Call each function under the campaign's lock."""

from functools import partial

from django.forms import model_to_dict

from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Campaign
from campaigns.characters.item_notes import rename_notes
from campaigns.characters.ledger import Changes
from campaigns.characters.prepared_entries import PreparedEntry
from campaigns.goals.models import SavedGoal
from rules.engine.renames import (
    CLOSE_OUT_ANSWERS,
    MARKS,
    Renames,
    item_after,
    keys_after,
    sheet_after,
    steps_after,
    values_after,
)
from rules.engine.wishes import goal_of, read_wishes


def follow_renames(prepared: Changes) -> None:
    """Apply these new entries' renames, or their undoing, to each character's proposals and goal."""
    for character, entry in prepared.items():
        if isinstance(entry, PreparedEntry) and entry.renames:
            _rename_in_proposals_and_goals(entry.renames, character.campaign, character=character)


def rename_in_campaign(campaign: Campaign, renames: Renames, shared_as: str = "") -> None:
    """Apply the renames of a game or of a counter to every sheet of one kind, and to the game sessions."""
    sheets = campaign.characters.filter(shared_as=shared_as)
    _rename_in_proposals_and_goals(renames, campaign, character__in=sheets)
    for character in sheets.only("campaign", "marks", "texts", "item_notes"):
        character.marks = values_after(renames, MARKS, character.marks)
        character.texts = keys_after(renames, "text", character.texts)
        rename_notes(character, renames)
        character.save(update_fields=["marks", "texts", "item_notes"])
    # A catch-up or a mend begins from these answers.
    renamed = partial(values_after, renames, CLOSE_OUT_ANSWERS)
    ids = {str(pk) for pk in sheets.values_list("pk", flat=True)}
    for game_session in campaign.game_sessions.only("campaign", "answers", "own_answers"):
        answers = game_session.answers if shared_as else renamed(game_session.answers)
        own_answers = {
            pk: renamed(each) if each and pk in ids else each for pk, each in game_session.own_answers.items()
        }
        if (answers, own_answers) != (game_session.answers, game_session.own_answers):
            game_session.answers, game_session.own_answers = answers, own_answers
            game_session.save(update_fields=["answers", "own_answers"])


def _rename_in_proposals_and_goals(renames: Renames, campaign: Campaign, **whose: object) -> None:
    """Apply the renames to the drafts, open proposals and goals that the filter `whose` selects."""
    proposals = Proposal.objects.filter(status__in=Proposal.OPEN, **whose)
    for proposal in proposals.select_related("character__campaign"):
        before = model_to_dict(proposal, ["revision", "counter_json", "price", "write_ins_json"])
        if (steps := steps_after(renames, proposal.steps)) != proposal.steps:
            proposal.set_steps(steps)
        if proposal.counter:
            proposal.counter_json = [step.to_json() for step in steps_after(renames, proposal.counter)]
        proposal.price = keys_after(renames, "balance", proposal.price)
        proposal.write_ins_json = [item_after(renames, each) for each in proposal.write_ins_json]
        if model_to_dict(proposal, list(before)) != before:
            proposal.save()
    for goal in SavedGoal.objects.filter(**whose):
        if campaign.system.extras.wishing:
            renamed = goal_of(read_wishes(goal.json, renames))
        else:
            renamed = sheet_after(renames, campaign.system.rules.catalog, goal.json)
        if renamed != goal.json:
            goal.json = renamed
            goal.save(update_fields=["json"])
