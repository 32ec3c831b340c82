"""A data folder from the first release, opened by this one."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from tests.remote import Remote
from tests.server import ROOT, Server, levelbook

ON_SQLITE = {"DATABASE_URL": ""}
# Django's own tables gain rows for new migrations and models.
BOOKKEEPING = ("django_migrations", "django_content_type", "auth_permission", "sqlite_sequence")
GOALS = "advancement_savedgoal"
# Today's names for the first release's tables and columns.
NEW_TABLES = {
    GOALS: "goals_savedgoal",
    "players_tally": "common_ratelimitcount",
    "handouts_sharelink": "transfer_sharelink",
    "levelbook_probe": "server_probe",
    "levelbook_secretkey": "server_secretkey",
}
NEW_COLUMNS = {
    "key": "idempotency_key",
    "did": "action",
    "pulse": "change_count",
    "telling": "summary",
    "moves": "balance_changes",
    "kinds": "step_counts",
    "hearsay": "imported_metadata",
}


@pytest.fixture
def database(tmp_path):
    file = tmp_path / "data" / "levelbook.sqlite3"
    file.parent.mkdir()
    file.write_bytes(gzip.decompress((ROOT / "tests" / "formats" / "database-1.sqlite3.gz").read_bytes()))
    return file


def tables(database):
    with closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        names = [
            row["name"] for row in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {
            name: [dict(row) for row in connection.execute(f"SELECT * FROM {name} ORDER BY rowid")]
            for name in names
            if name not in BOOKKEEPING
        }


def test_upgrading_renames_and_adds_columns_converts_deck_goals_and_leaves_all_else_as_it_was(
    tmp_path, database
):
    with closing(sqlite3.connect(database)) as connection, connection:
        [notice] = connection.execute("SELECT min(id) FROM notices_notice").fetchone()
        connection.execute(
            "INSERT INTO notices_message (notice_id, subjects, text, story, url, is_test, attempts, due_at, "
            "created_at) VALUES (?, '[]', '', '', '', 0, 2, '2026-01-01', '2026-01-01')",
            [notice],
        )
        [seat] = connection.execute("SELECT max(id) FROM campaign_seat WHERE role = 'player'").fetchone()
        connection.execute("DELETE FROM notices_notice WHERE seat_id = ?", [seat])
        connection.execute("DELETE FROM campaign_seat WHERE id = ?", [seat])
    before = tables(database)

    levelbook(tmp_path, "migrate", settings=ON_SQLITE)

    after = tables(database)
    [(old_goal, new_goal)] = [
        pair
        for pair in zip(before[GOALS], after[NEW_TABLES[GOALS]], strict=True)
        if "deck" in pair[0]["json"]
    ]
    exact, deck = (json.loads(goal.pop("json"))["deck"] for goal in (old_goal, new_goal))
    assert (deck["wanted"], deck["unwanted"]) == (["5S", "QC"], ["3S"])
    assert {*deck["began_with"], "5S", "QC"} - {"3S"} == {*exact}
    seated = {(seat["campaign_id"], seat["user_id"]) for seat in after["campaign_seat"]}
    played = [row for row in after["characters_character"] if row["player_id"]]
    unseated = [row for row in played if (row["campaign_id"], row["player_id"]) not in seated]
    assert unseated == [row for row in after["characters_character"] if row["player_has_left"]] != []
    assert before.pop("api_receipt") == []
    for name, rows in before.items():
        kept = [
            {column: new[column if column in new else NEW_COLUMNS[column]] for column in old}
            for old, new in zip(rows, after[NEW_TABLES.get(name, name)], strict=True)
        ]
        assert kept == rows, name


@pytest.mark.slow
def test_upgrading_marks_the_characters_who_share_a_name(tmp_path, database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            "UPDATE characters_character SET name = 'Twin', is_private = 0, status = 'active', "
            "player_id = NULL WHERE id IN (1, 2)"
        )

    levelbook(tmp_path, "migrate", settings=ON_SQLITE)

    rows = tables(database)["characters_character"]
    assert {row["id"]: row["namesake_number"] for row in rows if row["has_namesake"]} == {1: 1, 2: 2}


@pytest.mark.slow
def test_it_verifies_and_takes_a_level_up(tmp_path, database):
    with Server(tmp_path, settings=ON_SQLITE) as server:
        player = Remote(server, "player1")
        page = player.press("/characters/1/level-up/", "Advance to")
        for _ in range(3):
            page = player.press(page, "+1 pip")
        talent = {"gain_talent.name": "Patron", "gain_talent.points": "1"}
        page = player.press(page, "Add this talent", **talent)
        proposal = player.press(page, "Send to the GM", story="She owes me.").soup.select_one(
            "[id^=proposal] a"
        )
        Remote(server, "gm").press(proposal["href"], "Approve")

        assert "Talents Patron" in player.open("/characters/1/")

    assert "None differs." in levelbook(tmp_path, "verify", settings=ON_SQLITE)


@pytest.mark.slow
def test_an_old_entry_keeps_its_words_and_can_be_undone(tmp_path, database):
    entries = tables(database)["characters_entry"]
    entry = max((each for each in entries if each["character_id"] == 1), key=lambda each: each["number"])
    words = "; ".join(json.loads(entry["telling"])["lines"])

    with Server(tmp_path, settings=ON_SQLITE) as server:
        gm = Remote(server, "gm")
        history = gm.press(f"/characters/1/history/{entry['number']}/undo/", "Undo", reason="A slip.")

        assert f"Had this undone: “{words}”" in history

    assert "None differs." in levelbook(tmp_path, "verify", settings=ON_SQLITE)
