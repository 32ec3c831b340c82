"""Forms that are sent again, or sent after the data behind them has changed."""

from campaigns.approvals import negotiation
from tests.steps import spend, talent_advancement


def test_an_award_form_sent_again_is_new_only_if_its_answers_are(table):
    form = table.gm.open(table.url("award", "award_points"))

    for points in ("2", "2", "3"):
        form.press("Award", {"award_points.points": points})

    assert table.player.sheet.character_points == 6 + 2 + 3


def test_a_character_form_sent_again_makes_another_only_under_other_answers(table):
    form = table.other.open(table.url("paper_character"))

    for name in ("Oru", "Oru", "Ila"):
        form.press("Send to the GM", name=name)

    assert sorted(each.name for each in table.other.user.characters.all()) == ["Ila", "Oru"]


def test_a_used_close_out_form_says_so_and_keeps_what_was_typed(table):
    form = table.gm.open(table.url("close_out"))
    form.press("Preview", title="The Blockade").press("Record it")

    again = form.press("Preview", title="The Siege")

    assert "Game session 1 is in the journal already" in again
    assert table.campaign.game_session_count == 1
    again.press("Preview").press("Record it")
    assert str(table.campaign.game_sessions.get(number=2)) == "#2 The Siege"


def test_an_old_settings_form_leaves_another_gms_change_alone(table):
    old = table.gm.open(table.url("settings"))
    table.seat("gus", "gm").open(table.url("settings")).press("Save settings", name="Embers")

    old.press("Save settings", time_zone="Europe/Oslo")

    assert (table.campaign.name, table.campaign.time_zone) == ("Embers", "Europe/Oslo")
    conflict = old.press("Save settings", name="Ashes")
    assert "Someone else has changed “Campaign name” to: Embers" in conflict
    conflict.press("Save settings")
    assert table.campaign.name == "Ashes"


def test_a_question_from_the_gm_leaves_the_players_revision_in_place(table):
    proposal = table.player.propose(*talent_advancement())
    table.player.open(proposal).follow("Change it").press("Start over", story="Second thoughts.")

    negotiation.ask(proposal=proposal, gm=table.gm.user, text="Who is she?", revision=proposal.revision)

    assert table.player.open(proposal).follow("Change it").value("story") == "Second thoughts."


def test_a_story_typed_into_a_form_that_has_closed_is_shown(table):
    proposal = table.player.propose(*talent_advancement())
    form = table.player.open(proposal).follow("Change it")
    table.gm.approve(proposal)

    assert "This was not sent: “Second thoughts.”" in form.press("Start over", story="Second thoughts.")


def test_a_reply_typed_before_approving_joins_the_thread(table):
    proposal = table.player.propose(*talent_advancement())

    table.gm.open(proposal).press("Approve", text="Use her well.")

    assert "Use her well." in table.player.open(proposal)
    assert "Patron" in table.player.sheet.talents


def test_an_undone_proposal_says_so(table):
    proposal = table.gm.approve(table.player.propose(*talent_advancement()))
    undo = f"/characters/{proposal.character_id}/history/{proposal.entry.number}/undo/"

    table.gm.open(undo).press("Undo", reason="Too soon.")

    assert "It was undone later." in table.player.open(proposal)


def test_no_notice_leads_to_a_page_that_is_gone(table):
    table.player.propose(*talent_advancement())
    table.gm.open(table.player.character).follow("Details").press("Hand over", player=table.other.user.pk)
    table.other.open(table.other.bring("Oru")).follow("Details").follow("Delete").press("Delete", name="Oru")

    for person in (table.gm, table.player):
        for link in person.open("/notices/").soup.select("main a"):
            assert person.open(link["href"]).status == 200
    assert "gail handed Vesna to another player." in table.player.open("/notices/")


def test_a_counter_offer_is_shown_again_if_the_sheet_changed_before_it_was_accepted(table):
    proposal = table.player.propose(*talent_advancement())
    form = table.gm.open(proposal).follow("Counter")
    form.press("Add this award", {"award_points.points": "3"}).press("Send the counter-offer")
    offer = table.player.open(proposal)
    table.player.submit(spend())

    again = offer.press("Accept the offer")

    assert "changed while this was open" in again
    assert table.player.sheet.talents == {}
    again.press("Accept the offer")
    assert list(table.player.sheet.talents) == ["Patron"]


def test_a_returned_proposal_is_not_sent_again_at_a_price_that_was_not_seen(table):
    proposal = table.player.propose(*talent_advancement())
    negotiation.ask(proposal=proposal, gm=table.gm.user, text="Why?", revision=proposal.revision)
    page = table.player.open(proposal)
    table.player.submit(spend())

    assert "changed while this was open" in page.press("Send my proposal again")
    assert "Nothing waits" in table.gm.open("/queue/")


def test_a_counter_offer_that_changed_in_another_tab_is_not_sent(table):
    proposal = table.player.propose(*talent_advancement())
    first = table.gm.open(proposal).follow("Counter").press("Add this award", {"award_points.points": "1"})
    first.press("Add this award", {"award_points.points": "50"})

    assert "changed in another tab" in first.press("Send the counter-offer")
    assert "Accept the offer" not in table.player.open(proposal)


def test_a_question_is_no_counter_offer_to_accept(table):
    proposal = table.player.propose(*talent_advancement())
    asked = negotiation.ask(proposal=proposal, gm=table.gm.user, text="Why?", revision=proposal.revision)
    shown = {"revision": asked.revision, "seen": table.player.character.version}

    assert "no counter-offer to accept" in table.player.post(f"{asked.get_absolute_url()}accept/", shown)
    assert table.player.sheet.talents == {}


def test_two_edits_of_a_starting_sheet_are_both_kept(table):
    oru = table.other.bring("Oru")
    form = table.other.page("edit_start")
    table.gm.open(f"/characters/{oru.pk}/starting-sheet/").press("Save", {"sheet.attributes.Strength": "4D"})

    again = form.press("Send to the GM", {"sheet.attributes.Agility": "3D"})
    assert "now has both changes" in again
    again.press("Send to the GM")

    assert [str(table.other.sheet.attributes[name]) for name in ("Strength", "Agility")] == ["4D", "3D"]


def test_a_story_is_shown_again_if_its_character_retired_meanwhile(table):
    form = table.player.page("level_up").press("Advance to")
    table.player.page("character_details").press("Retire")

    page = form.press("Apply now", story="She trained all winter.")

    assert "Vesna is retired" in page
    assert "This was not sent: “She trained all winter.”" in page


def test_a_close_out_and_a_catching_up_that_are_sent_twice_count_once(table):
    closing = table.gm.open(table.url("close_out")).press("Preview", {"party.points": "3"}, title="Ash")
    closing.press("Record it")
    journal = closing.press("Record it")
    late = table.accept(table.other, "Late")
    catching_up = journal.follow("Catch someone up").press("Preview", awarded=late.pk)

    catching_up.press("Record it")

    assert catching_up.press("Record it").url == journal.url == table.url("game_session", 1)
    assert (table.player.sheet.character_points, table.other.sheet.character_points) == (9, 9)
