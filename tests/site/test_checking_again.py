"""Operations check again under their lock, for a role or a sheet that changed after the view had looked."""

from datetime import date
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.advancement.close_out import Answers, catch_up, close_out
from campaigns.advancement.dice import grant_fresh_roll, roll
from campaigns.advancement.mending import mend_close_out
from campaigns.advancement.undo import undo
from campaigns.approvals import claims, decisions, drafts, negotiation, new_characters, picking_again
from campaigns.approvals.models import Proposal
from campaigns.campaign import seats
from campaigns.campaign.earlier_game_sessions import change_earlier_count
from campaigns.campaign.models import Role
from campaigns.campaign.operations import change_details, change_gates, edit_game_session, set_picture
from campaigns.characters import ledger, log_lines
from campaigns.characters.operations import edit_details, edit_story, set_retired
from campaigns.characters.prepared_entries import SheetChange
from campaigns.common.editing import Edit
from campaigns.common.stale_forms import Stale
from campaigns.deletion.operations import delete_campaign, delete_character, erase_page, set_archived
from campaigns.game_editor.game_drafts import (
    begin_sections,
    discard,
    keep_part,
    keep_text,
    move_part_up,
    remove_part,
)
from campaigns.game_editor.parts import PartEdit
from campaigns.game_editor.saving import save_game_draft
from campaigns.game_editor.versions import GameDraftVersion
from campaigns.goals.operations import drop_goal, pick_wish, pin_wish, set_goal, unpin_wish
from campaigns.membership import joining
from campaigns.membership.operations import change_role, hand_over, set_shared_players
from campaigns.notices import webhooks
from campaigns.pages.earlier_recaps import add_earlier_game_session, edit_earlier_game_session
from campaigns.party import clocks
from campaigns.play import cards, counters, earnings, gear, mark_copies, resets, rolls, typed_rolls
from campaigns.play.marks import change_mark
from campaigns.schedule import answering, planning
from campaigns.transfer import sharing
from campaigns.transfer.importing import import_character
from campaigns.wiki import operations as wiki
from rules.engine.dice import Occasion
from rules.engine.marks import Counter, MarkChange
from rules.engine.refusals import Refusal
from rules.engine.wishes import Wish
from rules.games.custom.constructs.text import Text
from tests.lantern import Descend
from tests.site.table import Person
from tests.steps import spend, step, talent_advancement

pytestmark = pytest.mark.postgres


