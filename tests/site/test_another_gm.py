"""A GM plays a character in a campaign where a GM's own character needs another GM."""

from uuid import uuid4

import pytest

from campaigns.advancement.dice import Occasion, grant_fresh_roll
from campaigns.advancement.undo import undo
from campaigns.approvals import claims, negotiation
from campaigns.campaign.models import Role
from campaigns.characters import ledger
from campaigns.characters.another_gm import NeedsAnotherGM, needs_another_gm
from campaigns.characters.models import Character, MendRequest
from campaigns.characters.prepared_entries import SheetChange
from campaigns.deletion.operations import delete_campaign
from campaigns.membership.joining import remove_seat
from campaigns.membership.operations import hand_over
from campaigns.notices.operations import notices_of
from campaigns.transfer.exporting import character_file, to_json_text
from tests.site.pages import text_of
from tests.site.table import Table
from tests.steps import plain_advancement, spend, step, talent_advancement

REFUSED = "You play Oru, so this needs another GM."


@pytest.fixture
def gus(table):
    """Return the second GM. The first, gail, plays Oru."""
    gus = table.seat("gus", Role.GM)
    table.gm.bring("Oru", advancements=1)
    gus.open(table.url("settings")).press("Save", own_characters_need_another_gm="on")
    return gus


def points(count=3):
    return step("award_points", points=count)


def test_by_default_a_gm_decides_for_their_own_character(table):
    table.seat("gus", Role.GM)
    table.gm.bring("Oru", advancements=1)

    assert table.gm.submit(*talent_advancement()).by_gm


def test_their_gated_picks_wait_for_the_other_gm(table, gus):
    proposal = table.gm.propose(*talent_advancement())

    queue = table.gm.open("/queue/")
    assert "You play Oru, so another GM decides this." in queue
    assert not queue.soup.select(".proposal button")
    assert {text_of(each) for each in queue.follow("Reply").soup.select(".proposal button")} == {
        "Withdraw",
        "Comment",
    }
    assert "needs your answer" not in table.gm.open("/")

    gus.open("/queue/").press("Approve")
    proposal.refresh_from_db()
    assert proposal.entry.approver == gus.user


def test_what_needs_no_approval_applies_at_once_and_can_be_taken_back(table, gus):
    assert not table.gm.submit(*plain_advancement()).by_gm

    assert "You took that back." in table.gm.page("character").follow("Take it back").press("Take it back")


def test_their_new_character_waits_but_a_guests_does_not(table, gus):
    own = table.gm.bring("Ash")

    assert own.is_new
    with pytest.raises(NeedsAnotherGM):
        table.gm.approve(own.proposals.get())
    assert table.gm.bring("Guard", for_guest=True).is_active


def test_a_character_that_they_import_waits_for_the_other_gm(table, gus):
    text = to_json_text(character_file(table.player.character, with_notes=False))
    table.gm.open(table.url("import_character")).press("Import", text=text)

    imported = Character.objects.latest("pk")
    assert (imported.player, imported.is_new) == (table.gm.user, True)
    with pytest.raises(NeedsAnotherGM):
        table.gm.approve(imported.proposals.get())
    gus.open("/queue/").press("Accept")
    assert Character.objects.latest("pk").is_active


def test_a_one_tap_tool_reaches_their_character_only_from_the_other_gm(db):
    table, hold = Table("fallen-empire"), "Hold spending for a roll"
    gus, oru = table.seat("gus", Role.GM), table.gm.bring("Oru")
    table.accept(table.player, "Vesna")
    gus.open(table.url("settings")).press("Save", own_characters_need_another_gm="on")
    party = table.gm.open(table.url("campaign"))

    assert hold not in table.gm.open(oru)
    assert REFUSED in party.press(hold, characters=oru.pk)
    party.press(hold)
    assert (table.gm.sheet.rolling, table.player.sheet.rolling) == (False, True)

    gus.open(oru).press(hold)
    assert table.gm.sheet.rolling


def test_a_character_that_they_make_in_stages_is_sent_to_the_queue(table, gus):
    table.gm.begin("Ash").press("Review").press("Send to the GM")

    assert "Ash" in gus.open("/queue/")


