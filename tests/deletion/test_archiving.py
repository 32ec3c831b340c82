"""An archived campaign can be read, and not changed."""

from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.campaign import seats
from campaigns.characters.operations import edit_story
from campaigns.common.editing import Edit
from campaigns.deletion.operations import set_archived
from campaigns.membership import joining
from tests.api.script import Script
from tests.deletion.traces import play, rows
from tests.site.pages import Visitor
from tests.site.table import Person
from tests.site.test_access import CAMPAIGN, CHARACTER, ENDPOINTS, IN, PROPOSAL, URLS, fill_table
from tests.steps import spend, step, talent_advancement

REFUSED = "archived, so nothing in it can change"
STILL_OPEN = {CAMPAIGN + "archive/", CAMPAIGN + "delete/", CHARACTER + "share/revoke/"}


def archive(table):
    set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)


@pytest.mark.slow
def test_every_post_is_refused(lantern):
    table = lantern
    routes = [
        route
        for route, (methods, _) in URLS.items()
        if "post" in methods and route.startswith((CAMPAIGN, CHARACTER, PROPOSAL)) and route not in STILL_OPEN
    ]
    urls = fill_table(table)
    for seat in table.gm.user.seats.all():
        set_archived(campaign=seat.campaign, gm=table.gm.user, archived=True)
    before = rows()
    data = {"seen": "1.1", "revision": 1, "text": "Why?", "idempotency_key": uuid4()}

    for route in routes:
        person = table.gm if URLS[route][1][-1] == IN else table.player
        page = person.post(urls[route], data)
        assert (page.status, REFUSED in page) == (403, True), route
    assert rows() == before


def test_every_write_of_the_api_is_refused(lantern):
    table = lantern
    routes = [route for route, (_, _, writes, _) in ENDPOINTS.items() if writes]
    urls, gm = fill_table(table), Script.of(table.gm)
    archive(table)

    for route in routes:
        answer = gm.send(
            "post", urls[route].removeprefix("/api"), ENDPOINTS[route][3](table.player.character)
        )
        assert answer.status == 403, route
        assert REFUSED in answer["message"]
    assert gm.get(f"/campaigns/{table.id}")["archived"] is True
    assert gm.get("/queue")["proposals"] == []


def test_a_write_that_passed_the_views_check_is_refused_under_the_lock(table):
    campaign, vesna = table.campaign, table.player.character
    invitation = seats.invite(campaign=campaign, gm=table.gm.user, duration=None)
    archive(table)

    for write in (
        lambda: table.gm.award(vesna, step("award_points", points=1)),
        lambda: table.player.submit(spend()),
        lambda: table.other.bring("Oru"),
        lambda: seats.invite(campaign=campaign, gm=table.gm.user, duration=None),
        lambda: seats.revoke(invitation=invitation, gm=table.gm.user),
        lambda: joining.join(invitation=invitation, user=Person("late").user),
        lambda: edit_story(
            entry=vesna.entries.get(), author=table.player.user, edits={"story": Edit("Story", "", "Later.")}
        ),
    ):
        with pytest.raises(PermissionDenied, match=REFUSED):
            write()


def test_the_queue_the_admin_site_and_invitations_change_nothing(table):
    proposal = table.player.propose(*talent_advancement())
    invitation = seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)
    owner = Person("owner", is_superuser=True, is_staff=True)
    archive(table)
    before = rows()

    table.gm.post("/queue/approve/", {"ticked": f"{proposal.pk}.{proposal.revision}"})
    for action in ("approve", "reject"):
        data = {"action": action, "_selected_action": proposal.pk, "reason": "No."}
        assert REFUSED in owner.open("/admin/approvals/proposal/").press("Go", data)
    sign_up = {"username": "late", "password1": "a long enough one"}
    assert Visitor().post(invitation.get_absolute_url(), sign_up).status == 404
    assert rows() == before


@pytest.mark.parametrize("who", ["gm", "player", "other"])
@pytest.mark.slow
def test_pages_say_so_and_offer_nothing_that_would_be_refused(table, who):
    play(table)
    table.other.bring("Oru")
    archive(table)
    person, seen, ahead = getattr(table, who), set(), {table.url("campaign")}

    while ahead:
        seen.add(url := ahead.pop())
        page = person.open(url)
        assert page.status == 200, page
        if "Content-Disposition" in page.response or "image" in page.response["Content-Type"]:
            continue
        assert "This campaign is archived" in page
        for form in page.soup.select("main form[method=post]"):
            assert form.get("action", url).endswith(
                ("/archive/", "/vacate/", "/share/revoke/", table.url("delete_campaign"))
            )
        links = {link["href"].partition("#")[0].partition("?")[0] for link in page.soup.select("main a")}
        ahead |= links - seen - {""}
    assert table.url("print_party") in seen
    assert (table.url("export_campaign") in seen) == (who == "gm")


def test_it_leaves_the_home_page_and_comes_back_as_it_was(table):
    table.player.propose(*talent_advancement())
    table.gm.open(table.url("settings")).follow("Archive or delete").press("Archive the campaign")

    for person in (table.gm, table.player, table.other):
        home = person.open("/")
        assert "Waiting for you" not in home
        assert not home.soup.select(".tile")
        assert "Archived The Cinder Run" in home
    table.gm.open("/").follow("The Cinder Run").follow("Manage").press("Bring the campaign back")
    assert "approved" in table.gm.open("/queue/").press("Approve")


def test_people_can_still_revoke_a_link_and_leave(table):
    link = table.player.page("exports").press("Make a link").soup.select_one("#link")["value"]
    archive(table)

    assert Visitor().open(link).status == 200
    table.player.page("exports").press("Revoke")
    assert Visitor().open(link).status == 404
    assert "You have left" in table.player.open(table.url("people")).follow("Leave").press("Leave")
    assert "first bring the campaign back and make" in table.gm.open(table.url("people"))
    assert "Bring it back and make" in table.gm.post(table.url("remove_seat", table.gm.user.seats.get().pk))
