"""Operations check again under their lock, for a role or a sheet that changed after the view had looked."""

from datetime import date
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.advancement.dice import grant_fresh_roll, roll
from campaigns.advancement.undo import undo
from campaigns.approvals import decisions, negotiation
from campaigns.approvals.handover import hand_over
from campaigns.campaign import journal, seats
from campaigns.campaign.models import Role
from campaigns.campaign.operations import change_details, change_gates, set_archived
from campaigns.characters import ledger
from campaigns.characters.operations import edit_details, mend_story, set_retired
from campaigns.handouts import sharing
from campaigns.leaving.deleting import delete_campaign, delete_character
from campaigns.notices import webhooks
from rules.engine.refusals import Refusal
from tests.lantern import Descend
from tests.site.table import Person
from tests.steps import spend, step, talent_advancement


def allowed(**attempts):
    """The names of the attempts that weren't denied."""
    names = []
    for name, attempt in attempts.items():
        try:
            attempt()
        except PermissionDenied:
            continue
        names.append(name)
    return names


def test_a_player_can_do_nothing_that_is_for_a_gm(table):
    campaign, player, vesna = table.campaign, table.player, table.player.character
    proposal = player.propose(*talent_advancement())
    invitation = seats.invite(campaign=campaign, gm=table.gm.user, lasts=None)
    evening = {"played_on": date(2025, 3, 1), "title": "Ash", "recap": "", "gm_notes": "", "answers": {}}
    game_session = journal.add_game_session(campaign=campaign, gm=table.gm.user, key=uuid4(), **evening)
    pat, seat = player.user, campaign.seats.get(user=table.other.user)

    assert not allowed(
        approve=lambda: player.approve(proposal),
        reject=lambda: player.reject(proposal),
        ask=lambda: negotiation.ask(proposal=proposal, gm=pat, text="Why?"),
        award=lambda: player.award(vesna, spend()),
        fresh_roll=lambda: grant_fresh_roll(character=vesna, gm=pat, kind=Descend),
        hand_over=lambda: hand_over(character=vesna, gm=pat, player=None),
        gm_notes=lambda: edit_details(character=vesna, actor=pat, edits={"gm_notes": ("", "Mine.")}),
        bring_for_a_guest=lambda: player.bring("Oru", for_guest=True),
        house_rules=player.change_house_rules,
        details=lambda: change_details(campaign=campaign, gm=pat, edits={}),
        gates=lambda: change_gates(campaign=campaign, gm=pat, gates={}),
        invite=lambda: seats.invite(campaign=campaign, gm=pat, lasts=None),
        revoke=lambda: seats.revoke(invitation=invitation, gm=pat),
        promote=lambda: seats.change_role(seat=seat, gm=pat, role=Role.GM),
        remove=lambda: seats.vacate(seat=seat, actor=pat),
        journal=lambda: journal.add_game_session(campaign=campaign, gm=pat, key=uuid4(), **evening),
        recap=lambda: journal.edit_game_session(game_session=game_session, gm=pat, edits={}),
        disconnect=lambda: webhooks.disconnect(campaign=campaign, gm=pat),
        delete_character=lambda: delete_character(character=vesna, actor=pat),
        archive=lambda: set_archived(campaign=campaign, gm=pat, archived=True),
        delete_campaign=lambda: delete_campaign(campaign=campaign, gm=pat),
    )


@pytest.mark.parametrize("who", ["another player", "an outsider", "its player, unseated"])
def test_only_its_player_or_a_gm_changes_a_character(table, who):
    vesna, entry = table.player.character, table.player.submit(spend())
    proposal = table.player.propose(*talent_advancement())
    person = {"another player": table.other, "an outsider": Person("nell")}.get(who, table.player)
    if person is table.player:
        seats.vacate(seat=table.campaign.seats.get(user=person.user), actor=table.gm.user)
    user = person.user

    assert not allowed(
        submit=lambda: person.submit(spend(), character=vesna),
        undo=lambda: undo(undos={vesna: [entry.number]}, author=user, key=uuid4()),
        comment=lambda: negotiation.comment(proposal=proposal, author=user, text="Hello."),
        withdraw=lambda: decisions.withdraw(proposal=proposal, author=user),
        details=lambda: edit_details(character=vesna, actor=user, edits={}),
        share=lambda: sharing.share(character=vesna, actor=user),
        unshare=lambda: sharing.revoke(character=vesna, actor=user),
        retire=lambda: set_retired(character=vesna, actor=user, retired=True),
    )


def test_not_even_a_gm_speaks_for_an_author(table):
    entry = table.player.submit(spend(), story="A close shave.")
    proposal, gail = table.player.propose(*talent_advancement()), table.gm.user

    assert not allowed(
        mend_story=lambda: mend_story(entry=entry, author=gail, story="A rout."),
        withdraw=lambda: decisions.withdraw(proposal=proposal, author=gail),
    )


def test_a_new_player_neither_reads_nor_joins_the_former_players_thread(table):
    proposal = table.player.propose(*talent_advancement())
    hand_over(character=table.player.character, gm=table.gm.user, player=table.other.user)

    assert table.other.client.get(proposal.get_absolute_url()).status_code == 404
    with pytest.raises(PermissionDenied):
        negotiation.comment(proposal=proposal, author=table.other.user, text="Hello.")


def test_a_player_cannot_accept_their_own_starting_sheet(table):
    oru = table.other.bring("Oru", character_points=50)

    with pytest.raises(PermissionDenied):
        ledger.append(character=oru, author=table.other.user, key=uuid4())


def test_an_entry_needs_an_author_or_an_approver(table):
    with pytest.raises(PermissionDenied):
        ledger.append(character=table.player.character, author=None, key=uuid4())


def test_the_ledger_records_a_key_once_and_refuses_a_stale_version(table):
    vesna = table.player.character
    steps = vesna.campaign.system.read_steps([spend()])
    sent = {"character": vesna, "author": table.player.user, "steps": steps, "seen": vesna.version}
    entry = ledger.append(**sent, key=uuid4())

    assert ledger.append(**sent, key=entry.key) == entry
    with pytest.raises(ledger.Stale):
        ledger.append(**sent, key=uuid4())
    assert table.player.sheet.character_points == 5


def test_a_retired_character_takes_no_award(table):
    set_retired(character=table.player.character, actor=table.player.user, retired=True)

    with pytest.raises(Refusal, match="is retired"):
        table.gm.award(table.player.character, step("award_points", points=1))


def test_a_roll_is_not_a_slip(lantern):
    wick, pat = lantern.accept(lantern.player), lantern.player.user
    choices = {"virtue": "Courage"}
    entry = roll(character=wick, author=pat, kind=Descend, choices=choices, seen=wick.version, key=uuid4())

    with pytest.raises(Refusal, match="no dice"):
        undo(undos={wick: [entry.number]}, author=pat, key=uuid4())
