"""After each turn of events, people are told what happened and can go on."""

from datetime import timedelta

import pytest

from campaigns.campaign import seats
from campaigns.campaign.models import Role
from tests.site.pages import Visitor, text_of
from tests.site.table import PASSWORD, Person
from tests.site.test_level_up import begin_advancement, complete_form, with_talent
from tests.site.test_states import counter
from tests.steps import step, talent_advancement


@pytest.fixture
def proposal(table):
    return table.player.propose(*talent_advancement())


def ask(table, proposal):
    table.gm.open(proposal).press("Return with this question", text="Who is she?")


def test_an_answer_to_the_gms_question_sends_the_proposal_back(table, proposal):
    ask(table, proposal)
    url, data = table.player.open(proposal).request_for("Send my proposal again", text="My aunt.")

    table.player.post(url.replace("send-again", "comment"), data)

    assert "My aunt." in table.gm.open("/queue/")


def test_a_comment_that_was_written_before_the_question_is_no_answer(table, proposal):
    page = table.player.open(proposal)
    ask(table, proposal)

    assert "Returned" in page.press("Comment", text="Any news?")


def test_a_comment_on_a_counter_offer_leaves_it_standing(table, proposal):
    counter(table, proposal)

    assert "Accept the offer" in table.player.open(proposal).press("Comment", text="Let me think.")


def test_the_gm_can_approve_or_counter_a_returned_proposal(table, proposal):
    ask(table, proposal)
    form = (
        table.gm.open(proposal).follow("Counter-offer").press("Add this award", {"award_points.points": "1"})
    )

    form.press("Send the counter-offer").press("Approve as first asked")

    assert (list(table.player.sheet.talents), table.player.sheet.character_points) == (["Patron"], 4)


def test_the_picks_that_need_the_gm_are_marked(table):
    form = with_talent(table)
    form.press("Send to the GM", story="She owes me.")

    for page, selector in ((form, ".picks li"), (table.gm.open("/queue/"), ".steps li")):
        marked = [text_of(line) for line in page.soup.select(selector) if line.select(".tag")]
        assert [line.partition(" needs approval")[0] for line in marked] == ["Gain the 3-point talent Patron"]


def test_what_was_first_asked_stays_beside_an_accepted_counter_offer(table, proposal):
    form = table.gm.open(proposal).follow("Counter-offer").press("Take back: Gain")
    form.press("Add this talent", {"gain_talent.points": "1"}).press("Send the counter-offer")

    page = table.player.open(proposal).press("Accept the offer")

    assert "1-point talent Patron" in text_of(page.soup.select_one(".steps"))
    assert "3-point talent Patron" in page.text.partition("First asked for:")[2]


def test_after_an_undo_the_history_is_whole_and_the_timeline_says_what_came_before_it(table):
    vesna = table.player.character
    table.gm.award(vesna, step("award_points", points=1))
    complete_form(table).press("Apply now")

    history = table.gm.open(f"/characters/{vesna.pk}/history/1/undo/").press("Undo", reason="A typo.")

    assert len(history.soup.select(".timeline > li.card")) == 4
    assert "2 more came after it" in table.gm.open(vesna.entries.get(number=1))
    past = table.player.page("sheet_at_entry", 2)
    assert "Part of this sheet was undone later" in past
    assert "Entry 2, before the undo in entry 3 “Earned 1 Character Point” was undone Entry 3" in past
    assert "undone later" not in past.follow("See it after that undo")


@pytest.mark.postgres
def test_removing_someone_replaces_the_open_links(table):
    old = seats.invite(campaign=table.campaign, gm=table.gm.user, duration=timedelta(days=7))
    next_account = Visitor().open(old)

    asked = table.gm.open(table.url("people")).follow("Remove pat")
    assert "It will be replaced by a new link" in asked
    assert "Each invitation has a new link" in asked.press("Remove pat")

    assert "doesn't work" in next_account.press("Sign up and join", username="pat2", password1=PASSWORD)
    new = table.campaign.invitations.open().get()
    assert new.expires_at == old.expires_at
    assert Person("newt").open(new).press("Join").url == table.url("new_character")
    assert table.other.open(old).url == table.url("campaign")


@pytest.mark.postgres
def test_someone_who_was_removed_is_told_so_by_the_old_link_and_by_those_that_replace_it(table):
    seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)
    for name in ("pat", "olly"):
        table.gm.open(table.url("people")).follow(f"Remove {name}").press(f"Remove {name}")

    assert table.campaign.invitations.count() == 3
    for link in table.campaign.invitations.all():
        for page in (table.player.open(link), table.player.post(link.get_absolute_url())):
            assert "You were removed from this campaign" in page.soup.find(id="cause").text
    assert table.campaign.seats.count() == 1


def test_a_player_who_leaves_can_come_back_through_an_open_link(table):
    link = seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)

    asked = table.other.open(table.url("people")).follow("Leave")
    assert "You could come back through it" in asked
    asked.press("Leave")

    assert table.other.open(link).press("Join").url == table.url("new_character")


def test_the_character_and_the_proposal_of_someone_who_left_say_so(table, proposal):
    assert "has left" not in table.gm.open("/queue/")
    assert "has left" not in table.gm.open(table.campaign)

    table.gm.open(table.url("people")).follow("Remove pat").press("Remove pat")

    assert "Played by" not in table.gm.open(table.player.character)
    for page in ("/queue/", table.campaign, table.player.character):
        assert "pat has left" in table.gm.open(page)

    link = seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)
    table.player.open(link).press("Join")
    assert "Played by pat" in table.gm.open(table.player.character)


def test_a_gm_is_asked_before_stepping_down(table):
    gus = table.seat("gus", Role.GM)

    page = gus.open(table.url("people")).follow("Make player: gus")

    assert table.campaign.seats.get(user=gus.user).is_gm
    page.press("Become a player")
    assert not table.campaign.seats.get(user=gus.user).is_gm


def test_people_are_told_of_a_new_role_and_of_new_house_rules(table):
    table.gm.open(table.url("people")).press("Make GM: olly")
    table.gm.change_house_rules(attribute_pips=2)

    assert "gail made you GM in this campaign." in table.other.open("/notices/")
    notices = table.player.open("/notices/")
    assert "gail changed the house rules." in notices
    assert "3 → 2" in notices
    assert "house rules" not in table.gm.open("/notices/")


@pytest.mark.parametrize("has_other_picks", [False, True])
def test_the_sheet_tells_of_a_rejection_until_the_player_moves_on(table, has_other_picks):
    table.gm.award(table.player.character, step("grant_advancement"))
    proposal = table.player.propose(*talent_advancement())
    if has_other_picks:
        begin_advancement(table)

    table.gm.reject(proposal, "Not yet.")

    assert "gail rejected your proposal: Not yet." in table.player.page("character")
    assert "Vesna's proposal was rejected." in table.player.open("/")
    assert "rejected Vesna's proposal. Not yet." in table.player.open("/notices/")
    table.player.page("level_up").press("Start over")
    assert "rejected" not in table.player.page("character")


def test_opening_a_buttons_address_shows_a_page_with_a_way_back(table):
    page = table.player.open(f"/characters/{table.accept(table.player).pk}/dice/")

    assert (page.status, page.response["Allow"]) == (405, "POST")
    assert "This address isn't a page" in page
    assert "Go back" in page
