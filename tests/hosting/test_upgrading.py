"""A data folder from the first release, opened by this one."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from tests.remote import Remote
from tests.server import ROOT, Server, levelbook

ON_SQLITE = {"DATABASE_URL": ""}
# Django's own tables gain rows for new migrations and models.
BOOKKEEPING = ("django_migrations", "django_content_type", "auth_permission", "sqlite_sequence")


@pytest.fixture
def database(tmp_path):
    file = tmp_path / "data" / "levelbook.sqlite3"
    file.parent.mkdir()
    file.write_bytes(gzip.decompress((ROOT / "tests" / "formats" / "database-1.sqlite3.gz").read_bytes()))
    return file


def dump(database):
    with closing(sqlite3.connect(database)) as connection:
        skipped = tuple(f'INSERT INTO "{table}"' for table in BOOKKEEPING)
        lines = [line for line in connection.iterdump() if not line.startswith(skipped)]
    return [line for line in lines if '"notices_message"' not in line]


def outbox(database):
    with closing(sqlite3.connect(database)) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute("SELECT * FROM notices_message")]


def test_upgrading_adds_a_column_to_the_outbox_and_leaves_all_else_as_it_was(tmp_path, database):
    with closing(sqlite3.connect(database)) as connection, connection:
        [notice] = connection.execute("SELECT min(id) FROM notices_notice").fetchone()
        connection.execute(
            "INSERT INTO notices_message (notice_id, subjects, text, story, url, is_test, attempts, due_at, "
            "created_at) VALUES (?, '[]', '', '', '', 0, 2, '2026-01-01', '2026-01-01')",
            [notice],
        )
    before, waiting = dump(database), outbox(database)

    levelbook(tmp_path, "migrate", settings=ON_SQLITE)

    assert dump(database) == before
    assert outbox(database) == [row | {"password_reset_for_id": None} for row in waiting]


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
