"""Levelbook installed outside the checkout, with the newest and the oldest dependencies that it allows."""

import re
import shutil
import subprocess
import sys
from io import BytesIO
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

import pillow_heif
import pytest
from PIL import Image

from rules.games.custom.starters import FOLDER as STARTERS_FOLDER
from tests.hosting.reads import assert_everything_can_be_read
from tests.remote import Remote
from tests.server import ROOT, Server
from tests.site.pages import text_of

pytestmark = pytest.mark.slow


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


def assert_has_the_notice_and_every_starter(wheel):
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert any(name.endswith(".dist-info/licenses/NOTICE") for name in names)
    assert {each.relative_to(ROOT).as_posix() for each in STARTERS_FOLDER.rglob("*.toml")} <= names


def install(folder, source):
    """Install a copy of the checkout in a new environment, and return its command, with its own settings."""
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
        assert_has_the_notice_and_every_starter(*wanted)
    if source == "lowest versions":
        wanted += ["--resolution", "lowest-direct", "--requirements", copy / "pyproject.toml"]
    run(uv, "venv", "--quiet", "--python", sys.executable, venv)
    run(uv, "pip", "install", "--quiet", "--python", venv, *wanted)
    shutil.rmtree(copy)
    return ["env", "-u", "DJANGO_SETTINGS_MODULE", venv / "bin" / "levelbook"]


@pytest.mark.parametrize("source", ["wheel", "git", "lowest versions"])
def test_it_works(tmp_path, source):
    with Server(tmp_path, "--demo", command=install(tmp_path, source)) as server:
        assert "Added the demo" in server.output
        player, gm = Remote(server, "player1"), Remote(server, "gm")
        assert_a_level_up_is_approved(player, gm)
        sheet = play_the_fifth_edition_to_an_approved_feat(player, gm)
        assert_it_has_its_static_files(gm, sheet.url, "/campaigns/new/", "/")
        assert_the_api_answers(gm)
        assert_files_go_in_and_out(gm)
        assert_a_forged_address_gives_no_more_tries(server)


def assert_a_level_up_is_approved(player, gm):
    form = player.press("/characters/1/level-up/", "Buy off")
    sheet = player.press(form, "Send to the GM", story="The warrant has lapsed.")
    gm.press(sheet.soup.select_one("a[href^='/proposals/']")["href"], "Approve")
    assert "The warrant has lapsed." in player.open("/characters/1/history/")


def make_a_fighter(player, form):
    """Go through the fifth edition's stages, and return the finished sheet."""
    stage = player.press(player.press(form, "Begin", name="Ilse").tick("Fighter"), "Save ticks")
    stage = player.press(stage.tick("Defense"), "Next")
    stage = player.press(stage.tick("Dwarf", "Soldier"), "Next")
    boxes = [each["name"] for each in stage.soup.select("main select")]
    stage = player.press(stage, "Next", **dict(zip(boxes, [15, 14, 13, 12, 10, 8], strict=True)))
    stage = player.press(stage.tick("STR", "DEX", "CON", "History", "Insight"), "Next")
    stage = player.press(stage, "Next")
    weapons, masteries = ("Carried Shield", "Battleaxe", "Flail"), ("Battleaxe", "Flail", "Greataxe")
    stage = player.press(stage.tick("Chain Mail", *weapons, *masteries), "Review")
    return player.press(stage, "Start playing")


def play_the_fifth_edition_to_an_approved_feat(player, gm):
    """Start a campaign, make a fighter, and take her to level 4 with a feat. Return the sheet."""
    party = gm.press("/campaigns/new/", "Start the campaign", name="Our Own", game="fifth-edition")
    invitation = gm.press(party, "Invite players")
    form = player.press(invitation.soup.select_one("input[value*='/join/']")["value"], "Join")
    character = urlsplit(make_a_fighter(player, form).url).path

    preview = gm.press(f"{party.url}close-out/", "Preview", title="The First Night", **{"party.xp": "2700"})
    gm.press(preview, "Record it")

    form = player.open(f"{character}level-up/")
    for name in ("Fighter", "Fighter", "Fighter", "Alert"):
        form = player.press(form.tick(name), "Save ticks")
    waiting = player.press(form, "Send to the GM")
    assert "Alert" not in text_of(waiting.soup.select_one("#sheet"))
    gm.press(waiting.soup.select_one("a[href^='/proposals/']")["href"], "Approve")
    sheet = player.open(character)
    assert "Alert" in text_of(sheet.soup.select_one("#sheet"))
    return sheet


def files_named_in(response):
    """Return the URLs of the files that a page, a stylesheet or a manifest refers to."""
    kind = response.headers.get_content_type()
    if kind == "text/html":
        names = [
            tag.get("src") or tag["href"] for tag in response.soup.select("[src], link[href], use[href]")
        ]
    elif kind == "text/css":
        names = [name for _, name in re.findall(r"""url\((["']?)(.+?)\1\)""", response.body.decode())]
    elif kind.endswith("json"):
        names = [icon["src"] for icon in response.json["icons"]]
    else:
        names = []
    return {urljoin(response.url, name) for name in names if not name.startswith(("data:", "#"))}


def assert_it_has_its_static_files(person, *pages):
    wanted, fetched = set(pages), set()
    while wanted:
        url = wanted.pop()
        response = person.open(url)
        assert (response.status, response.url) == (200, urljoin(person.site, url))
        assert response.body, url
        fetched.add(url)
        wanted |= files_named_in(response) - fetched
    for name in ("games/custom/style.css", "htmx", "/fonts/", "manifest.json", "icon-512.png"):
        assert any(name in url for url in fetched), name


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
