"""What can't be done to a proposal in each status, or to a character that is retired."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.advancement import change_previews
from campaigns.approvals import decisions, drafts, negotiation, picking_again
from campaigns.approvals.models import Proposal
from campaigns.approvals.previews import preview_proposal
from campaigns.characters.operations import set_retired
from campaigns.membership.operations import hand_over
from campaigns.play.marks import change_mark
from rules.engine.refusals import Refusal
from tests.steps import advance, spend, step, talent_advancement


def send_draft(table, proposal, person):
    character = table.player.character
    draft = drafts.draft_of(character, person.user, about=proposal)
    return negotiation.send_draft(
        proposal=proposal,
        author=person.user,
        seen=character.version,
        revision=proposal.revision,
        shown=drafts.ShownDraft(draft.idempotency_key, draft.revision, draft.story),
    )


def counter(table, proposal):
    [discount] = table.campaign.system.read_steps([step("award_points", points=1)])
    drafts.pick(character=table.player.character, author=table.gm.user, steps=[discount], about=proposal)
    return send_draft(table, proposal, table.gm)


def as_player(table, proposal):
    return {"proposal": proposal, "author": table.player.user}


ACTIONS = {
    "approve": lambda table, proposal: table.gm.approve(proposal),
    "reject": lambda table, proposal: table.gm.reject(proposal),
    "ask": lambda table, proposal: negotiation.ask(
        proposal=proposal, gm=table.gm.user, text="Why?", revision=proposal.revision
    ),
    "counter": counter,
    "withdraw": lambda table, proposal: decisions.withdraw(
        **as_player(table, proposal), revision=proposal.revision
    ),
    "change": lambda table, proposal: send_draft(table, proposal, table.player),
    "send again": lambda table, proposal: negotiation.send_again(
        **as_player(table, proposal), seen=table.player.character.version, revision=proposal.revision
    ),
    "accept": lambda table, proposal: negotiation.accept_counter_offer(
        **as_player(table, proposal), seen=table.player.character.version, revision=proposal.revision
    ),
    "pick again": lambda table, proposal: picking_again.pick_again(**as_player(table, proposal)),
}
WHILE_OPEN = {"approve", "reject", "counter", "withdraw", "change"}
ALLOWED_AFTER = {
    "change": WHILE_OPEN | {"ask"},
    "ask": WHILE_OPEN | {"send again"},
    "counter": WHILE_OPEN | {"send again", "accept"},
    "approve": set(),
    "reject": {"pick again"},
    "withdraw": {"pick again"},
}


def is_allowed(action, table):
    """Try the action on the latest proposal, roll it back, and return whether it was allowed."""
    with transaction.atomic():
        try:
            ACTIONS[action](table, Proposal.objects.exclude(status="draft").latest("pk"))
        except Refusal:
            return False
        transaction.set_rollback(True)
    return True


@pytest.mark.parametrize("first", ALLOWED_AFTER)
def test_which_actions_on_a_proposal_can_follow_which(table, first):
    table.gm.award(table.player.character, step("grant_advancement"))
    ACTIONS[first](table, table.player.propose(*talent_advancement()))

    assert {action for action in ACTIONS if is_allowed(action, table)} == ALLOWED_AFTER[first]


def test_an_earlier_counter_offer_is_not_accepted_for_a_later_one(table):
    first = counter(table, table.player.propose(*talent_advancement()))
    counter(table, first)

    with pytest.raises(Refusal, match="changed after you opened it"):
        ACTIONS["accept"](table, first)


@pytest.mark.parametrize("action", sorted(WHILE_OPEN | {"ask"}))
def test_no_decision_is_taken_on_a_revision_that_was_not_seen(table, action):
    seen = table.player.propose(*talent_advancement())
    ACTIONS["change"](table, Proposal.objects.get(pk=seen.pk))

    with pytest.raises(Refusal, match="changed after you opened it"):
        ACTIONS[action](table, seen)


@pytest.mark.postgres
def test_a_changed_proposal_must_be_whole_have_a_story_and_hold_no_award(table):
    proposal = table.player.propose(*talent_advancement())
    drafting = {"character": table.player.character, "author": table.player.user, "about": proposal}
    read = table.campaign.system.read_steps

    drafts.replace_picks(steps=read([advance()]), **drafting)
    with pytest.raises(Refusal, match="isn't complete yet"):
        ACTIONS["change"](table, proposal)

    drafts.replace_picks(steps=proposal.steps, **drafting)
    proposal.drafts.update(story="")
    with pytest.raises(Refusal, match="how this came about"):
        ACTIONS["change"](table, proposal)

    # As a GM's draft would, if they became a player before sending it.
    award = step("award_points", points=9)
    proposal.drafts.update(story="Luck.", steps_json=[award, *proposal.steps_json])
    with pytest.raises(PermissionDenied):
        ACTIONS["change"](table, proposal)
    with pytest.raises(PermissionDenied):
        drafts.replace_picks(steps=read([award]), **drafting)


def test_a_new_proposal_must_be_whole_have_a_story_and_hold_no_award(table):
    with pytest.raises(Refusal, match="isn't complete yet"):
        table.player.submit(advance(), step("gain_talent", name="Patron"), story="Luck.")
    with pytest.raises(Refusal, match="how this came about"):
        table.player.submit(*talent_advancement())
    with pytest.raises(PermissionDenied):
        table.player.submit(step("award_points", points=9), *talent_advancement(), story="Luck.")


def test_a_retired_character_takes_no_pick_mark_or_proposal(table):
    entry, proposal = table.player.submit(spend()), table.player.propose(*talent_advancement())
    set_retired(character=table.player.character, actor=table.player.user, retired=True)
    vesna, pat = table.player.character, table.player.user
    [one] = table.campaign.system.read_steps([spend()])

    for attempt in (
        lambda: drafts.pick(character=vesna, author=pat, steps=[one]),
        lambda: table.player.propose(*talent_advancement()),
        lambda: ACTIONS["change"](table, proposal),
        lambda: change_mark(character=vesna, actor=pat, key="fate_points", by=1),
        lambda: hand_over(character=vesna, gm=table.gm.user, player=None),
        lambda: change_previews.preview_awards({vesna: [one]}),
        lambda: change_previews.preview_undos({vesna: [entry.number]}),
    ):
        with pytest.raises(Refusal, match="is retired"):
            attempt()
    assert "is retired" in preview_proposal(Proposal.objects.get(pk=proposal.pk)).refusal
    assert table.player.page("edit_goal").status == 404