def allowed(**attempts):
    """Return the names of the attempts that didn't raise PermissionDenied."""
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
    invitation = seats.invite(campaign=campaign, gm=table.gm.user, duration=None)
    evening = {
        "played_on": date(2025, 3, 1),
        "title": "Ash",
        "answers": Answers({}),
        "present": [],
        "awards": {},
    }
    game_session = close_out(campaign=campaign, gm=table.gm.user, idempotency_key=uuid4(), **evening)
    planned = campaign.planned_game_sessions.create()
    pat, seat = player.user, campaign.seats.get(user=table.other.user)
    page = wiki.add_page(campaign=campaign, author=table.gm.user, title="Old Marta", is_secret=True)
    wiki.reveal_page(page=page, gm=table.gm.user, seen=page.gm_fingerprint)

    assert not allowed(
        approve=lambda: player.approve(proposal),
        reject=lambda: player.reject(proposal),
        ask=lambda: negotiation.ask(proposal=proposal, gm=pat, text="Why?", revision=proposal.revision),
        claim=lambda: claims.claim(proposal=proposal, gm=pat),
        release=lambda: claims.release(proposal=proposal, gm=pat),
        approve_on_the_ledger=lambda: ledger.append(
            {vesna: SheetChange(steps=proposal.steps)}, author=pat, approver=pat, idempotency_key=uuid4()
        ),
        award=lambda: player.award(vesna, spend()),
        fresh_roll=lambda: grant_fresh_roll(character=vesna, gm=pat, occasion=Occasion("depth 1", "")),
        keep_part=lambda: keep_part(
            campaign=table.campaign, gm=pat, edit=PartEdit(Text, "", "A", {}), seen=GameDraftVersion()
        ),
        keep_text=lambda: keep_text(
            campaign=table.campaign, gm=pat, text="title = 'A'", file=None, seen=GameDraftVersion()
        ),
        remove_part=lambda: remove_part(
            campaign=table.campaign, gm=pat, construct=Text, name="A", seen=GameDraftVersion()
        ),
        move_part=lambda: move_part_up(
            campaign=table.campaign, gm=pat, construct=Text, name="A", seen=GameDraftVersion()
        ),
        begin_sections=lambda: begin_sections(campaign=table.campaign, gm=pat, seen=GameDraftVersion()),
        discard_draft=lambda: discard(campaign=table.campaign, gm=pat, seen=""),
        save_game_draft=lambda: save_game_draft(campaign=table.campaign, gm=pat, reviewed=""),
        hand_over=lambda: hand_over(character=vesna, gm=pat, player=None),
        shared_players=lambda: set_shared_players(character=vesna, gm=pat, players=[]),
        reset_party=lambda: resets.reset_party(campaign=campaign, gm=pat, name="Rest"),
        gm_notes=lambda: edit_details(character=vesna, actor=pat, edits={"gm_notes": ("", "Mine.")}),
        bring_for_a_guest=lambda: player.bring("Oru", for_guest=True),
        import_for_a_guest=lambda: import_character(
            campaign=campaign,
            actor=pat,
            data=b'{"system": "ron-d6"}',
            name="Oru",
            idempotency_key=uuid4(),
            for_guest=True,
        ),
        house_rules=player.change_house_rules,
        details=lambda: change_details(campaign=campaign, gm=pat, edits={}),
        picture=lambda: set_picture(campaign=campaign, gm=pat, webp=None),
        gates=lambda: change_gates(campaign=campaign, gm=pat, gates={}),
        invite=lambda: seats.invite(campaign=campaign, gm=pat, duration=None),
        revoke=lambda: seats.revoke(invitation=invitation, gm=pat),
        promote=lambda: change_role(seat=seat, gm=pat, role=Role.GM),
        remove=lambda: joining.remove_seat(seat=seat, actor=pat),
        close_out=lambda: close_out(campaign=campaign, gm=pat, idempotency_key=uuid4(), **evening),
        mend=lambda: mend_close_out(
            game_session=game_session, gm=pat, answers=Answers({}), mends=[], idempotency_key=uuid4()
        ),
        played_before=lambda: change_earlier_count(campaign=campaign, gm=pat, edit=Edit("", 0, 3)),
        own_played_before=lambda: edit_details(
            character=vesna, actor=pat, edits={"earlier_game_session_count": Edit("", 0, 1)}
        ),
        earlier_recap=lambda: add_earlier_game_session(
            campaign=campaign, gm=pat, number=1, title="Ash", idempotency_key=uuid4()
        ),
        edit_earlier_recap=lambda: edit_earlier_game_session(
            game_session=game_session, gm=pat, edits={}, follows_references=True
        ),
        add_log=lambda: log_lines.bring_in_log(campaign=campaign, gm=pat, lines=[], seen=""),
        remove_log=lambda: log_lines.remove_log_lines(character=vesna, gm=pat, seen=0),
        recap=lambda: edit_game_session(game_session=game_session, gm=pat, edits={}),
        send_rolls=lambda: webhooks.set_posts_rolls(campaign=campaign, gm=pat, posts_rolls=True),
        add_counter=lambda: counters.add_counter(campaign=campaign, gm=pat, counter=Counter("Luck")),
        change_counter=lambda: counters.change_counter(
            campaign=campaign, gm=pat, seen="", counter=Counter("Luck")
        ),
        remove_counter=lambda: counters.remove_counter(campaign=campaign, gm=pat, seen=""),
        add_clock=lambda: clocks.add_clock(
            campaign=campaign, gm=pat, name="Doom", show="clock", maximum=6, audience="open"
        ),
        plan=lambda: planning.plan_game_session(campaign=campaign, gm=pat, times=[], idempotency_key=uuid4()),
        edit_plan=lambda: planning.edit_plan(planned=planned, gm=pat, edits={}),
        choose_date=lambda: planning.choose_date(planned=planned, gm=pat, date_id=1),
        withdraw_date=lambda: planning.withdraw_date(planned=planned, gm=pat, date_id=1),
        cancel_plan=lambda: planning.cancel(planned=planned, gm=pat),
        bring_back=lambda: planning.bring_back(planned=planned, gm=pat),
        add_to_table=lambda: answering.add_to_table(planned=planned, gm=pat, character_id=vesna.pk),
        take_off_table=lambda: answering.take_off_table(planned=planned, gm=pat, answer_id=1),
        edit_clock=lambda: clocks.edit_clock(campaign=campaign, gm=pat, key="", edits={}),
        reveal_clock=lambda: clocks.reveal_clock(campaign=campaign, gm=pat, key=""),
        move_clock=lambda: clocks.move_clock_up(campaign=campaign, gm=pat, key=""),
        remove_clock=lambda: clocks.remove_clock(campaign=campaign, gm=pat, key=""),
        secret_page=lambda: wiki.add_page(campaign=campaign, author=pat, title="Ash", is_secret=True),
        secret_part=lambda: wiki.edit_page(page=page, actor=pat, edits={"secret_text": Edit("", "", "Ash")}),
        secret_version=lambda: wiki.restore_version(version=page.versions.earliest("pk"), actor=pat, seen=""),
        reveal_page=lambda: wiki.reveal_page(page=page, gm=pat, seen=page.gm_fingerprint),
        reveal_part=lambda: wiki.reveal_secret_part(page=page, gm=pat, seen=page.gm_fingerprint),
        hide_page=lambda: wiki.hide_page(page=page, gm=pat),
        delete_page=lambda: wiki.delete_page(page=page, actor=pat),
        erase_page=lambda: erase_page(page=page, gm=pat),
        disconnect=lambda: webhooks.disconnect(campaign=campaign, gm=pat),
        delete_character=lambda: delete_character(character=vesna, actor=pat),
        archive=lambda: set_archived(campaign=campaign, gm=pat, archived=True),
        delete_campaign=lambda: delete_campaign(campaign=campaign, gm=pat),
    )


