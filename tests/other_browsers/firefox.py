"""Firefox, driven by Mozilla's Marionette client, since Debian has no geckodriver for Selenium."""

import os
from contextlib import contextmanager

import pytest

from harness.postgres import free_port
from tests.other_browsers.person import Person
from tests.other_browsers.programs import find_program

PREFERENCES = {
    # Marionette turns off updates and statistics. Without DNS, nothing else in the background gets out.
    "network.dns.disabled": True,
    # Script errors go to the log.
    "browser.dom.window.dump.enabled": True,
}


class FirefoxPerson(Person):
    def open(self, path):
        self.driver.navigate(self.site + path)

    def execute(self, script, arguments):
        return self.driver.execute_script(script, arguments)

    def screenshot(self):
        return self.driver.screenshot(format="binary")

    def script_errors(self):
        lines = (self.folder / "log").read_text().splitlines()
        return [line for line in lines if line.startswith(f"JavaScript error: {self.site}")]


@contextmanager
def firefox(site, folder):
    """Start the Firefox that FIREFOX names, or else the one on the PATH, and yield its user."""
    names = [os.environ["FIREFOX"]] if "FIREFOX" in os.environ else ["firefox-esr", "firefox"]
    path = find_program(*names, package="firefox-esr")
    marionette = pytest.importorskip("marionette_driver.marionette", reason="Marionette is only for Linux.")
    driver = marionette.Marionette(
        app="fxdesktop",
        bin=path,
        port=free_port(),
        headless=True,
        prefs=PREFERENCES,
        gecko_log=str(folder / "log"),
        workspace=str(folder),
    )
    try:
        driver.start_session()
        yield FirefoxPerson(driver, site, folder)
    finally:
        driver.cleanup()
