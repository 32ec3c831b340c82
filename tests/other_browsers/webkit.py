"""WebKitGTK's MiniBrowser, driven by Selenium. It has no headless mode, and no background networking."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.other_browsers.person import Person
from tests.other_browsers.programs import find_program

# A driven WebKit logs nothing, so each page keeps its errors in the tab's storage from the first look at it.
WATCH = """
    const errors = () => JSON.parse(sessionStorage.getItem("script errors") ?? "[]");
    const keep = (error) => sessionStorage.setItem("script errors", JSON.stringify([...errors(), error]));
    function watch(page) {
        page.onerror = (message, file, line) => keep(`${file}, line ${line}: ${message}`);
        page.onunhandledrejection = ({ reason }) => keep(`${reason}`);
    }
    watch(window);
"""
# That is too late for what goes wrong while a page loads, so the page is loaded again in a watched frame.
LOAD_IN_A_FRAME = """
    const [done] = arguments;
    fetch(location.href).then((response) => response.text()).then((html) => {
        const frame = document.body.appendChild(document.createElement("iframe"));
        frame.contentDocument.open();
        watch(frame.contentWindow);
        frame.onload = () => done(frame.remove());
        frame.contentDocument.write(html);
        frame.contentDocument.close();
    });
"""


class WebKitPerson(Person):
    def open(self, path):
        self.driver.get(self.site + path)

    def execute(self, script, arguments):
        return self.driver.execute_script(WATCH + script, *arguments)

    def screenshot(self):
        return self.driver.get_screenshot_as_png()

    def script_errors(self):
        return self.run("return errors()")

    def assert_no_script_failed(self):
        self.driver.execute_async_script(WATCH + LOAD_IN_A_FRAME)
        super().assert_no_script_failed()


@contextmanager
def virtual_screen():
    """Start Xvfb on a free display, and yield that display's name."""
    command = [find_program("Xvfb", package="xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit(site, folder):
    """Start WebKit on a screen of its own, and yield its user."""
    # Given a driver's path, Selenium never runs its manager, which downloads drivers and sends statistics.
    path = find_program("WebKitWebDriver", package="webkit2gtk-driver")
    with virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(path, log_output=str(folder / "log"), env=environment)
        with webdriver.WebKitGTK(service=service) as driver:
            yield WebKitPerson(driver, site, folder)
