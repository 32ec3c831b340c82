"""A write that found SQLite locked must leave nothing behind that can stop later ones."""

import gc
import logging
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from tests.server import ON_POSTGRES

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(ON_POSTGRES, reason="It needs SQLite."),
]


@pytest.fixture
def other_writer(table):
    """Return a second connection. Until the test ends, garbage is collected only when the test says so."""
    with closing(sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)) as writer:
        gc.disable()
        yield writer
        gc.enable()
    wait_for_the_lock_up_to(seconds=connection.settings_dict["OPTIONS"]["timeout"])


def wait_for_the_lock_up_to(*, seconds):
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {seconds * 1000}")


def collect_garbage_then_commit(writer):
    # By then the request waits for the lock.
    time.sleep(0.5)
    gc.collect()
    writer.commit()


def test_the_writer_with_the_lock_can_collect_what_a_failed_request_left(table, other_writer, caplog):
    # A kept log record would keep the failed request's frames from becoming garbage.
    caplog.set_level(logging.CRITICAL, "django.request")
    page = table.player.page("character")
    spend = page.request_for("Spend 1")
    page.client.raise_request_exception = False
    other_writer.execute("BEGIN IMMEDIATE")
    wait_for_the_lock_up_to(seconds=0)
    assert page.client.post(*spend).status_code == 503

    wait_for_the_lock_up_to(seconds=20)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(collect_garbage_then_commit, other_writer)
        assert page.client.post(*spend).status_code == 302

    assert table.player.sheet.character_points == 5
