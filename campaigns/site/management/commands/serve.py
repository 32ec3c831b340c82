import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from campaigns.deletion.operations import finish_deleting_campaigns
from campaigns.demo.removal import demo_accounts
from campaigns.demo.roles import offer_roles
from campaigns.players.addresses import ALL_INTERFACES, network_addresses
from campaigns.players.links import owner_path
from campaigns.players.models import owners
from campaigns.server.granian_server import serve
from campaigns.server.upgrading import startup_lock, upgrade


class Command(BaseCommand):
    help = "Bring the database up to date, and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in phones on the same network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--demo", action="store_true", help="serve the demo, from a data folder of its own"
        )

    def handle(self, *, host: str, port: int, demo: bool, **options: Any) -> None:
        address = _check_address(host, port)
        with startup_lock():
            if backup := upgrade():
                self.stdout.write(f"Upgraded the database. A backup from before is in {backup}")
            finish_deleting_campaigns()
            if demo:
                call_command("demo")
                offer_roles()
            elif demo_accounts():
                self.stdout.write(
                    "This site has the demo's accounts. `levelbook remove_demo` takes them out."
                )
            # On PostgreSQL the secret key is lazy. Create it now, outside any request's transaction.
            str(settings.SECRET_KEY)
        shown = "127.0.0.1" if host in ALL_INTERFACES else f"[{host}]" if ":" in host else host
        site = f"http://{shown}:{port}"
        on_network = [f"http://{each}:{port}" for each in network_addresses() if host in ALL_INTERFACES]
        if settings.PUBLIC_URL:
            self.stdout.write(f"Listening on {site}/")
            site, on_network = settings.PUBLIC_URL, []
        self._print_addresses(site, on_network)
        site_in_messages = next(iter(on_network), site)
        # A worker must not inherit an open connection.
        connections.close_all()
        serve(address, port, site_in_messages)

    def _print_addresses(self, site: str, on_network: list[str]) -> None:
        self.stdout.write(f"Levelbook is at {site}/ (Ctrl+C stops it)")
        for address in on_network:
            self.stdout.write(f"On a phone on the same network, open {address}/")
        if not owners().exists():
            self.stdout.write("This site has no owner yet. To become it, open this link, which works once:")
            self.stdout.write(f"  {site}{owner_path()}")
        self.stdout.flush()


def _check_address(host: str, port: int) -> str:
    """Return the IP address for `host` if the port is free. Granian would silently share a port in use."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 < port < 65536:
        raise CommandError(f"--port must be from 1 to 65535, not {port}.")
    try:
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        raise CommandError(
            f"Can't listen on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from None
