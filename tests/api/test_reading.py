"""Reading campaigns, sheets and histories."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import rules
from campaigns.advancement import undo as undoing
from campaigns.characters.models import Character
from tests.api.script import Script
from tests.site.pages import Visitor
from tests.site.test_character_files import ZOE, newest, paste
from tests.steps import plain_advancement, spend, step, talent_advancement

pytestmark = pytest.mark.postgres


def test_from_the_campaigns_to_a_sheet(table, player):
    [campaign] = player.get("/campaigns")["campaigns"]
    [character] = player.get(f"/campaigns/{campaign['id']}")["characters"]
    read = player.get(f"/characters/{character['id']}")

    assert campaign == {
        "id": table.id,
        "name": "The Cinder Run",
        "system": "ron-d6",
        "role": "player",
        "archived": False,
    }
    assert (read["name"], read["player"], read["status"]) == ("Vesna", "pat", "active")
    assert read["sheet"]["attributes"]["Agility"] == "3D"


def test_what_is_private_stays_so(table, player, gm, vesna):
    hidden = table.accept(table.other, "Oru")
    Character.objects.filter(pk=hidden.pk).update(is_private=True)
    Character.objects.update(notes="Owes Tam.", gm_notes="A traitor.")
    table.close_out(gm_notes="A traitor.")
    campaign = f"/campaigns/{table.id}"

    assert [each["name"] for each in player.get(campaign)["characters"]] == ["Vesna"]
    assert [each["name"] for each in gm.get(campaign)["characters"]] == ["Oru", "Vesna"]
    assert player.get(f"/characters/{hidden.pk}").error == (404, "not_found")
    for path in (campaign, vesna, f"{vesna}/history", f"{vesna}/export"):
        assert "traitor" not in str(player.get(path))
    assert player.get(f"{vesna}/export")["notes"] == "Owes Tam."
    assert "notes" not in Script.of(table.other).get(f"{vesna}/export")


def test_a_history_comes_in_pages_that_new_entries_do_not_shift(table, player, vesna):
    for _ in range(3):
        table.player.submit(spend())

    first = player.get(f"{vesna}/history?limit=2")
    table.player.submit(spend())
    last = player.get(f"{vesna}/history?limit=2&before={first['next_before']}")

    assert [each["number"] for each in first["entries"] + last["entries"]] == [3, 2, 1, 0]
    assert last["next_before"] is None


def test_a_history_shows_who_did_what_and_what_was_undone(table, player, vesna):
    table.gm.approve(table.player.propose(*talent_advancement()))
    undoing.undo(
        undos={table.player.character: [1]}, author=table.gm.user, reason="No.", idempotency_key=uuid4()
    )

    undo, entry, _ = player.get(f"{vesna}/history")["entries"]

    assert (entry["author"], entry["approver"], entry["story"]) == ("pat", "gail", "She owes me.")
    assert (entry["undone_by"], undo["undo"]) == (2, [1])


def test_the_names_in_an_imported_file_are_not_linked_to_accounts(table, gm):
    paste(table.other, ZOE)
    [waiting] = gm.get("/queue")["proposals"]
    gm.post(f"/proposals/{waiting['id']}/approve", revision=waiting["revision"])

    accepted, *earlier = gm.get(f"/characters/{newest().pk}/history")["entries"]

    assert (accepted["imported"], accepted["approver"]) == (False, "gail")
    assert {(each["imported"], each["author"], each["approver"]) for each in earlier} == {(True, None, None)}


def test_an_export_replays_to_the_sheet(table, player, vesna):
    table.player.submit(*plain_advancement())

    assert rules.replay(dict(player.get(f"{vesna}/export")))["sheet"] == player.get(vesna)["sheet"]


def test_no_query_count_grows_with_the_party_the_queue_or_the_history(table, gm, vesna):
    def grow(name):
        person = table.seat(name)
        table.accept(person, name, advancements=1)
        person.propose(*talent_advancement())
        table.gm.award(table.player.character, step("award_points", points=1))
        table.close_out()

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            assert gm.get(path).status == 200
        return len(captured)

    paths = ["/campaigns", f"/campaigns/{table.id}", f"{vesna}/history", f"{vesna}/export", "/queue"]
    grow("ann")
    gm.get("/campaigns")
    before = list(map(queries, paths))
    grow("bob")
    grow("cy")

    assert list(map(queries, paths)) == before


def test_the_reference_page_has_every_endpoint_and_links_only_to_this_site(db):
    page = Visitor().open("/api/")
    document = page.follow("the OpenAPI document").response.json()
    links = [tag.get("href") or tag["src"] for tag in page.soup.select("[href], [src]")]

    for path, methods in document["paths"].items():
        for method in methods:
            assert [method.upper(), path] in [line.get_text().split() for line in page.soup.select("h3 + p")]
    assert [link for link in links if link[0] not in "/#" or link.startswith("//")] == []
    assert [link for link in links if link[0] == "#" and not page.soup.find(id=link[1:])] == []
    assert not page.soup.select("style, [style], script:not([src])")