@pytest.mark.parametrize("who", ["another player", "an outsider", "its player, unseated"])
def test_only_its_player_or_a_gm_changes_a_character(table, who):
    vesna, entry = table.player.character, table.player.submit(spend())
    proposal = table.player.propose(*talent_advancement())
    rope = gear.add_gear(character=vesna, actor=table.player.user, name="Rope")
    person = {"another player": table.other, "an outsider": Person("nell")}.get(who, table.player)
    if person is table.player:
        joining.remove_seat(seat=table.campaign.seats.get(user=person.user), actor=table.gm.user)
    user = person.user

    assert not allowed(
        submit=lambda: person.submit(spend(), character=vesna),
        undo=lambda: undo(undos={vesna: [entry.number]}, author=user, idempotency_key=uuid4()),
        comment=lambda: negotiation.comment(proposal=proposal, author=user, text="Hello."),
        withdraw=lambda: decisions.withdraw(proposal=proposal, author=user, revision=proposal.revision),
        details=lambda: edit_details(character=vesna, actor=user, edits={}),
        set_goal=lambda: set_goal(character=vesna, actor=user, goal_json={}, length=1),
        roll=lambda: person.roll("Agility", character=vesna),
        formula=lambda: typed_rolls.roll_formula(
            campaign=table.campaign, character=vesna, actor=user, formula="d6"
        ),
        buy_and_roll=lambda: rolls.buy_and_roll(character=vesna, actor=user, stat="Agility", seen=""),
        add_die=lambda: rolls.add_die(character=vesna, actor=user, roll_id=1),
        draw=lambda: cards.draw_card(character=vesna, actor=user),
        shuffle=lambda: cards.shuffle(character=vesna, actor=user),
        discard=lambda: cards.discard(character=vesna, actor=user, code="JH"),
        mark=lambda: change_mark(character=vesna, actor=user, key="fate_points", by=1),
        add_copy=lambda: mark_copies.add_copy(character=vesna, actor=user, key="", name="Raft"),
        rename_copy=lambda: mark_copies.rename_copy(
            character=vesna, actor=user, key="", copy="", name="Raft"
        ),
        remove_copy=lambda: mark_copies.remove_copy(character=vesna, actor=user, key="", copy=""),
        reset=lambda: resets.reset_character(character=vesna, actor=user, name="Rest"),
        undo_reset=lambda: resets.undo_reset(actor=user, changes={vesna: []}),
        take_earnings=lambda: earnings.take_earnings(character=vesna, actor=user, roll_id=1),
        mark_award=lambda: earnings.mark_award(character=vesna, actor=user, name="Mark XP"),
        add_gear=lambda: gear.add_gear(character=vesna, actor=user, name="Rope"),
        edit_gear=lambda: gear.edit_gear(item=rope, actor=user, edits={}),
        count_gear=lambda: gear.count_gear(item=rope, actor=user, by=1),
        remove_gear=lambda: gear.remove_gear(item=rope, actor=user),
        hand_over_gear=lambda: gear.hand_over_gear(item=rope, character=vesna, actor=user),
        drop_goal=lambda: drop_goal(character=vesna, actor=user),
        pin_wish=lambda: pin_wish(character=vesna, actor=user, wish=Wish(kind="Skills", name="Lore")),
        unpin_wish=lambda: unpin_wish(character=vesna, actor=user, wish=Wish(kind="Skills", name="Lore")),
        pick_wish=lambda: pick_wish(character=vesna, author=user, wish=Wish(kind="Skills", name="Lore")),
        pick_again=lambda: picking_again.pick_again(proposal=proposal, author=user),
        share=lambda: sharing.share(character=vesna, actor=user),
        unshare=lambda: sharing.revoke(character=vesna, actor=user),
        retire=lambda: set_retired(character=vesna, actor=user, retired=True),
    )


