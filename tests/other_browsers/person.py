"""Someone using the site in Firefox or WebKit, who finds controls by their names."""

import os
import time
from abc import ABC, abstractmethod
from pathlib import Path

PHONE = {"width": 500, "height": 900}
LAPTOP = {"width": 1280, "height": 900}
PATIENCE_SECONDS = 30

SHOWN = """
    const shown = (selector) => [...document.querySelectorAll(selector)].filter(
        (each) => each.getClientRects().length && !each.closest("details:not([open]) > :not(summary)"),
    );
"""
FIND_BY_NAME = """
    const [selector, name] = arguments;
    if (document.readyState !== "complete" || document.querySelector("[data-sending]")) return null;
    const nameOf = (each) => each.getAttribute("aria-label") ?? (each.labels?.[0] ?? each).textContent;
    const found = shown(selector).find((each) => nameOf(each).trim().replace(/\\s+/g, " ").startsWith(name));
    found?.scrollIntoView({ block: "center", behavior: "instant" });
    return found ?? null;
"""
# A browser drops a whole declaration whose colour it can't read, which leaves no border and no background.
LOOKS = """
    return shown(arguments[0]).map((each) => {
        const { borderTopWidth, borderTopColor, backgroundColor, color } = getComputedStyle(each);
        const border = parseFloat(borderTopWidth) ? borderTopColor : null;
        return { html: each.outerHTML, border, background: backgroundColor, color };
    });
"""
FIELDS = "main :is(input:not([type=checkbox], [type=radio]), select, textarea)"
TRANSPARENT = "rgba(0, 0, 0, 0)"


class Person(ABC):
    def __init__(self, driver, site, folder):
        """`site` is the server's address, and `folder` is this browser's own."""
        self.driver, self.site, self.folder = driver, site, folder

    @abstractmethod
    def open(self, path): ...

    @abstractmethod
    def execute(self, script, arguments): ...

    @abstractmethod
    def screenshot(self): ...

    @abstractmethod
    def script_errors(self):
        """Return the errors that the site's scripts have thrown so far."""

    def sign_in_as(self, member):
        """Take over the session of a member of a `Table`."""
        self.open("/accounts/login/")
        session = member.client.cookies["sessionid"]
        self.driver.add_cookie({"name": session.key, "value": session.value, "path": "/"})

    def run(self, script, *arguments):
        return self.execute(SHOWN + script, arguments)

    def text(self, selector="main"):
        """Return an element's text, or nothing while it is missing or the page is being replaced."""
        text = self.run("return document.querySelector(arguments[0])?.textContent", selector)
        return " ".join((text or "").split())

    def wait_for(self, what, find):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := find()):
            assert time.monotonic() < deadline, f"No {what} in: {self.text()}\n{self.script_errors()}"
            time.sleep(0.1)
        return found

    def find(self, selector, name):
        """Wait until the page is at rest, and return the first match whose name starts with `name`."""
        return self.wait_for(repr(name), lambda: self.run(FIND_BY_NAME, selector, name))

    def tap(self, *names):
        for name in names:
            self.find("main :is(a, button, summary)", name).click()

    def fill(self, label, text):
        self.find(FIELDS, label).send_keys(text)

    def sees(self, text, within="main"):
        self.wait_for(f"{text!r} within {within}", lambda: text in self.text(within))

    def assert_fields_have_boxes(self):
        fields = self.run(LOOKS, FIELDS)
        assert fields, "No field is shown."
        for field in fields:
            assert field["border"] not in (None, TRANSPARENT, field["background"]), field

    def assert_main_buttons_have_backgrounds(self):
        buttons, [page] = self.run(LOOKS, "main :is(button, .button).primary"), self.run(LOOKS, "body")
        assert buttons, "No main button is shown."
        for button in buttons:
            assert button["background"] not in (TRANSPARENT, button["color"], page["background"]), button

    def assert_no_script_failed(self):
        """Then cause an error, by loading a script twice, to show that one would have been noticed."""
        assert not self.script_errors(), self.script_errors()
        self.run("""
            const script = document.createElement("script");
            script.src = document.querySelector("script[src*='/every_page.js']").src;
            document.head.append(script);
        """)
        self.wait_for("error on purpose", self.script_errors)

    def save_picture(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            Path(folder, f"{self.folder.name}-{name}.png").write_bytes(self.screenshot())
