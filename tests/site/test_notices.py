import pytest

from campaigns.notices.live import get_change_token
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


def poll(person, page):
    return person.client.get(
        "/pulse/", {"seen": page.soup.find(attrs={"data-change-token": True})["data-change-token"]}
    ).status_code


def test_a_poll_tells_a_stranger_nothing(table, django_assert_num_queries):
    seen, stranger = get_change_token(table.player.user.pk), Visitor().client
    with django_assert_num_queries(1):
        assert table.player.client.get("/pulse/", {"seen": seen}).status_code == 204

    table.player.submit(spend())

    for guess in (seen, f"{table.player.user.pk}.{'0' * 20}", "9" * 30):
        assert "/login/" in stranger.get("/pulse/", {"seen": guess}).url


CHANGES = {
    "an entry": lambda table: table.player.submit(spend()),
    "a proposal": lambda table: table.player.propose(*talent_advancement()),
    "a house rule": lambda table: table.gm.change_house_rules(attribute_pips=2),
    "a game session": lambda table: table.close_out(),
    "a note": lambda table: table.player.page("character").press("Save the notes", notes="Run."),
    "a name": lambda table: table.player.page("character_details").press("Save", name="Kade"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_poll_answers_204_until_something_changes(table, change):
    page = table.gm.open(table.campaign)
    table.player.page("level_up").press("Advance to")
    Person("stranger").open("/campaigns/new/").press("Start the campaign", name="Elsewhere")
    assert poll(table.gm, page) == 204

    CHANGES[change](table)

    assert poll(table.gm, page) == 200


def test_spending_clears_the_notice_of_something_to_spend(table):
    table.player.open("/notices/")
    table.gm.award(table.player.character, step("grant_advancement"))
    assert "Notices 1" in table.player.open("/")

    table.player.propose(*talent_advancement())

    assert "Notices pat" in table.player.open("/")
