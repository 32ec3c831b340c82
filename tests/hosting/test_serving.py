"""`levelbook serve`, from the checkout and as installed."""

import re
import shutil
import socket
import stat
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import Request

import pytest

from campaigns.players.addresses import network_addresses
from harness.postgres import free_port
from tests.remote import Remote
from tests.server import ON_POSTGRES, ROOT, Server, fetch, levelbook


@pytest.mark.skipif(ON_POSTGRES, reason="There the key is in the database.")
def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    with Server(tmp_path) as server:
        key = (server.data / "secret_key").read_text()
        assert "/welcome/" in server.output
    with Server(tmp_path):
        assert (server.data / "secret_key").read_text() == key

    assert len(key) > 50
    for path in (server.data, *server.data.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


@pytest.mark.slow
def test_on_every_interface_it_prints_and_answers_to_the_machines_addresses(tmp_path):
    def ask_as(host):
        """Send a request to loopback with this Host header, and return its status."""
        return fetch(
            Request(f"{server.url}/accounts/login/", headers={"Host": f"{host}:{server.port}"})
        ).status

    with Server(tmp_path, "--host", "0.0.0.0") as server:
        for address in network_addresses():
            assert f"http://{address}:{server.port}/" in server.output
            assert ask_as(address) == 200
        assert ask_as("localhost") == 200
        with pytest.raises(HTTPError, match="400"):
            ask_as("elsewhere.example")


@pytest.mark.slow
def test_an_invitation_made_at_localhost_holds_the_address_for_phones(tmp_path):
    with Server(tmp_path, "--host", "0.0.0.0", "--demo") as server:
        page = Remote(server, "gm").press("/campaigns/1/people/", "Make an invitation")

    assert f"http://{[*network_addresses(), '127.0.0.1'][0]}:{server.port}/join/".encode() in page.body


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in levelbook(tmp_path, "serve", "--port", port, status=1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LEVELBOOK_DATA", f"{__file__}/data"),
        ("LEVELBOOK_PUBLIC_URL", "games.example.org"),
        ("LEVELBOOK_PUBLIC_URL", "https://example.org/games"),
        ("LEVELBOOK_PROXIES", "the proxy"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/levelbook"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
    ],
    ids=range(6),
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, name, value):
    [line] = levelbook(tmp_path, "serve", settings={name: value}, status=1).splitlines()

    assert name in line
    assert "hunter2" not in line


def test_a_database_that_is_not_there_is_named_without_its_password(tmp_path):
    settings = {"DATABASE_URL": f"postgres://me:hunter2@127.0.0.1:{free_port()}/levelbook"}

    said = levelbook(tmp_path, "serve", "--port", free_port(), settings=settings, status=1)

    assert said.startswith("The database can't be used: connection failed")
    assert "hunter2" not in said


def test_the_migrations_match_the_models(tmp_path):
    assert "No changes" in levelbook(tmp_path, "makemigrations", "--check", "--dry-run")


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_has_its_styles_and_takes_a_level_up_to_approval(tmp_path, source):
    uv, copy, venv = ROOT / "script" / "uv", tmp_path / "copy", tmp_path / "venv"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    if source == "wheel":
        run(uv, "build", "--quiet", copy, "--out-dir", tmp_path)
        [package] = tmp_path.glob("*.whl")
    else:
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
        for arguments in (("init", "-q"), ("add", "."), (*identity, "commit", "-qm", "Copy")):
            run("git", *arguments, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(uv, "venv", "--quiet", "--python", sys.executable, venv)
    run(uv, "pip", "install", "--quiet", "--python", venv, package)
    shutil.rmtree(copy)

    with Server(tmp_path, "--demo", command=[venv / "bin" / "levelbook"]) as server:
        files = re.findall(r'"(/static/[^"]+)"', fetch(f"{server.url}/accounts/login/").read().decode())
        assert "Added the demo" in server.output
        assert any("games/ron-d6/style.css" in file for file in files)
        assert {fetch(server.url + file).status for file in files} == {200}

        player, gm = Remote(server, "player1"), Remote(server, "gm")
        form = player.press("/characters/1/level-up/", "Buy off")
        sheet = player.press(form, "Send to the GM", story="The warrant has lapsed.")
        gm.press(sheet.soup.select_one("a[href^='/proposals/']")["href"], "Approve")
        assert "The warrant has lapsed." in player.open("/characters/1/history/")
