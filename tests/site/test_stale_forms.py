"""Forms that are sent again, or sent after the world has moved on."""

from campaigns.approvals import negotiation
from tests.steps import talent_advancement


def test_an_award_form_sent_again_is_new_only_if_its_answers_are(table):
    form = table.gm.open(table.url("award", "award_points"))

    for points in ("2", "2", "3"):
        form.press("Award", {"award_points.points": points})

    assert table.player.sheet.character_points == 6 + 2 + 3


def test_a_character_form_sent_again_makes_another_only_under_other_answers(table):
    form = table.other.open(table.url("new_character"))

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

    negotiation.ask(proposal=proposal, gm=table.gm.user, text="Who is she?")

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
