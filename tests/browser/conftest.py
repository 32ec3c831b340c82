import os
import re

import pytest
from django.core.cache import cache
from django.db import connections
from playwright.sync_api import Error, sync_playwright

from tests.browser import chromium
from tests.browser.person import Site
from tests.server import ON_POSTGRES, Server, serve_tests_database


@pytest.fixture(scope="module")
def browser():
    """Start Chromium for one module, so that Playwright's event loop doesn't run during other tests."""
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        # Django takes that loop for async code: it refuses queries without this, and opens a new connection.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        if not (path := chromium.find(playwright)):
            give_up(chromium.NO_BROWSER)
        try:
            browser = playwright.chromium.launch(
                executable_path=path, args=["--disable-background-networking"]
            )
        except Error as error:
            give_up(f"{chromium.NO_BROWSER} The one at {path} doesn't start: {error}")
        yield browser
        browser.close()
        connections.close_all()


def serve(browser, folder, *arguments):
    with Server(folder, *arguments) as server:
        site = Site(browser, server)
        yield site
        site.close()


@pytest.fixture
def site(browser, tmp_path):
    """Run `levelbook serve` on an empty data folder. A console error on any page fails the test."""
    yield from serve(browser, tmp_path)


@pytest.fixture
def demo_site(browser, tmp_path):
    yield from serve(browser, tmp_path, "--demo")


# On PostgreSQL it stops after each test: emptying the tables could deadlock with the outbox's polling.
@pytest.fixture(scope="function" if ON_POSTGRES else "module")
def table_server(browser, django_db_setup, tmp_path_factory):
    with serve_tests_database(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def table_site(browser, transactional_db, table_server):
    """Serve the tests' database, which starts empty, so that a `Table` can set the scene without clicks."""
    site = Site(browser, table_server)
    yield site
    # The counts of sign-ups are in a cache table, which Django doesn't empty between tests.
    cache.clear()
    site.close()


@pytest.fixture
def lossy_site(table_site):
    """Return a `table_site` on which requests may fail, which Chromium and htmx log as errors."""
    yield table_site
    table_site.errors[:] = [each for each in table_site.errors if not re.search("net::ERR_|htmx:", each)]
