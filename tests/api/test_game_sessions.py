"""Planning game sessions, and listing the planned and the played."""

import pytest

from campaigns.characters.models import Character
from campaigns.deletion.operations import delete_campaign
from campaigns.players.models import User
from campaigns.schedule.answering import add_to_table, tick_date
from campaigns.schedule.models import PlannedGameSession
from campaigns.schedule.planning import cancel
from tests.deletion.traces import tables_with
from tests.schedule.evenings import evening, news, plan

CRYPT = {"title": "The Crypt", "starts_at": "2099-01-09T19:00:00+01:00"}


@pytest.fixture
def path(table):
    return f"/campaigns/{table.id}/game-sessions"


def test_a_bot_plans_a_game_session_and_the_party_hears(table, gm, player, path):
    planned = gm.post(path, key=None, **CRYPT, place="The Crown", pitch="Bring rope.", places=4)

    assert (planned["state"], planned["gm"], planned["places"]) == ("planned", "gail", 4)
    assert (planned["starts_at"], planned["ends_at"]) == ("2099-01-09T18:00:00Z", "2099-01-09T22:00:00Z")
    assert player.get(path) == {"game_sessions": [planned | {"gm_notes": None}], "next_offset": None}
    assert news(table.other)[-1].startswith("gail planned a game session: The Crypt")
    assert "Bring rope." in table.player.open(table.url("planned_game_session", planned["id"]))


def test_a_request_sent_twice_plans_once_and_its_answer_goes_with_the_campaign(table, gm, path):
    first = gm.post(path, key="once", **CRYPT)
    User.objects.filter(username="gail").update(username="gale")

    assert gm.post(path, key="once", **CRYPT) == first | {"gm": "gale"}
    assert gm.post(path, key="once", **CRYPT | {"title": "Another"}).error == (409, "key_reused")
    assert PlannedGameSession.objects.count() == 1
    delete_campaign(campaign=table.campaign, gm=table.gm.user)
    assert tables_with("The Crypt") == set()


def test_a_time_that_could_be_misread_is_refused(gm, path):
    for starts_at, why in {
        "2099-01-09T19:00:00": "starts_at must have a time and its offset from UTC",
        "2099-01-09": "starts_at must have a time and its offset from UTC",
        "Friday": "starts_at must be a date and a time",
        4071661200: "starts_at must be a date and a time",
        "9999-12-31T23:59:59-23:00": "year must be from 2000 to 2099",
        "0001-01-01T00:00:00+23:00": "year must be from 2000 to 2099",
    }.items():
        refused = gm.post(path, title="The Crypt", starts_at=starts_at)
        assert refused.status == 422
        assert why in refused["message"]
    assert not PlannedGameSession.objects.exists()


@pytest.mark.postgres
def test_the_list_has_what_is_next_and_then_the_past_in_pages(table, player, path):
    table.close_out("First")
    table.close_out("Second")
    plan(table, 3, 4, title="Undecided")
    plan(table, 14, title="Later")
    plan(table, 7, title="Next")
    cancel(planned=plan(table, 2, title="Off"), gm=table.gm.user)
    PlannedGameSession.objects.filter(pk=plan(table, title="Forgotten").pk).update(starts_at=evening(-3))

    def listed(query):
        page = player.get(f"{path}?{query}")
        return [f"{each['title']} {each['state']}" for each in page["game_sessions"]], page["next_offset"]

    assert listed("limit=2") == (["Next planned", "Later planned"], 2)
    assert listed("limit=3&offset=2") == (["Undecided planned", "Forgotten over", "Second played"], 5)
    assert listed("limit=2&offset=5") == (["First played", "Off cancelled"], None)
    assert listed("state=played") == (["Second played", "First played"], None)
    assert listed("offset=7") == ([], None)


def test_a_player_reads_the_answers_without_notes_or_hidden_characters(table, gm, player, path):
    kip, guest = table.accept(table.other, "Kip"), table.gm.bring("Stranger", for_guest=True)
    planned, undecided = plan(table, title="Crypt", gm_notes="The mole."), plan(table, 8, 9)
    table.player.open(planned).press("Yes")
    table.other.open(planned).press("Yes")
    add_to_table(planned=planned, gm=table.gm.user, character_id=guest.pk)
    tick_date(
        planned=undecided, actor=table.other.user, date_id=undecided.offered_dates.last().pk, is_ticked=True
    )
    table.gm.open(table.url("close_out_planned", planned.pk)).press("Preview").press("Record it")
    Character.objects.filter(pk__in=[kip.pk, guest.pk]).update(is_private=True)
    vesna = {"id": table.player.character.pk, "name": "Vesna"}

    offered, played = player.get(path)["game_sessions"]

    assert [each["ticked_by"] for each in offered["offered_dates"]] == [[], ["olly"]]
    assert (played["id"], played["number"], played["state"]) == (planned.pk, 1, "played")
    assert played["answers"] == [
        {"player": "pat", "character": vesna, "reply": "yes"},
        {"player": "olly", "character": None, "reply": "yes"},
    ]
    assert (played["present"], played["gm_notes"]) == ([vesna], None)
    for_gm = gm.get(path)["game_sessions"][1]
    assert [each["character"]["name"] for each in for_gm["answers"]] == ["Vesna", "Kip", "Stranger"]
    assert (len(for_gm["present"]), for_gm["gm_notes"]) == (3, "The mole.")