def test_a_counter_offer_is_made_by_the_other_gm_and_accepted_as_a_player(table, gus):
    proposal = table.gm.propose(*talent_advancement())
    proposal.counter_json, proposal.status = plain_advancement(), "returned"

    proposal.decider = table.gm.user
    proposal.save()
    assert "gail plays Oru, so this offer no longer stands." in table.gm.open(proposal).press(
        "Accept the offer"
    )

    proposal.decider = gus.user
    proposal.save()
    assert "It is on the sheet." in table.gm.open(proposal).press("Accept the offer")


def test_every_way_round_is_refused(table, gus):
    awarded = gus.award(table.gm.character, points())
    proposal, guest = table.gm.propose(*talent_advancement()), table.gm.bring("Guard", for_guest=True)
    gail, oru = table.gm.user, table.gm.character
    change = {oru: SheetChange(steps=proposal.steps)}

    for attempt in (
        lambda: table.gm.approve(proposal),
        lambda: table.gm.reject(proposal),
        lambda: negotiation.ask(proposal=proposal, gm=gail, text="Why?", revision=proposal.revision),
        lambda: claims.claim(proposal=proposal, gm=gail),
        lambda: table.gm.award(oru, points()),
        lambda: ledger.append(change, author=gail, idempotency_key=uuid4()),
        lambda: ledger.append(change, author=gus.user, approver=gail, idempotency_key=uuid4()),
        lambda: undo(undos={oru: [awarded.number]}, author=gail, reason="Oops.", idempotency_key=uuid4()),
        lambda: grant_fresh_roll(character=oru, gm=gail, occasion=Occasion("depth 1", "")),
        lambda: hand_over(character=oru, gm=gail, player=None),
        lambda: hand_over(character=guest, gm=gail, player=gail),
    ):
        with pytest.raises(NeedsAnotherGM):
            attempt()
    assert table.gm.character.entry_count == oru.entry_count
    assert table.gm.award(table.player.character, spend()).by_gm


def test_the_pages_say_what_is_missing_and_whom_to_ask(table, gus):
    gus.award(table.gm.character, points())

    assert "ask another GM for an award or a correction" in table.gm.page("character")
    assert REFUSED in table.gm.page("correct")
    assert "ask another GM to undo an entry" in table.gm.page("history")
    assert "For this one, ask another GM." in table.gm.page("undo", 1)
    assert "ask another GM to change who plays it" in table.gm.page("character_details")
    assert "Correct the sheet" in gus.open(table.gm.character)


def test_a_gm_who_is_left_alone_decides_what_waited(table, gus):
    proposal = table.gm.propose(*talent_advancement())

    remove_seat(seat=table.campaign.seats.get(user=gus.user), actor=gus.user)

    assert "1 proposal needs your answer." in table.gm.open("/")
    assert "was approved" in table.gm.open(proposal).press("Approve")


def test_switching_it_off_tells_the_other_gms(table, gus):
    table.gm.open(table.url("settings")).press("Save", own_characters_need_another_gm=[])

    text = notices_of(gus.user).latest("pk").text
    assert text == "gail switched off “A GM's own character needs another GM”."
    assert table.gm.award(table.gm.character, points()).by_gm


def test_a_shared_sheet_is_a_gms_own_if_they_were_chosen_and_another_gm_was_not(table, gus):
    crew = Character.objects.create(
        campaign=table.campaign, name="Crows", shared_as="Crew", start_json={}, sheet_json={}
    )

    for players, is_own in (([], False), ([table.gm, table.player], True), ([table.gm, gus], False)):
        crew.shared_players.set(each.user for each in players)
        assert needs_another_gm(crew, table.gm.user.pk) == is_own


def character_points(table):
    return table.gm.sheet.character_points, table.player.sheet.character_points


def mend(person, table, **typed):
    page = person.open(table.url("mend_close_out", 1))
    return page.press("Preview", {"party.points": "5"}, reason="Miscounted.", **typed)


def test_an_award_to_the_party_leaves_their_character_out_and_says_so(table, gus):
    own, other = character_points(table)
    page = table.gm.open(table.url("award", "award_points"))
    assert "You play Oru, so this leaves that sheet out." in page

    page.press("Award", {"award_points.points": "2"})
    assert character_points(table) == (own, other + 2)
    assert REFUSED in page.press("Award", {"award_points.points": "2"}, characters=table.gm.character.pk)


