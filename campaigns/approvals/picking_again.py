"""Putting the picks of a rejected or withdrawn proposal, or of an undone entry, back in a draft."""

from django.db import transaction
from django.db.models import Q

from campaigns.approvals.drafts import MAX_PICKS, draft_of, save_draft
from campaigns.approvals.models import Proposal
from campaigns.approvals.new_characters import reopen_stages
from campaigns.approvals.pick_changes import set_picks
from campaigns.campaign.models import HouseRulesVersion
from campaigns.characters.access import lock_to_change
from campaigns.characters.ledger import require_active
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from rules.engine.creation import without_finish
from rules.engine.refusals import Refusal
from rules.engine.rename_step import BaseRename, renames_among
from rules.engine.renames import Renames, steps_after, taken_back


@transaction.atomic
def return_picks_to_draft(*, proposal: Proposal, author: User, replace: bool) -> None:
    """Copy a proposal's picks and story to the author's draft, if that is empty or `replace` is set.

    Any other draft keeps its picks. It is still linked to a rejected proposal, so the sheet can mention that.
    A starting sheet has no picks. If it was made in stages, it goes back to them.
    """
    if proposal.awards_of_id or (proposal.is_starting_sheet and not reopen_stages(proposal.character)):
        return
    draft = draft_of(proposal.character, author)
    if replace or not (draft.steps or draft.story):
        picks = without_finish(step for step in proposal.steps if not step.gm_only)
        set_picks(draft, steps_after(_renames_since_closing(proposal), picks), author)
        draft.add_write_ins(proposal.write_ins)
        draft.story = proposal.story
    elif proposal.status != Proposal.Status.REJECTED:
        return
    draft.follows = proposal
    save_draft(draft)


@transaction.atomic
def pick_again(*, proposal: Proposal, author: User) -> None:
    """Replace the author's draft with the picks of a rejected or withdrawn proposal."""
    proposal.character = character = lock_to_change(proposal.character, author).character
    if proposal.status not in (Proposal.Status.REJECTED, Proposal.Status.WITHDRAWN):
        raise Refusal(f"This proposal is {proposal.status}, so its picks are still in use.")
    if proposal.awards_of_id:
        raise Refusal("These were awards, and not picks. To give them again, catch the character up.")
    if not proposal.can_be_picked_again:
        raise Refusal(f"{character} has been made since then, so these picks can't be used again.")
    return_picks_to_draft(proposal=proposal, author=author, replace=True)


@transaction.atomic
def pick_undone_again(*, entry: Entry, author: User) -> None:
    """Put an undone entry's picks in the author's draft, so that they can be changed and submitted anew."""
    character = lock_to_change(entry.character, author).character
    require_active(character)
    if not (entry.undone_by_id and entry.has_picks):
        raise Refusal("Only the picks of an entry that was undone can be picked again.")
    system, draft = character.system, draft_of(character, author)
    picks = [step for step in system.read_steps(entry.steps) if step.step in system.rules.picks][:MAX_PICKS]
    steps = steps_after(_renames_since(character, entry.house_rules, Q(number__gt=entry.number)), picks)
    if draft.steps not in ([], steps):
        raise Refusal("You have other picks that aren't submitted. Submit them or start over, and try again.")
    set_picks(draft, steps, author)
    draft.story = draft.story or (entry.story if entry.author_id == author.pk else "")
    draft.follows = None
    save_draft(draft)


def _renames_since_closing(proposal: Proposal) -> Renames:
    """Return the renames since the proposal's last change of status. It followed them while it was open."""
    change = proposal.comments.exclude(action="").last()
    closed_at = change.created_at if change else proposal.sent_at
    character = proposal.character
    versions = character.campaign.house_rules_versions.exclude(number=None).filter(created_at__lte=closed_at)
    return _renames_since(character, versions.order_by("number").last(), Q(created_at__gt=closed_at))


def _renames_since(character: Character, version: HouseRulesVersion | None, is_later: Q) -> Renames:
    """Return the game's renames since this version, and those that later entries made or took back."""
    renames = list(character.ruleset.house.renames_since(version and character.house_rules_in(version)))
    renaming = character.entries.filter(step_counts__has_key=BaseRename.type_name()).order_by("number")
    made = {entry.number: renames_among(character.system.read_steps(entry.steps)) for entry in renaming}
    if made:
        later = character.entries.filter(is_later).order_by("number")
        for number, undo in later.values_list("number", "undo"):
            renames += taken_back([each for undone in undo for each in made.get(undone, ())])
            renames += made.get(number, ())
    return renames