def test_only_someone_with_a_seat_rolls_at_the_table(table):
    nell = Person("nell").user

    assert not allowed(
        roll=lambda: typed_rolls.roll_formula(campaign=table.campaign, actor=nell, formula="d6")
    )


def test_only_someone_with_a_seat_changes_what_the_party_owns(table):
    nell, campaign = Person("nell").user, table.campaign
    gold = gear.add_gear(campaign=campaign, actor=table.other.user, name="Gold")

    assert not allowed(
        add_gear=lambda: gear.add_gear(campaign=campaign, actor=nell, name="Rope"),
        edit_gear=lambda: gear.edit_gear(item=gold, actor=nell, edits={}),
        count_gear=lambda: gear.count_gear(item=gold, actor=nell, by=1),
        remove_gear=lambda: gear.remove_gear(item=gold, actor=nell),
        tick=lambda: clocks.tick_clock(campaign=campaign, actor=nell, key="", change=MarkChange(1)),
    )


def test_not_even_a_gm_edits_a_players_story_or_withdraws_their_proposal(table):
    entry = table.player.submit(spend(), story="A close shave.")
    proposal, gail = table.player.propose(*talent_advancement()), table.gm.user

    assert not allowed(
        edit_story=lambda: edit_story(
            entry=entry, author=gail, edits={"story": Edit("Story", "", "A rout.")}
        ),
        withdraw=lambda: decisions.withdraw(proposal=proposal, author=gail, revision=proposal.revision),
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
        ledger.append({oru: SheetChange()}, author=table.other.user, idempotency_key=uuid4())


def test_an_entry_needs_an_author_or_an_approver(table):
    with pytest.raises(PermissionDenied):
        ledger.append({table.player.character: SheetChange()}, author=None, idempotency_key=uuid4())


def test_the_ledger_records_a_key_once_and_refuses_a_stale_version(table):
    vesna = table.player.character
    steps = vesna.campaign.system.read_steps([spend()])
    sent = {"changes": {vesna: SheetChange(steps=steps, seen=vesna.version)}, "author": table.player.user}
    [entry] = ledger.append(**sent, idempotency_key=uuid4())

    assert ledger.append(**sent, idempotency_key=entry.idempotency_key) == [entry]
    with pytest.raises(Stale):
        ledger.append(**sent, idempotency_key=uuid4())
    assert table.player.sheet.character_points == 5


def test_a_retired_character_takes_no_award(table):
    set_retired(character=table.player.character, actor=table.player.user, retired=True)

    with pytest.raises(Refusal, match="is retired"):
        table.gm.award(table.player.character, step("award_points", points=1))


def test_a_player_cannot_undo_their_own_roll(lantern):
    wick, pat = lantern.accept(lantern.player), lantern.player.user
    choices = {"virtue": "Courage"}
    entry = roll(
        character=wick,
        author=pat,
        step_type=Descend,
        choices=choices,
        seen=wick.version,
        idempotency_key=uuid4(),
    )

    with pytest.raises(Refusal, match="no dice"):
        undo(undos={wick: [entry.number]}, author=pat, idempotency_key=uuid4())


def test_a_roll_and_an_undo_are_recorded_once_for_a_key(lantern):
    wick, pat, gail = lantern.accept(lantern.player), lantern.player.user, lantern.gm.user
    rolling = {
        "step_type": Descend,
        "choices": {"virtue": "Courage"},
        "seen": wick.version,
        "idempotency_key": uuid4(),
    }
    undoing = {"undos": {wick: [1]}, "author": gail, "reason": "Too soon.", "idempotency_key": uuid4()}

    assert roll(character=wick, author=pat, **rolling) == roll(character=wick, author=pat, **rolling)
    assert undo(**undoing) == undo(**undoing)
    assert wick.entries.count() == 3


def test_a_gms_undo_needs_a_reason(table):
    entry = table.player.submit(spend())

    with pytest.raises(Refusal, match="Say why"):
        undo(undos={entry.character: [entry.number]}, author=table.gm.user, idempotency_key=uuid4())


def test_no_one_is_caught_up_on_awards_that_they_have_had(table):
    table.close_out(party__points="3")
    awards = {table.player.character: table.campaign.system.read_steps([step("award_points", points=3)])}
    game_session = table.campaign.game_sessions.get()

    with pytest.raises(Refusal, match="Vesna has had this game session's awards already"):
        catch_up(
            game_session=game_session,
            gm=table.gm.user,
            answers=Answers(game_session.answers),
            present=[],
            awards=awards,
            idempotency_key=uuid4(),
        )


def test_a_character_is_handed_only_to_someone_else_at_the_table(table):
    vesna, proposal = table.player.character, table.player.propose(*talent_advancement())

    hand_over(character=vesna, gm=table.gm.user, player=table.player.user)
    with pytest.raises(Refusal, match="nell has no seat"):
        hand_over(character=vesna, gm=table.gm.user, player=Person("nell").user)

    proposal.refresh_from_db()
    assert proposal.is_waiting


def test_what_is_for_a_new_character_is_not_for_an_accepted_one_nor_the_reverse(table):
    with pytest.raises(Refusal, match="has been accepted"):
        new_characters.send_unchanged(character=table.player.character, actor=table.player.user)
    # Bringing it back would otherwise make it active, without a GM's approval.
    with pytest.raises(Refusal, match="has to be accepted first"):
        set_retired(character=table.other.bring("Oru"), actor=table.other.user, retired=False)


def test_only_a_mark_that_the_sheet_has_can_change(table):
    with pytest.raises(Refusal, match="no such mark"):
        change_mark(character=table.player.character, actor=table.player.user, key="coins", by=1)


def test_a_full_draft_takes_no_more_picks(table):
    drafting = {"character": table.player.character, "author": table.player.user}
    [one] = table.campaign.system.read_steps([spend()])
    drafts.replace_picks(steps=[one] * drafts.MAX_PICKS, **drafting)

    with pytest.raises(Refusal, match="at most 200 picks"):
        drafts.pick(steps=[one], **drafting)


def test_a_game_session_is_not_closed_out_under_a_number_that_is_taken(table):
    table.close_out()
    evening = {
        "played_on": date(2025, 3, 1),
        "title": "Ash",
        "answers": Answers({}),
        "present": [],
        "awards": {},
    }

    with pytest.raises(Refusal, match="Game session 1 is in the journal already"):
        close_out(campaign=table.campaign, gm=table.gm.user, idempotency_key=uuid4(), number=1, **evening)


def test_a_player_cannot_have_a_proposal_returned_by_approving_it(table):
    proposal = table.player.propose(*talent_advancement())
    Proposal.objects.update(price={})

    with pytest.raises(PermissionDenied):
        table.player.approve(proposal)
