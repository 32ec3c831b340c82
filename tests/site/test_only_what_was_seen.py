"""A decision applies to what its page showed, or else says what changed."""

import pytest

from campaigns.approvals.new_characters import edit_start
from tests.api.script import Script
from tests.site.table import Person, Table
from tests.steps import talent_advancement

CHANGED = "This proposal changed after you opened it"


@pytest.fixture
def proposal(table):
    return table.player.propose(*talent_advancement())


def change(table, proposal):
    table.player.open(proposal).follow("Change it").press("Send to the GM", story="On second thoughts.")


@pytest.mark.parametrize(
    ("button", "field"), [("Reject", "reason"), ("Return with", "text"), ("Approve", "text")]
)
def test_an_old_card_decides_nothing_and_keeps_what_was_typed(table, proposal, button, field):
    card = table.gm.open("/queue/").follow("Other answers")
    change(table, proposal)

    again = card.press(button, {field: "My words."})

    assert CHANGED in again
    assert "On second thoughts." in again
    assert again.value(field) == "My words."
    proposal.refresh_from_db()
    assert proposal.is_waiting


def test_a_counter_offer_to_an_older_proposal_is_shown_again_even_after_more_picks(table, proposal):
    form = table.gm.open(proposal).follow("Counter").press("Add this award", {"award_points.points": "1"})
    change(table, proposal)

    again = form.press("Add this award", {"award_points.points": "2"}).press("Send the counter-offer")

    assert CHANGED in again
    assert "Accept the offer" not in table.player.open(proposal)
    again.press("Send the counter-offer")
    assert "Accept the offer" in table.player.open(proposal)


@pytest.mark.parametrize("action", ["approve", "reject"])
def test_the_admin_site_decides_only_the_revision_that_it_listed(table, proposal, action):
    owner = Person("ada", is_staff=True, is_superuser=True)
    listed = owner.open("/admin/approvals/proposal/")
    change(table, proposal)
    unlisted = table.other.bring("Oru").proposals.get()

    page = listed.press("Go", action=action, _selected_action=[proposal.pk, unlisted.pk], reason="No.")

    assert CHANGED in page
    assert "wasn't on the page that you saw" in page
    assert len(table.gm.open("/queue/").soup.select("article")) == 2


def test_a_script_rejects_only_what_it_has_read(table, proposal):
    change(table, proposal)
    script, path = Script.of(table.gm), f"/proposals/{proposal.pk}"

    for unseen in ({}, {"revision": None}, {"revision": proposal.revision}):
        assert script.post(f"{path}/reject", reason="No.", **unseen).error == (409, "stale")
    assert script.post(f"{path}/reject", reason="No.", revision=script.get(path)["revision"]).status == 200


def test_a_script_rejects_no_starting_sheet_that_was_changed_unseen(table):
    oru = table.other.bring("Oru")
    stronger = oru.sheet.read_start({"attributes": {"Strength": "3D"}}, table.campaign.ruleset.house)
    edit_start(character=oru, actor=table.other.user, sheet=stronger, seen=oru.sheet)

    answer = Script.of(table.gm).post(f"/proposals/{oru.proposals.get().pk}/reject", reason="No.")

    assert answer.error == (409, "stale")


def test_an_award_that_was_changed_after_its_preview_says_why_it_is_not_recorded(table):
    preview = table.gm.open(table.url("close_out")).press("Preview", {"party.points": "2"}, title="Ash")
    assert "Nothing was recorded" not in preview

    again = preview.press("Record it", {"party.points": "3"})

    assert "Nothing was recorded, because the form or a sheet changed after the preview" in again
    again.press("Record it")
    assert table.player.sheet.character_points == 9


def test_the_page_of_a_level_that_was_rolled_says_so_and_rolls_no_other(db):
    table = Table("four-color-hack")
    table.accept(table.player, xp=20)
    form, other_tab = (table.player.page("level_up").follow("Choose and roll") for _ in range(2))
    form.press("Roll the dice", {"level_up.d8": "body", "level_up.twice": "DEX"})

    back = table.player.open(form.url)

    assert "Level 2 was rolled" in back
    assert not back.soup.select("main form")
    assert "no-store" in form.response["Cache-Control"]
    assert "This was not sent: “Late.”" in other_tab.press("Roll the dice", story="Late.")
    assert table.player.sheet.level == 2
    rolling = back.follow("Go on").follow("Choose and roll")
    assert (rolling.soup.select_one("form h2").text, "You get one roll" in rolling) == ("Level 3", True)
