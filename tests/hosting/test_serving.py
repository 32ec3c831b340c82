"""`levelbook serve`: where it listens, and how it stops."""

import os
import signal
import socket
import stat
import subprocess
from urllib.error import HTTPError
from urllib.request import Request

import ifaddr
import pytest

from campaigns.players.addresses import network_addresses
from tests.remote import Remote
from tests.server import LEVELBOOK, ON_POSTGRES, Server, fetch, levelbook, with_demo, with_tables


@pytest.mark.skipif(ON_POSTGRES, reason="There the key is in the database.")
@pytest.mark.slow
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

    with Server(with_tables(tmp_path), "--host", "0.0.0.0") as server:
        for address in network_addresses():
            assert f"http://{address}:{server.port}/" in server.output
            assert ask_as(address) == 200
        assert ask_as("localhost") == 200
        with pytest.raises(HTTPError, match="400"):
            ask_as("elsewhere.example")


@pytest.mark.slow
def test_an_invitation_made_at_localhost_holds_the_address_for_phones(tmp_path):
    with Server(with_demo(tmp_path), "--host", "0.0.0.0", "--demo") as server:
        page = Remote(server, "gm").press("/campaigns/1/people/", "Make an invitation")

    assert f"http://{[*network_addresses(), '127.0.0.1'][0]}:{server.port}/join/".encode() in page.body


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in levelbook(tmp_path, "serve", "--port", port, status=1)


@pytest.mark.slow
def test_closing_the_terminal_stops_it(tmp_path):
    # The tests themselves may be running under nohup, which the server would inherit.
    with Server(with_tables(tmp_path), command=["env", "--default-signal=HUP", *LEVELBOOK]) as server:
        server.process.send_signal(signal.SIGHUP)

        assert server.process.wait(30) == 0
        with pytest.raises(OSError, match="refused"):
            fetch(f"{server.url}/healthz")


@pytest.mark.slow
def test_under_nohup_it_goes_on(tmp_path):
    with Server(with_tables(tmp_path), command=["nohup", *LEVELBOOK]) as server:
        workers = server.worker_ids
        os.killpg(server.process.pid, signal.SIGHUP)

        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(2)
        assert fetch(f"{server.url}/healthz").status == 200
        assert server.worker_ids == workers


def test_on_windows_the_wifi_comes_before_wsl(monkeypatch):
    def adapter(device, connection, address):
        return ifaddr.Adapter("{GUID}", device, [ifaddr.IP(address, 24, connection)])

    wsl = adapter("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "192.0.2.1")
    wifi = adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "192.0.2.2")
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wsl, wifi])

    assert network_addresses() == ["192.0.2.2", "192.0.2.1"]


def test_the_migrations_match_the_models(tmp_path):
    assert "No changes" in levelbook(tmp_path, "makemigrations", "--check", "--dry-run")
