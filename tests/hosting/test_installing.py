"""Levelbook installed outside the checkout, with the newest and the oldest dependencies that it allows."""

import re
import shutil
import subprocess
import sys
from io import BytesIO

import pillow_heif
import pytest
from PIL import Image

from tests.hosting.reads import assert_everything_can_be_read
from tests.remote import Remote
from tests.server import ROOT, Server, fetch

pytestmark = pytest.mark.slow


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


def install(folder, source):
    """Install a copy of the checkout in a new environment, and return its command."""
    uv, copy, venv = ROOT / "script" / "uv", folder / "copy", folder / "venv"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules", "tests"))
    if source == "git":
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
        for arguments in (("init", "-q"), ("add", "."), (*identity, "commit", "-qm", "Copy")):
            run("git", *arguments, cwd=copy)
        wanted = [f"git+{copy.as_uri()}"]
    else:
        run(uv, "build", "--quiet", copy, "--out-dir", folder)
        wanted = list(folder.glob("*.whl"))
    if source == "lowest versions":
        wanted += ["--resolution", "lowest-direct", "--requirements", copy / "pyproject.toml"]
    run(uv, "venv", "--quiet", "--python", sys.executable, venv)
    run(uv, "pip", "install", "--quiet", "--python", venv, *wanted)
    shutil.rmtree(copy)
    return [venv / "bin" / "levelbook"]


@pytest.mark.parametrize("source", ["wheel", "git", "lowest versions"])
def test_it_works(tmp_path, source):
    with Server(tmp_path, "--demo", command=install(tmp_path, source)) as server:
        assert "Added the demo" in server.output
        player, gm = Remote(server, "player1"), Remote(server, "gm")
        assert_it_has_its_styles(server)
        assert_a_level_up_is_approved(player, gm)
        assert_the_api_answers(gm)
        assert_files_go_in_and_out(gm)
        assert_a_forged_address_gives_no_more_tries(server)


def assert_it_has_its_styles(server):
    files = re.findall(r'"(/static/[^"]+)"', fetch(f"{server.url}/accounts/login/").read().decode())
    assert any("games/ron-d6/style.css" in file for file in files)
    assert {fetch(server.url + file).status for file in files} == {200}


def assert_a_level_up_is_approved(player, gm):
    form = player.press("/characters/1/level-up/", "Buy off")
    sheet = player.press(form, "Send to the GM", story="The warrant has lapsed.")
    gm.press(sheet.soup.select_one("a[href^='/proposals/']")["href"], "Approve")
    assert "The warrant has lapsed." in player.open("/characters/1/history/")


def assert_the_api_answers(gm):
    assert gm.open("/api/").status == gm.open("/api/openapi.json").status == 200
    assert_everything_can_be_read(gm, gm.make_token())


def assert_files_go_in_and_out(gm):
    file, heic = gm.open("/characters/1/export/").body, BytesIO()
    assert "A character from a file" in gm.upload("/campaigns/1/characters/import/", "Import", file=file)
    pillow_heif.from_pillow(Image.new("RGB", (64, 64))).save(heic)
    assert "Saved." in gm.upload("/characters/1/details/", "Save", portrait=heic.getvalue())


def assert_a_forged_address_gives_no_more_tries(server):
    """Send empty sign-in forms, which count towards the limit of 60 without the time of a password's hash."""
    visitor = Remote(server)
    form = visitor.open("/accounts/login/")
    tries = [visitor.press(form, "Sign in", {"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(61)]
    assert tries[-1].status == 429
