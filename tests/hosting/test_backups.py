"""`levelbook backup` and `restore`, and the backup before an upgrade."""

import gzip
import json
from random import Random
from zipfile import ZipFile

import pytest

from campaigns.server.backups.contents import MANIFEST, file_name_for
from campaigns.server.backups.restoring import read_manifest
from rules.engine.refusals import Refusal
from tests.remote import Remote
from tests.run_folder import made_once
from tests.server import ON_POSTGRES, ROOT, Server, copy_site, levelbook

FORMATS = ROOT / "tests" / "formats"
FIRST_BACKUP = FORMATS / "backup-1.zip"
ON_SQLITE = {"DATABASE_URL": ""}
# Adds what the demo lacks.
PLAY_HEIST = """
from tests.party.heist import play_heist
from tests.schedule.evenings import fill_schedule
table = play_heist()
fill_schedule(table)
pat = table.player.user
pat.shared_sheets.add(Character.objects.get(name="Lampblacks", campaign__seats__user=pat))
"""


def rows(backup):
    with ZipFile(backup) as archive:
        tables = (name for name in archive.namelist() if name != MANIFEST)
        return {name: [json.loads(line) for line in archive.open(name)] for name in tables}


def copy_with_change(backup, to, name, change):
    with ZipFile(backup) as old, ZipFile(to, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return to


def with_first_backup(folder):
    """Give a new site what the first release's backup holds. The whole run restores it once."""
    copy_site(made_once("first-backup", lambda site: levelbook(site, "restore", FIRST_BACKUP)), folder)


def assert_is_the_first_releases_site(folder, settings=None):
    assert "Replayed 17 ledgers. None differs." in levelbook(folder, "verify", settings=settings)
    with Server(folder, settings=settings) as server:
        gm = Remote(server, "gm")
        assert "Vesna Kade" in gm.open("/campaigns/1/")
        assert "Vesna Kade Character" in gm.open("/campaigns/1/search/?q=KADE")
        assert gm.open("/characters/1/portrait/").body.startswith(b"RIFF")
        assert "Approved" in gm.press(gm.open("/queue/"), "Approve").soup.text.title()
        assert gm.press("/campaigns/new/", "Start", name="After", game="ron-d6").url.endswith("/campaigns/5/")


@pytest.mark.slow
@pytest.mark.postgres
def test_the_first_releases_backup_restores(tmp_path):
    assert "5 accounts, 4 campaigns and 17 characters" in levelbook(tmp_path, "restore", FIRST_BACKUP)

    assert_is_the_first_releases_site(tmp_path)


@pytest.mark.slow
def test_the_first_releases_database_opens(tmp_path):
    (tmp_path / "data").mkdir()
    database = gzip.decompress((FORMATS / "database-1.sqlite3.gz").read_bytes())
    (tmp_path / "data" / "levelbook.sqlite3").write_bytes(database)

    with Server(tmp_path, settings=ON_SQLITE):
        pass

    assert_is_the_first_releases_site(tmp_path, ON_SQLITE)


@pytest.mark.slow
@pytest.mark.postgres
def test_a_site_moves_from_sqlite_to_this_database_whole(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    levelbook(old, "demo", settings=ON_SQLITE)
    levelbook(old, "shell", "-c", PLAY_HEIST, settings=ON_SQLITE | {"LEVELBOOK_ALLOWED_HOSTS": "testserver"})
    levelbook(old, "backup", tmp_path / "old.zip", settings=ON_SQLITE)

    levelbook(new, "restore", tmp_path / "old.zip")
    levelbook(new, "backup", tmp_path / "new.zip")

    before, after = rows(tmp_path / "old.zip"), rows(tmp_path / "new.zip")
    assert after == before
    shared = ("characters.character_shared_players", "approvals.pickchange")
    schedule = ("schedule.series", "schedule.answer", "schedule.datetick", "schedule.calendarfeed")
    for label in ("party.clock", "play.stashchange", "play.gearitem", *shared, *schedule):
        assert after[file_name_for(label)]
    # As text too, since a sheet's skills are in the order in which they were learnt.
    assert str(after["tables/characters.character.jsonl"]) == str(before["tables/characters.character.jsonl"])


@pytest.mark.slow
@pytest.mark.postgres
def test_a_restore_replaces_data_only_when_told_to_and_all_or_nothing(tmp_path):
    with_first_backup(tmp_path)
    levelbook(tmp_path, "shell", "-c", "User.objects.create(username='newcomer')")
    orphans = copy_with_change(
        FIRST_BACKUP,
        tmp_path / "bad.zip",
        "tables/players.user.jsonl",
        lambda old: old.replace(b"[1,", b"[99,"),
    )

    assert "add --replace" in levelbook(tmp_path, "restore", FIRST_BACKUP, status=1)
    assert "Nothing was changed" in levelbook(tmp_path, "restore", "--replace", orphans, status=1)
    assert "6 accounts" in levelbook(tmp_path, "backup", tmp_path / "now.zip")

    levelbook(tmp_path, "restore", "--replace", FIRST_BACKUP)
    assert "5 accounts" in levelbook(tmp_path, "backup", tmp_path / "now.zip")


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (MANIFEST, b'"format_version":1', b'"format_version":2', "later release"),
        (MANIFEST, b'"migrations":[', b'"migrations":[["campaign","9999_later"],', "campaign.9999_later"),
        (MANIFEST, b"{", b"", "damaged"),
        ("tables/characters.entry.jsonl", b"\n", b"", "characters.entry doesn't match"),
    ],
)
def test_a_newer_or_altered_backup_is_refused_without_the_database(tmp_path, name, old, new, cause):
    file = copy_with_change(
        FIRST_BACKUP, tmp_path / "site.zip", name, lambda contents: contents.replace(old, new, 1)
    )

    with pytest.raises(Refusal, match=cause):
        read_manifest(file)


