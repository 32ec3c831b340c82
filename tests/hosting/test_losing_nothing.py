"""Real servers under racing writes, SIGKILL, a backup, and a database in trouble."""

import resource
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from random import Random

import psycopg
import pytest

from harness.postgres import Postgres
from tests.hosting.crowd import Crowd
from tests.hosting.reads import assert_everything_can_be_read
from tests.receivers import eventually
from tests.remote import Remote
from tests.server import ON_POSTGRES, Server, database_for, levelbook, with_demo

pytestmark = pytest.mark.slow

CLEAN = "None differs."
KINDS = {"_buy", "_award", "_debt", "_propose", "_undo"}


@pytest.mark.postgres
def test_sixteen_racing_clients_lose_and_double_nothing(tmp_path):
    """Rely on `verify` to find any purchase that the balance didn't cover."""
    with ExitStack() as running:
        nodes = [running.enter_context(Server(with_demo(tmp_path), "--demo"))]
        if ON_POSTGRES:
            settings = {"DATABASE_URL": database_for(nodes[0].data)}
            nodes.append(running.enter_context(Server(tmp_path / "second", settings=settings)))
        with Crowd(tmp_path, *nodes) as crowd:
            crowd.wait_for(120)
            while {story.split()[1] for story in crowd.acknowledged} != KINDS and not crowd.errors:
                crowd.wait_for(10)

        assert crowd.stories(nodes[0]) == Counter(crowd.acknowledged) == dict.fromkeys(crowd.acknowledged, 1)
        assert crowd.statuses[409] > 0, "They never collided."
    assert CLEAN in levelbook(tmp_path, "verify")


@pytest.mark.timeout(600)
def test_twenty_kills_lose_no_acknowledged_entry(tmp_path):
    random = Random(0)
    with ExitStack() as running:
        server = running.enter_context(Server(with_demo(tmp_path), "--demo"))
        with Crowd(tmp_path, server) as crowd:
            for _ in range(20):
                crowd.wait_for(4)
                time.sleep(random.uniform(0, 0.05))
                server.kill()
                assert "Traceback" not in server.output
                server = running.enter_context(Server(tmp_path, port=server.port))

        stories = crowd.stories(server)
    assert set(stories) >= set(crowd.acknowledged)
    assert set(stories.values()) == {1}
    assert CLEAN in levelbook(tmp_path, "verify")


@pytest.mark.postgres
def test_a_backup_taken_under_writes_restores_to_a_site_that_verifies(tmp_path):
    backup, elsewhere = tmp_path / "site.zip", tmp_path / "elsewhere"
    with Server(with_demo(tmp_path), "--demo") as server, Crowd(tmp_path, server) as crowd:
        crowd.wait_for(20)
        before = set(crowd.acknowledged)
        levelbook(tmp_path, "backup", backup)
        assert len(crowd.acknowledged) > len(before)
        assert CLEAN in levelbook(tmp_path, "verify")

    levelbook(elsewhere, "restore", backup)

    assert CLEAN in levelbook(elsewhere, "verify")
    with Server(elsewhere) as restored:
        assert set(crowd.stories(restored)) >= before


def assert_reports_outage_and_recovers(server, outage, says):
    gm = Remote(server, "gm")
    form = gm.open("/campaigns/1/award/award_points/")
    typed = {"award_points.points": 1, "story": "For patience."}
    token, events = gm.make_token(), "/events/?seen=long-ago"
    assert gm.open(events).status == 200

    with outage:
        eventually(lambda: gm.open("/healthz").status == 503)
        assert says in gm.open("/healthz")
        assert gm.open(events).status == (503 if says == "doesn't answer" else 200)
        if says != "doesn't answer":
            assert_everything_can_be_read(gm, token)
        page = gm.press(form, "Award", **typed)
        assert (page.status, "Your change probably wasn't saved" in page) == (503, True)

    eventually(lambda: gm.open("/healthz").status == 200)
    heard = gm.open(events)
    assert (heard.status, "no-store" in heard.headers["Cache-Control"]) == (200, True)
    assert "For patience." not in gm.open("/campaigns/1/")
    assert "For patience." in gm.press(form, "Award", **typed)


@contextmanager
def no_room(server):
    for worker in server.worker_ids:
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    yield
    for worker in server.worker_ids:
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@pytest.mark.skipif(ON_POSTGRES or not hasattr(resource, "prlimit"), reason="It needs SQLite on Linux.")
def test_sqlite_with_no_room_says_so_and_recovers(tmp_path):
    with Server(with_demo(tmp_path), "--demo", may_fail=True) as server:
        assert_reports_outage_and_recovers(server, no_room(server), "Its disk may be full")
        with no_room(server):
            answer = Remote(server).open("/accounts/login/", b"login=" + b"x" * 1_500_000)
        assert (answer.status, "disk is full" in answer) == (503, True)
    assert CLEAN in levelbook(tmp_path, "verify")


@contextmanager
def down(postgres):
    postgres.stop()
    yield
    postgres.start()


@contextmanager
def read_only(postgres):
    """Make PostgreSQL read-only, as a hosted one becomes when it is full."""
    with psycopg.connect(postgres.url, autocommit=True) as admin:
        admin.execute("SET default_transaction_read_only = off")
        for value in ("on", "off"):
            admin.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            admin.execute("SELECT pg_reload_conf()")
            if value == "on":
                yield


@pytest.mark.postgres(only=True)
@pytest.mark.parametrize(("outage", "says"), [(down, "doesn't answer"), (read_only, "can't save changes")])
def test_postgresql_in_trouble_says_so_and_recovers(tmp_path, outage, says):
    with (
        Postgres() as postgres,
        Server(tmp_path, "--demo", settings={"DATABASE_URL": postgres.url}, may_fail=True) as server,
    ):
        assert_reports_outage_and_recovers(server, outage(postgres), says)
