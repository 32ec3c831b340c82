"""What the third release stored opens whole: classes, creation, shared sheets, the stash, plans and pages."""

import gzip
import json

import pytest

from campaigns.campaign.models import Campaign
from campaigns.game_editor.game_sources import game_file_of, start_campaign_with_own_game
from rules import replay
from rules.games.custom.files import read_game_file
from tests.hosting.test_backups import FORMATS, ON_SQLITE
from tests.remote import Remote
from tests.server import Server, levelbook
from tests.site.table import Table
from tests.site.test_character_files import accepted

STORED = FORMATS / "release-3"
GAME = (STORED / "game.toml").read_bytes()
SHOWN = {
    "/campaigns/6/": ["The thirteenth toll", "Gold pieces"],
    "/campaigns/6/search/?q=sleeper": ["It lies under The Belfry"],
    "/campaigns/6/schedule/": ["The back room at the Heron"],
    "/characters/21/": ["Life Domain", "Spirit Guardians", "Common, Dwarvish and Giant", "Holy symbol"],
    "/characters/26/": ["Night Ferry", "A dry dock behind the eel market"],
    "/queue/": ["Grappler", "It also takes his STR to 18."],
}


def assert_is_the_third_releases_site(folder, settings=None):
    with Server(folder, settings=settings) as server:
        gm = Remote(server, "gm")
        for path, texts in SHOWN.items():
            page = gm.open(path)
            assert [text for text in texts if text not in page] == [], path
        assert read_game_file(gm.open("/campaigns/7/game.toml?secrets=yes").body) == read_game_file(GAME)
        assert "Approved" in gm.press(gm.open("/queue/"), "Approve").soup.text.title()
    assert "Replayed 28 ledgers. None differs." in levelbook(folder, "verify", settings=settings)


@pytest.mark.slow
@pytest.mark.postgres
def test_its_backup_restores(tmp_path):
    assert "8 accounts, 8 campaigns and 28 characters" in levelbook(
        tmp_path, "restore", STORED / "backup.zip"
    )

    assert_is_the_third_releases_site(tmp_path)


@pytest.mark.slow
def test_its_database_opens(tmp_path):
    (tmp_path / "data").mkdir()
    database = gzip.decompress((STORED / "database.sqlite3.gz").read_bytes())
    (tmp_path / "data" / "levelbook.sqlite3").write_bytes(database)

    assert_is_the_third_releases_site(tmp_path, ON_SQLITE)


@pytest.mark.parametrize("name", ["character.json", "shared-sheet.json"])
def test_its_character_files_import_with_all_that_they_hold(db, name):
    table, text = Table.playing(GAME.decode()), (STORED / name).read_text("utf-8")

    character = accepted(table, text)

    stored = json.loads(text)
    again = json.loads(table.gm.client.get(f"/characters/{character.pk}/export/").getvalue())
    kept = ("name", "shared", "description", "marks", "texts")
    assert {key: again.get(key) for key in kept} == {key: stored.get(key) for key in kept}
    assert replay(again) == replay(stored) == {"sheet": character.sheet_json}


def test_its_character_file_in_the_second_format_replays_through_a_change_of_game():
    stored = json.loads((STORED / "character-format-2.json").read_text("utf-8"))

    assert stored["format_version"] == 2
    assert replay(stored)["sheet"]["points"] == {"Coin": 9, "XP": 2, "Favours": 0}


def test_its_game_file_starts_a_campaign_with_its_crew_and_both_libraries(table):
    game = read_game_file(GAME)

    campaign = start_campaign_with_own_game(gm=table.gm.user, name="Again", game=game, time_zone="UTC")

    again = game_file_of(Campaign.objects.get(pk=campaign.pk), with_secrets=True)
    assert again.game == game.game
    for kind, example in (("", "Hunt"), ("Crew", "Night Ferry")):
        names = {row.name for row in game.libraries[kind]}
        assert {row.name for row in again.libraries[kind]} == names >= {example}
