"""Starting a campaign and making a character through the API."""

import pytest

from campaigns.campaign import operations
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.common import rate_limits
from campaigns.common.models import Receipt
from campaigns.deletion.operations import delete_campaign, delete_character
from campaigns.game_editor import sent_files
from tests.api.script import Script
from tests.site.making import FINISH, PLAYBOOKS, SEER
from tests.site.table import Person, Table
from tests.steps import step

pytestmark = pytest.mark.django_db

WITH_LIBRARY = """
title = "Ash"
[groups.Charms]
list = true
others = "allow"
[[library]]
kind = "Charms"
name = "Ember"
"""


@pytest.fixture
def gail():
    return Script.of(Person("gail"))


def add(person, **body):
    return Script.of(person).post(f"/campaigns/{person.table.id}/characters", **{"name": "Oru"} | body)


@pytest.mark.parametrize(
    ("game", "system", "title"),
    [("c22", "c22", None), ("spend-xp", "custom", "Spend XP"), ("custom", "custom", "The Ash Road")],
)
def test_a_campaign_is_started_from_a_slug(gail, game, system, title):
    started = gail.post("/campaigns", key=None, name=" The  Ash Road ", game=game)

    read = gail.get(f"/campaigns/{started['id']}")
    assert (read["name"], read["system"], read["role"]) == ("The Ash Road", system, "gm")
    assert read["house_rules"].get("title") == title
    assert read["id"] == started["id"]


def test_a_game_file_brings_its_library_and_a_long_one_is_tried_in_a_child_process(gail, monkeypatch):
    tried = []
    monkeypatch.setattr(sent_files, "run_in_child_process", lambda call, **limits: tried.append(call()))

    started = gail.post("/campaigns", name="Ash", game_file=WITH_LIBRARY + "#" * 1_500_000)

    assert [row["name"] for row in gail.get(f"/campaigns/{started['id']}/library")["items"]] == ["Ember"]
    assert len(tried) == 1


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({}, "invalid", "needs a game. Give either game or game_file."),
        ({"game": "c22", "game_file": WITH_LIBRARY}, "invalid", "either game or game_file"),
        ({"game": "file"}, "invalid", "fate-core"),
        ({"game": "c22", "name": " "}, "invalid", "name"),
        ({"game_file": "title ="}, "refused", "Line 1 isn't TOML"),
        ({"game_file": "#" * 8_500_000}, "too_large", "8 MB"),
    ],
    ids=range(6),
)
def test_a_campaign_that_cannot_be_started_says_why(gail, body, code, cause):
    answer = gail.post("/campaigns", **{"name": "Ash"} | body)

    assert answer["code"] == code
    assert cause in answer["message"]
    assert not Campaign.objects.exists()


def test_starting_campaigns_has_the_limits_of_the_page(gail, monkeypatch):
    monkeypatch.setattr(operations, "MAX_CAMPAIGNS", 1)
    monkeypatch.setattr(rate_limits, "IMPORTS", rate_limits.RateLimit("imports", 1, rate_limits.MINUTE))

    assert gail.post("/campaigns", name="Ash", game_file=WITH_LIBRARY).status == 200
    assert gail.post("/campaigns", name="Ash", game_file=WITH_LIBRARY).error == (429, "rate_limited")
    assert "which is the most" in gail.post("/campaigns", name="Ash", game="c22")["message"]


def test_a_repeat_adds_nothing_and_its_answer_is_deleted_with_what_it_names(gail):
    first, again = (gail.post("/campaigns", key="one", name="Ash", game="c22") for _ in range(2))
    path = f"/campaigns/{first['id']}/characters"
    added, added_again = (gail.post(path, key="two", name="Oru") for _ in range(2))
    assert (first, added) == (again, added_again)

    character = Character.objects.get()
    delete_character(character=character, actor=character.player)
    assert Receipt.objects.count() == 1
    delete_campaign(campaign=Campaign.objects.get(), gm=character.player)
    assert not Receipt.objects.exists()


def test_the_games_new_character_plays_or_waits_as_on_the_pages(table):
    waiting = add(table.other)

    assert waiting["status"] == "new"
    assert [each["id"] for each in Script.of(table.gm).get("/queue")["proposals"]] == [waiting["proposal_id"]]
    guest = add(table.gm, for_guest=True)
    assert (guest["status"], guest["player"], guest["proposal_id"]) == ("active", None, None)
    assert add(table.other, for_guest=True).error == (403, "forbidden")


def test_a_sheet_from_paper_is_checked_and_a_players_waits():
    table = Table.playing("spend-xp")

    assert add(table.player)["status"] == "active"
    assert add(table.player, sheet={"sessions": 3})["status"] == "new"
    accepted = add(table.gm, sheet={"sessions": 3})
    assert (accepted["status"], accepted["sheet"]["sessions"]) == ("active", 3)
    assert "Wings" in add(table.gm, sheet={"stats": {"Wings": 1}})["message"]
    assert add(table.gm, sheet={"stats": 7}).error == (422, "invalid")


def test_a_client_makes_a_character_from_the_offers():
    table = Table.playing(PLAYBOOKS)
    script, added = Script.of(table.player), add(table.player)
    path = f"/characters/{added['id']}"
    assert (added["status"], added["sheet"]["creating"], added["proposal_id"]) == ("new", True, None)

    offers = {each["step"]["step"]: each for each in script.get(f"{path}/offers")["offers"]}
    assert "Playbook" in offers["finish"]["refusal"]
    assert offers["pick"]["step"]["choice"] == "Playbook"
    steps = [*SEER[:2], offers["assign"]["step"]]
    preview = script.post(f"{path}/preview", steps=steps)
    assert "still being made" in preview["refusal"]
    assert FINISH in [each["step"] for each in preview["offers"] if not each["refusal"]]
    assert script.post(f"{path}/submit", steps=steps, version=added["version"]).error == (422, "refused")

    assert (
        script.post(f"{path}/submit", steps=[*steps, FINISH], version=added["version"])["entry"]["number"]
        == 0
    )
    assert script.get(path)["status"] == "active"


def test_a_player_cannot_dodge_creation_with_a_sheet_or_dice_of_their_own():
    table = Table.playing(PLAYBOOKS.replace("spreads = [", 'roll = "d3"\nspreads = ['))

    assert "nothing added" in add(table.player, sheet={"creating": True, "points": {"XP": 50}})["message"]
    assert add(table.player, sheet={})["proposal_id"]
    added = add(table.player, sheet={"creating": True})
    ones = dict.fromkeys(["Grit", "Sharp", "Charm", "Weird"], 1)
    rolled = step("assign", stage="Stats", values=ones, rolls={name: [1] for name in ones})
    steps = [*SEER[:2], rolled, FINISH]

    answer = Script.of(table.player).post(
        f"/characters/{added['id']}/submit", steps=steps, version=added["version"]
    )

    assert answer.error == (422, "refused")
    assert Character.objects.get(pk=added["id"]).is_being_made
