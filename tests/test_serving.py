"""`levelbook serve`, from the checkout and as installed."""

import re
import shutil
import socket
import stat
import subprocess
import sys
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from campaigns.players.addresses import network_addresses
from tests.server import DEMO_PASSWORD, LEVELBOOK, ROOT, Server, environment, fetch


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    with Server(tmp_path) as server:
        key = (server.data / "secret_key").read_text()
        assert "/welcome/" in server.output
    with Server(tmp_path):
        assert (server.data / "secret_key").read_text() == key

    assert len(key) > 50
    for path in (server.data, *server.data.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


def test_on_every_interface_it_prints_and_answers_to_the_machines_addresses(tmp_path):
    def ask_as(host):
        """The request goes to loopback. Only its Host header is a phone's."""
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


def test_an_invitation_made_at_localhost_holds_the_address_for_phones(tmp_path):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def press(url, **data):
        token = re.search(
            r'name="csrfmiddlewaretoken" value="(\w+)"',
            browser.open(f"{server.url}/accounts/").read().decode(),
        )[1]
        return (
            browser.open(server.url + url, urlencode(data | {"csrfmiddlewaretoken": token}).encode())
            .read()
            .decode()
        )

    with Server(tmp_path, "--host", "0.0.0.0", "--demo") as server:
        press("/accounts/login/", login="gm", password=DEMO_PASSWORD)
        page = press("/campaigns/1/invitations/", days=1)

    assert f"http://{[*network_addresses(), '127.0.0.1'][0]}:{server.port}/join/" in page


def fails_with(data, *arguments):
    done = subprocess.run(
        [*LEVELBOOK, "serve", *arguments], env=environment(data), capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in fails_with(tmp_path, "--port", str(port))


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()

    assert "Set LEVELBOOK_DATA" in fails_with(tmp_path / "file" / "data")


def test_the_migrations_match_the_models(tmp_path):
    assert (
        subprocess.run(
            [*LEVELBOOK, "makemigrations", "--check", "--dry-run"], env=environment(tmp_path)
        ).returncode
        == 0
    )


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_serves_the_demo_with_its_styles(tmp_path, source):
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
        assert any("systems/ron-d6/style.css" in file for file in files)
        assert {fetch(server.url + file).status for file in files} == {200}
