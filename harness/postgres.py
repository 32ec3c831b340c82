"""A throwaway PostgreSQL. `python -m harness.postgres COMMAND` runs a command with its DATABASE_URL."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Self

NO_POSTGRES = "PostgreSQL's initdb wasn't found. On Debian or Ubuntu: sudo apt install postgresql"


def free_port() -> int:
    """Return a local TCP port that nothing listens on.

    It is below those that the system gives out, which a connection could take before the server starts.
    """
    while True:
        port = SystemRandom().randrange(11_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def programs() -> Path:
    """Return the folder of PostgreSQL's programs."""
    on_path = shutil.which("initdb")
    found = Path(on_path) if on_path else max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    assert found, NO_POSTGRES
    return found.resolve().parent


class Postgres:
    def __init__(self, *, fsync: bool = False) -> None:
        self.port, self.fsync = free_port(), fsync
        self.url = f"postgres://levelbook@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None

    def _run(self, program: str, *arguments: str | Path) -> None:
        command = [programs() / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} {'' if self.fsync else '-F'}"
        self._run("pg_ctl", "start", "--options", options, "--log", self.folder / "log")

    def stop(self) -> None:
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--mode", "fast")

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="levelbook-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=levelbook", "--auth=trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    with Postgres() as postgres:
        done = subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url})
    sys.exit(done.returncode)
