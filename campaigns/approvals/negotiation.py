"""What can happen to a proposal before it is decided: comments, questions and counter-offers."""

from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.claims import require_may_decide
from campaigns.approvals.decisions import append_to_ledger
from campaigns.approvals.drafts import ShownDraft, draft_of, require_player_steps, story_to_send
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import try_steps
from campaigns.approvals.submission import require_story
from campaigns.campaign.access import require_gm, role_of
from campaigns.campaign.models import Role
from campaigns.characters import ledger
from campaigns.characters.access import lock_to_change
from campaigns.characters.another_gm import needs_another_gm
from campaigns.common.stale_forms import require_unchanged
from campaigns.players.models import User
from rules.engine.draft import AnyDraft
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep

Status = Proposal.Status


@transaction.atomic
def comment(*, proposal: Proposal, author: User, text: str, revision: int | None = None) -> Proposal:
    """Add a comment. If it answers the GM's question, seen at `revision`, send the proposal back too."""
    proposal = transitions.lock_proposal(proposal)
    if proposal.awaits_answer and revision == proposal.revision and proposal.belongs_to(author):
        proposal = transitions.lock_own_proposal(proposal, author)
        return transitions.transition(proposal, Status.WAITING, author, "answered, and sent it again", text)
    transitions.add_comment(proposal=proposal, author=author, text=text)
    return proposal


@transaction.atomic
def ask(*, proposal: Proposal, gm: User, text: str, revision: int) -> Proposal:
    proposal = transitions.lock_proposal(proposal)
    require_gm(gm, proposal.character.campaign_id)
    require_may_decide(proposal, gm)
    transitions.require_status(proposal, Status.WAITING, revision=revision)
    return transitions.transition(proposal, Status.RETURNED, gm, "returned it with a question", text)


@transaction.atomic
def send_again(*, proposal: Proposal, author: User, seen: str, revision: int, text: str = "") -> Proposal:
    """Put a returned proposal back in the queue with the same steps, at the current price."""
    proposal = transitions.lock_own_proposal(proposal, author)
    transitions.require_status(proposal, Status.RETURNED, revision=revision)
    if not proposal.is_starting_sheet:
        proposal.price = _check_steps(proposal, author, proposal.steps, seen).price
    return transitions.transition(proposal, Status.WAITING, author, "sent it again", text)


@transaction.atomic
def send_draft(*, proposal: Proposal, author: User, seen: str, revision: int, shown: ShownDraft) -> Proposal:
    """Send a draft that is about a proposal's `revision`: the player's change, or a GM's counter-offer."""
    proposal = transitions.lock_proposal(proposal)
    transitions.require_status(proposal, *Proposal.UNDECIDED, revision=revision)
    draft = draft_of(proposal.character, author, about=proposal)
    shown.require_same_as(draft, author)
    checked, story = _check_steps(proposal, author, draft.steps, seen), story_to_send(draft)

    if proposal.belongs_to(author):
        require_player_steps(proposal.character, draft.steps)
        require_story(proposal.character.system, story)
        proposal.set_steps(draft.steps)
        proposal.add_write_ins(draft.write_ins)
        proposal.story, proposal.price = story, checked.price
        return transitions.transition(proposal, Status.WAITING, author, "changed it")
    require_may_decide(proposal, author)
    if draft.steps == proposal.steps:
        raise Refusal("These are the player's own picks. Change something, or approve the proposal.")
    proposal.counter_json = draft.steps_json
    proposal.add_write_ins(draft.write_ins)
    return transitions.transition(
        proposal, Status.RETURNED, author, "answered it with a counter-offer", story
    )


@transaction.atomic
def accept_counter_offer(*, proposal: Proposal, author: User, seen: str, revision: int) -> Proposal:
    """Apply the counter-offer at once, since the GM approved its steps by offering them."""
    proposal = transitions.lock_own_proposal(proposal, author)
    transitions.require_status(proposal, Status.RETURNED, revision=revision)
    character, gm = proposal.character, proposal.decider
    if proposal.counter is None:
        raise Refusal("There is no counter-offer to accept.")
    if gm is None or role_of(gm, character.campaign_id) != Role.GM:
        raise Refusal(
            "Whoever made this offer no longer runs the campaign. Change the proposal, or send it again."
        )
    if needs_another_gm(character, gm.pk):
        raise Refusal(f"{gm} plays {character}, so this offer no longer stands. Send the proposal again.")
    require_unchanged(seen, character.version, ledger.STALE_SHEET)
    try_steps(lock_to_change(character, author), proposal.counter, approved=True).check()
    proposal.asked_json = proposal.steps_json
    proposal.set_steps(proposal.counter)
    append_to_ledger(proposal, approver=gm)
    return transitions.transition(proposal, Status.APPROVED, author, "accepted the counter-offer to it")


def _check_steps(proposal: Proposal, author: User, steps: list[AnyStep], seen: str) -> AnyDraft:
    access = lock_to_change(proposal.character, author)
    ledger.require_open_to(access.character, steps)
    require_unchanged(seen, access.character.version, ledger.STALE_SHEET)
    draft = try_steps(access, steps, about=proposal)
    draft.check()
    return draft
