"""A real `levelbook serve`, on a free port of this machine."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psycopg
from django.conf import settings as django_settings
from django.db import connection

from harness.postgres import free_port
from harness.processes import children_of
from tests.run_folder import made_once
from tests.running_requests import WAIT_PATH

ROOT = Path(__file__).parent.parent
LEVELBOOK = (sys.executable, str(ROOT / "manage.py"))
DEMO_PASSWORD = "demo pass phrase"
ON_POSTGRES = bool(os.environ.get("DATABASE_URL"))
fetch = build_opener(ProxyHandler({})).open


def database_name(data):
    return f"site_{sha256(bytes(data)).hexdigest()[:16]}"


def database_for(data):
    """Return the URL of this data folder's own PostgreSQL database, creating it if needed."""
    url, name = os.environ["DATABASE_URL"], database_name(data)
    with psycopg.connect(url, autocommit=True) as postgres, suppress(psycopg.errors.DuplicateDatabase):
        postgres.execute(f"CREATE DATABASE {name}")
    return urlsplit(url)._replace(path=name).geturl()


def environment(data):
    inherited = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.server_settings"}
    database = {"DATABASE_URL": database_for(data)} if ON_POSTGRES else {}
    return inherited | database | {"LEVELBOOK_DATA": str(data), "LEVELBOOK_DEMO_PASSWORD": DEMO_PASSWORD}


def levelbook(folder, *arguments, settings=None, status=0):
    """Run a command on the site that a `Server` in this folder serves, and return all that it printed."""
    done = subprocess.run(
        [*LEVELBOOK, *map(str, arguments)],
        env=environment(folder / "data") | (settings or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
    )
    assert done.returncode == status, done.stdout
    assert "Traceback" not in done.stdout, done.stdout
    return done.stdout


def copy_site(source, folder):
    """Copy the database of a site that isn't running into a new site's folder, and return that folder."""
    (folder / "data").mkdir(mode=0o700, parents=True)
    if ON_POSTGRES:
        copy, original = database_name(folder / "data"), database_name(source / "data")
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as postgres:
            postgres.execute(f"CREATE DATABASE {copy} TEMPLATE {original}")
    else:
        shutil.copy(source / "data" / "levelbook.sqlite3", folder / "data")
    return folder


def migrated_folder():
    """Return the folder of a site that is migrated and has no rows. The whole run shares it, to copy."""
    return made_once("empty", lambda folder: levelbook(folder, "migrate"))


def demo_folder():
    """Return the folder of a site that has the demo. The whole run shares it, to copy."""
    return made_once("demo", lambda folder: levelbook(with_tables(folder), "demo"))


def with_tables(folder):
    """Give a new site a migrated database, and return its folder: `Server(with_tables(tmp_path))`."""
    return copy_site(migrated_folder(), folder)


def with_demo(folder):
    """Give a new site the demo, and return its folder: `Server(with_demo(tmp_path), "--demo")`."""
    return copy_site(demo_folder(), folder)


class Server:
    def __init__(self, folder, *arguments, command=LEVELBOOK, settings=None, port=None, may_fail=False):
        self.port, self.may_fail = port or free_port(), may_fail
        self.url = f"http://127.0.0.1:{self.port}"
        folder.mkdir(exist_ok=True)
        self.data, self.log = folder / "data", folder / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", str(self.port), *arguments],
                env=environment(self.data) | (settings or {}),
                cwd=folder,
                stdout=log,
                stderr=log,
                process_group=0,
            )

    @property
    def output(self):
        return self.log.read_text()

    @property
    def worker_ids(self):
        return children_of(self.process.pid)

    def connect_to_database(self):
        """Return a context manager with a connection of its own to the server's database."""
        if ON_POSTGRES:
            return closing(psycopg.connect(database_for(self.data)))
        return closing(sqlite3.connect(self.data / "levelbook.sqlite3", timeout=20))

    def wait_for_requests(self):
        """Return once the server has finished every request that it has begun."""
        fetch(self.url + WAIT_PATH, timeout=30).close()

    def kill(self):
        """Send SIGKILL to the server and its worker."""
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def __enter__(self):
        for _ in range(1200):
            try:
                fetch(f"{self.url}/healthz", timeout=30).close()
            except OSError:
                assert self.process.poll() is None, self.output
                time.sleep(0.05)
            else:
                return self
        self.process.terminate()
        raise AssertionError(f"The server never answered: {self.output}")

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(30)
        assert self.may_fail or "Traceback" not in self.output, self.output


def serve_tests_database(folder):
    """Return a server with the tests' own database and secret key, so that a `Table` can set the scene."""
    database = connection.settings_dict["NAME"]
    shared = {"LEVELBOOK_SECRET_KEY": django_settings.SECRET_KEY}
    if ON_POSTGRES:
        shared["DATABASE_URL"] = urlsplit(django_settings.DATABASE_URL)._replace(path=database).geturl()
    else:
        (folder / "data").mkdir()
        (folder / "data" / "levelbook.sqlite3").symlink_to(database)
    return Server(folder, settings=shared)
