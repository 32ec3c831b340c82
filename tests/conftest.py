import gc

import pytest
from django.db import connections
from hypothesis import HealthCheck, settings

from rules.systems import SYSTEMS
from tests.browser.chromium import NO_BROWSER
from tests.lantern import LANTERN
from tests.server import ON_POSTGRES
from tests.site.table import Table
from tests.stack_room import with_stack_room

# Seeded, so that a run is the same every time.
settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# At Python's usual 700, collecting garbage takes a sixth of the tests' time.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tests too, as CI does")


def pytest_itemcollected(item):
    item.setup, item.runtest = with_stack_room(item.setup), with_stack_room(item.runtest)


def pytest_collection_modifyitems(config, items):
    slow = [] if config.getoption("--slow") else [each for each in items if each.get_closest_marker("slow")]
    config.hook.pytest_deselected(items=slow)
    items[:] = [each for each in items if each not in slow]
    # Files with slow tests go first, so that no worker is left with one when the others have finished.
    slow_files = {each.path for each in items if each.get_closest_marker("slow")}
    items.sort(key=lambda each: (each.path not in slow_files, each.path))


def pytest_runtest_setup(item):
    if not ON_POSTGRES and any(mark.kwargs.get("only") for mark in item.iter_markers("postgres")):
        pytest.skip("It needs PostgreSQL.")


def pytest_collection_finish():
    """Keep all that is loaded by now out of garbage collection, which would walk it again and again."""
    gc.freeze()


@pytest.fixture
def table(db):
    """Return a Ron D6 table. `player` has an advancement to spend, and `other` has no character yet."""
    return Table.ron_d6()


@pytest.fixture
def kept_connection(db, monkeypatch):
    """Keep a request that doesn't come from Django's test client from closing the test's transaction."""
    monkeypatch.setattr(connections["default"], "close_if_unusable_or_obsolete", lambda: None)


def pytest_terminal_summary(terminalreporter):
    if any(NO_BROWSER in str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])):
        terminalreporter.write_line(f"THE BROWSER TESTS WERE SKIPPED. {NO_BROWSER}", yellow=True, bold=True)


@pytest.fixture
def lantern(db, monkeypatch):
    """Return a table of Lantern, the tests' own game, with no characters yet."""
    monkeypatch.setitem(SYSTEMS, LANTERN.slug, LANTERN)
    return Table(LANTERN.slug)