def test_a_flipped_bit_or_a_cut_is_refused_unless_it_missed_the_data(tmp_path):
    random, whole, file = Random(0), FIRST_BACKUP.read_bytes(), tmp_path / "site.zip"
    refusals = 0
    for place in random.sample(range(len(whole)), 12):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]):
            file.write_bytes(damaged)
            try:
                read_manifest(file)
            except Refusal:
                refusals += 1
            else:
                assert rows(file) == rows(FIRST_BACKUP)
    assert refusals > 18


@pytest.mark.slow
def test_a_backup_names_what_stops_it_and_leaves_no_file(tmp_path):
    (tmp_path / "notes.txt").write_text("Mine.")

    assert "no site here" in levelbook(tmp_path, "backup", tmp_path / "site.zip", status=1)
    assert "isn't a backup" in levelbook(tmp_path, "backup", tmp_path / "notes.txt", status=1)
    assert "No such file" in levelbook(tmp_path, "backup", tmp_path / "no" / "site.zip", status=1)
    assert {each.name for each in tmp_path.iterdir()} == {"data", "notes.txt"}


@pytest.mark.slow
@pytest.mark.skipif(ON_POSTGRES, reason="A PostgreSQL is its host's to back up.")
def test_serve_backs_sqlite_up_before_it_migrates_and_that_older_backup_restores(tmp_path):
    with_first_backup(tmp_path)
    levelbook(tmp_path, "migrate", "transfer", "zero")

    with Server(tmp_path) as server:
        [backup] = (server.data / "backups").iterdir()
        assert str(backup) in server.output

    assert not [name for name in rows(backup) if "sharelink" in name]
    levelbook(tmp_path / "elsewhere", "restore", backup)
    assert_is_the_first_releases_site(tmp_path / "elsewhere")


@pytest.mark.slow
def test_a_later_releases_database_is_not_served_but_can_be_replaced(tmp_path):
    with_first_backup(tmp_path)
    record = "from django.db.migrations.recorder import MigrationRecorder as Recorder; Recorder.Migration"
    levelbook(tmp_path, "shell", "-c", f"{record}.objects.create(app='campaign', name='9999_later')")

    assert "later release" in levelbook(tmp_path, "demo", status=1)

    levelbook(tmp_path, "restore", "--replace", FIRST_BACKUP)
    assert "None differs" in levelbook(tmp_path, "verify")
