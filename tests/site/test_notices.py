import pytest

from campaigns.pages.live_events import CHANGED
from tests.site.pages import Visitor
from tests.site.table import Person
from tests.steps import spend, step, talent_advancement


def notices(person):
    return [link.get_text() for link in person.open("/notices/").soup.select("main li a")]


def test_the_player_and_the_gm_are_notified_of_each_others_actions(table):
    proposal = table.player.propose(*talent_advancement())
    table.gm.open(proposal).press("Comment", text="Who?")
    table.player.open(proposal).press("Comment", text="Her.")
    table.gm.approve(proposal)
    table.gm.award(table.player.character, step("grant_advancement"))
    table.gm.award(table.player.character, step("award_points", points=1))

    assert notices(table.gm)[:2] == ["pat commented on Vesna's proposal.", "pat sent Vesna's proposal."]
    assert notices(table.player) == [
        "Vesna has 1 advancement to spend.",
        "gail approved Vesna's proposal.",
        "gail commented on Vesna's proposal.",
        "gail approved Vesna's starting sheet.",
    ]
    assert notices(table.other) == []


def test_the_count_clears_once_they_are_read(table):
    assert "Notices 1" in table.player.open("/")

    table.player.open("/notices/")

    assert "Notices pat" in table.player.open("/")


def test_answering_a_proposal_clears_its_notice(table):
    proposal = table.player.propose(*talent_advancement())
    assert "Notices 1" in table.gm.open("/")

    table.gm.approve(proposal)

    assert "Notices gail" in table.gm.open("/")


def test_someone_who_leaves_loses_the_campaigns_notices(table):
    table.player.open(table.url("people")).follow("Leave").press("Leave")

    assert notices(table.player) == []


def events_for(person, page):
    seen = page.soup.select_one("[data-seen-changes]")["data-seen-changes"]
    return person.client.get("/events/", {"seen": seen}).content.decode()


def test_a_page_tells_a_stranger_nothing_of_whether_it_has_changed(table, django_assert_num_queries):
    page, strangers = table.player.open(table.campaign), (Visitor(), Person("stranger"))
    # The session, its user, their seats and the campaigns' counts.
    with django_assert_num_queries(4):
        assert events_for(table.player, page) == ""
    assert {events_for(each, page) for each in strangers} == {CHANGED}

    table.player.submit(spend())

    assert {events_for(each, page) for each in strangers} == {CHANGED}


CHANGES = {
    "an entry": lambda table: table.player.submit(spend()),
    "a proposal": lambda table: table.player.propose(*talent_advancement()),
    "a house rule": lambda table: table.gm.change_house_rules(attribute_pips=2),
    "a game session": lambda table: table.close_out(),
    "a note": lambda table: (
        table.player.page("character").follow("Write notes").press("Save the notes", notes="Run.")
    ),
    "a name": lambda table: table.player.page("character_details").press("Save", name="Kade"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_page_hears_nothing_until_something_changes(table, change):
    page = table.gm.open(table.campaign)
    table.player.page("level_up").press("Advance to")
    Person("stranger").open("/campaigns/new/").press("Start the campaign", name="Elsewhere", game="ron-d6")
    assert events_for(table.gm, page) == ""

    CHANGES[change](table)

    assert events_for(table.gm, page) == CHANGED


def test_spending_clears_the_notice_of_something_to_spend(table):
    table.player.open("/notices/")
    table.gm.award(table.player.character, step("grant_advancement"))
    assert "Notices 1" in table.player.open("/")

    table.player.propose(*talent_advancement())

    assert "Notices pat" in table.player.open("/")
