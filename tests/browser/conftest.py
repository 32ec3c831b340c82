import os

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser import chromium
from tests.browser.person import Site
from tests.server import Server


# For a module, not the session: while Playwright's event loop runs, Django refuses database calls.
@pytest.fixture(scope="module")
def browser():
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    with sync_playwright() as playwright:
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


def serve(browser, folder, *arguments):
    with Server(folder, *arguments) as server:
        site = Site(browser, server)
        yield site
        site.close()


@pytest.fixture
def site(browser, tmp_path):
    """`levelbook serve` on an empty data folder. A console error on any page fails the test."""
    yield from serve(browser, tmp_path)


@pytest.fixture
def demo_site(browser, tmp_path):
    yield from serve(browser, tmp_path, "--demo")
