"""Putting the picks of a rejected or withdrawn proposal, or of an undone entry, back in a draft."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction

from campaigns.approvals.drafts import MAX_PICKS, draft_of, save_draft
from campaigns.approvals.models import Proposal
from campaigns.approvals.new_characters import reopen_stages
from campaigns.approvals.pick_changes import set_picks
from campaigns.characters.access import lock_to_change
from campaigns.characters.ledger import require_active
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from rules.engine.creation import without_finish
from rules.engine.refusals import Refusal
from rules.engine.rename_step import BaseRename, renames_among
from rules.engine.renames import steps_after
from rules.engine.step import AnyStep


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
        set_picks(draft, _with_present_names(proposal.character, picks, proposal.sent_at), author)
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
    steps = _with_present_names(character, picks, entry.created_at)
    if draft.steps not in ([], steps):
        raise Refusal("You have other picks that aren't submitted. Submit them or start over, and try again.")
    set_picks(draft, steps, author)
    draft.story = draft.story or (entry.story if entry.author_id == author.pk else "")
    draft.follows = None
    save_draft(draft)


def _with_present_names(character: Character, steps: Iterable[AnyStep], made: datetime) -> list[AnyStep]:
    """Return steps made at the time `made`, with the game's and the character's later renames applied."""
    entries = character.entries.filter(
        created_at__gt=made, undone_by=None, step_counts__has_key=BaseRename.type_name()
    )
    stored = [step for each in entries.order_by("number").values_list("steps", flat=True) for step in each]
    own = renames_among(character.system.read_steps(stored))
    return steps_after([*character.ruleset.house.renames_since(None), *own], steps)