def test_a_close_out_counts_their_character_present_and_queues_its_awards(table, gus):
    own, other = character_points(table)
    preview = table.gm.open(table.url("close_out")).press("Preview", {"party.points": "3"}, title="Ash")
    assert "You play Oru, so any awards go to the queue" in preview
    preview.press("Record it")

    game_session = table.gm.character.game_sessions.get()
    assert character_points(table) == (own, other + 3)
    assert notices_of(gus.user).latest("pk").text == "gail sent Oru's awards."
    assert "mend its close-out" in gus.open(f"{game_session.award_proposals.get().get_absolute_url()}revise/")

    gus.open("/queue/").press("Approve")
    assert character_points(table) == (own + 3, other + 3)
    assert "Everyone has had these awards." in gus.open(table.url("catch_up", 1))


def test_a_mend_replaces_the_awards_that_wait(table, gus):
    own, other = character_points(table)
    table.close_out(party__points="3")

    mend(table.gm, table).press("Record it")
    assert character_points(table) == (own, other + 5)

    gus.approve(table.gm.character.proposals.get(status="waiting"))
    assert character_points(table) == (own + 5, other + 5)


def test_awards_that_wait_are_withdrawn_for_one_who_was_absent_after_all(table, gus):
    table.close_out(party__points="3")

    mend(table.gm, table, present=table.player.character.pk).press("Record it")

    assert table.gm.character.proposals.get().status == "withdrawn"


def test_a_catch_up_does_not_double_the_awards_that_wait(table, gus):
    own, other = character_points(table)
    table.close_out(party__points="3")

    gus.open(table.url("catch_up", 1)).press("Preview", awarded=table.gm.character.pk).press("Record it")

    assert character_points(table) == (own + 3, other + 3)
    assert table.gm.character.proposals.get().status == "withdrawn"


def is_reminded(person, table):
    return "need mending" in person.open(table.url("campaign"))


def test_approved_awards_are_for_the_other_gm_to_mend_or_undo(table, gus):
    own, other = character_points(table)
    table.close_out(party__points="3")
    gus.open("/queue/").press("Approve")

    preview = mend(table.gm, table)
    assert "You play Oru, so this can't change the awards there." in preview
    preview.press("Record it")
    assert character_points(table) == (own + 3, other + 5)
    assert "needs you to mend Oru's awards" in notices_of(gus.user).latest("pk").text

    assert "need mending" not in table.player.open(table.url("campaign"))
    form = gus.open(table.url("campaign")).follow("Mend them")
    assert "This was mended by a GM who plays Oru" in form
    journal = form.press("Preview").press("Record it")
    assert character_points(table) == (own + 5, other + 5)
    assert {text_of(each) for each in journal.soup.select(".feed .tag")} == {"Mended"}
    assert not is_reminded(gus, table)

    table.gm.open(table.url("undo_close_out", 1)).press("Undo", reason="Wrong night.")
    assert character_points(table) == (own + 5, other)


@pytest.fixture
def approved(table, gus):
    """Close out a game session with 3 points, and return what Oru had before it."""
    before = table.gm.sheet.character_points
    table.close_out(party__points="3")
    gus.open("/queue/").press("Approve")
    return before


def test_the_other_gm_takes_back_the_awards_of_one_who_was_absent_after_all(table, gus, approved):
    mend(table.gm, table, present=table.player.character.pk).press("Record it")

    gus.open(table.url("mend_close_out", 1)).press("Preview").press("Record it")

    assert table.gm.sheet.character_points == approved


def test_only_the_other_gm_can_decline_to_mend(table, gus, approved):
    mend(table.gm, table).press("Record it")

    for person, is_still_asked in ((table.gm, True), (gus, False)):
        mend(person, table, left_out=table.gm.character.pk).press("Record it")
        assert is_reminded(gus, table) == is_still_asked
    assert table.gm.sheet.character_points == approved + 3


def test_a_request_to_mend_ends_when_the_mend_is_reversed_or_the_awards_are_undone(table, gus, approved):
    mend(table.gm, table).press("Record it")
    table.gm.open(table.url("mend_close_out", 1)).press("Preview", {"party.points": "3"}).press("Record it")
    assert not is_reminded(gus, table)

    mend(table.gm, table).press("Record it")
    journal = gus.open(table.url("undo_close_out", 1)).press("Undo", reason="Wrong night.")
    assert not is_reminded(gus, table)
    assert "Undone" in journal


def test_a_campaign_is_deleted_with_its_requests_to_mend(table, gus, approved):
    mend(table.gm, table).press("Record it")

    delete_campaign(campaign=table.campaign, gm=gus.user)

    assert not MendRequest.objects.exists()
