"""The API's keys don't expire, so their answers outlast an upgrade, a backup and a restore."""

import json
from hashlib import sha256
from zipfile import ZipFile

import pytest

from campaigns.server.backups.contents import MANIFEST
from tests.hosting.test_backups import FORMATS, rows
from tests.remote import Remote
from tests.server import Server, levelbook

pytestmark = pytest.mark.postgres

PATH, BODY = "/api/campaigns/1/award", {"characters": [1], "step": {"step": "award_points", "points": 1}}
ENTRY = {"character_id": 1, "number": 99, "author": "gm", "approver": None, "story": '"author": "gm"'}
ANSWER = json.dumps({"entries": [ENTRY], "did_you_mean": []})


def second_releases_backup_with_a_receipt(file):
    asked = sha256(json.dumps([PATH, BODY], sort_keys=True).encode()).hexdigest()
    added = {
        "api.token": [1, "Bot", sha256(b"secret").hexdigest(), True, "2026-01-01T00:00:00+00:00", None, 1],
        "api.receipt": [1, asked, ANSWER, 1, 1, "once"],
    }
    with ZipFile(FORMATS / "release-2" / "backup.zip") as old, ZipFile(file, "w") as new:
        files = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(files[MANIFEST])
        for label, row in added.items():
            manifest["tables"][label]["rows"] = 1
            files[f"tables/{label}.jsonl"] = json.dumps(row) + "\n"
        for name, contents in (files | {MANIFEST: json.dumps(manifest)}).items():
            new.writestr(name, contents)
    return file


def answer_to_the_repeat(server):
    headers = {"Authorization": "Bearer secret", "Idempotency-Key": "once"}
    return Remote(server).open(PATH, json.dumps(BODY).encode(), headers).body.decode()


@pytest.mark.slow
def test_a_releases_receipt_answers_its_repeat_and_a_backup_has_no_forms_receipt(tmp_path):
    old, new, backup = tmp_path / "old", tmp_path / "new", tmp_path / "now.zip"
    levelbook(old, "restore", second_releases_backup_with_a_receipt(tmp_path / "old.zip"))
    with Server(old) as server:
        assert answer_to_the_repeat(server) == ANSWER
        Remote(server, "gm")

    levelbook(old, "backup", backup)

    assert len(rows(backup)["tables/common.receipt.jsonl"]) == 1
    assert "sessionid" not in str(rows(backup))
    levelbook(new, "restore", "--replace", backup)
    with Server(new) as server:
        assert answer_to_the_repeat(server) == ANSWER
        Remote(server, "gm").press("/characters/1/delete/", "Delete for good", name="Vesna Kade")
    levelbook(new, "backup", backup)
    assert rows(backup)["tables/common.receipt.jsonl"] == rows(backup)["tables/api.mention.jsonl"] == []
