"""Someone using the site in Chromium."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.accessibility import PassedTraits, assert_accessible

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
PASSWORD = "correct horse battery"
# The page may take a quicker second tap on one button for half of a double tap.
SLOW_TAP_MILLISECONDS = 550
NOTE_LAST_TAP = "addEventListener('submit', () => { window.lastTapAt = Date.now(); }, true)"

expect.set_options(timeout=15_000)


class Person:
    def __init__(self, page, *, by_keyboard=False, has_script=True):
        self.page, self.by_keyboard, self.has_script = page, by_keyboard, has_script
        self.main = page.locator("main")
        self.last_tapped = None

    def open(self, url):
        self.page.goto(url)

    def settle(self):
        expect(self.page.locator("[data-sending]")).to_have_count(0)
        self.page.wait_for_load_state()

    def pause(self):
        """Wait until a tap can't be taken for the second half of a double tap."""
        if self.has_script:
            since_last_tap = self.page.evaluate("Date.now() - (window.lastTapAt ?? 0)")
            if since_last_tap < SLOW_TAP_MILLISECONDS:
                self.page.wait_for_timeout(SLOW_TAP_MILLISECONDS - since_last_tap)

    def control(self, name, within=None):
        """Return the first button, link or disclosure whose name starts with `name`."""
        scope, starts = within or self.page, re.compile(rf"^\s*{re.escape(name).replace('/', r'[/]')}")
        controls = scope.get_by_role("button", name=starts).or_(scope.get_by_role("link", name=starts))
        return controls.or_(scope.locator("summary:visible").filter(has_text=starts)).first

    def tab_to(self, control):
        control = control.element_handle()
        for _ in range(300):
            if control.evaluate("control => control === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control.evaluate('control => control.outerHTML')}")

    def tap(self, *names, within=None):
        for name in names:
            if name == self.last_tapped:
                self.pause()
            control, self.last_tapped = self.control(name, within), name
            if self.by_keyboard:
                self.tab_to(control)
                control.press("Enter")
            else:
                control.click()
            self.settle()

    def tick(self, label):
        """Tick a checkbox or radio button. By keyboard, tab to its group and then use the arrow keys."""
        box = self.page.get_by_label(label)
        if self.by_keyboard:
            group = self.page.locator(f'[name="{box.get_attribute("name")}"]:visible')
            self.tab_to(group.first)
            self.page.keyboard.press("Space")
            for _ in range(group.count()):
                if not box.is_checked():
                    self.page.keyboard.press("ArrowDown")
            expect(box).to_be_checked()
        else:
            box.check()
        self.settle()

    def fill(self, label, value, within=None):
        field = (within or self.page).get_by_label(label, exact=True).filter(visible=True).last
        field.wait_for()
        # Unlike `evaluate`, a locator doesn't make Playwright load its script into the page a second time.
        is_menu = field.and_(self.page.locator("select")).count()
        if self.by_keyboard:
            self.tab_to(field)
            self.page.keyboard.type(value)
        elif is_menu:
            field.select_option(label=value)
        else:
            field.fill(value)

    def sees(self, *texts):
        for text in texts:
            expect(self.main).to_contain_text(text)

    def check(self, *, settled=True):
        """Assert no axe violation and no sideways scroll. Save a picture if SCREENSHOTS names a folder."""
        if settled:
            self.settle()
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(
                path=f"{folder}/{len(list(Path(folder).glob('*.png'))):03}.png", full_page=True
            )
        # axe needs JavaScript itself.
        if self.has_script:
            assert_accessible(self.page, PassedTraits())
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), self.page.url
        # Whatever is tapped after reading the page is meant.
        self.pause()

    def sign_up(self, name, button):
        self.fill("Username", name)
        self.fill("Password", PASSWORD)
        self.check()
        self.tap(button)


class Site:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.contexts, self.errors = [], []
        self.log_start = len(server.output)
        # Defaults for every visitor: `by_keyboard`, and the options of a browser context.
        self.options = {}

    def visitor(self, viewport=PHONE, **options):
        options = self.options | options
        by_keyboard, has_script = options.pop("by_keyboard", False), options.get("java_script_enabled", True)
        context = self.browser.new_context(base_url=self.server.url, viewport=viewport, **options)
        context.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.set_default_timeout(20_000)
        context.add_init_script(NOTE_LAST_TAP)
        self.contexts.append(context)
        return Person(context.new_page(), by_keyboard=by_keyboard, has_script=has_script)

    def sign_in(self, name, viewport=PHONE, *, at="/", **options):
        """Open a path in a new browser, signed in as one of the demo's accounts."""
        person = self.visitor(viewport, **options)
        request = person.page.request
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', request.get("/accounts/login/").text())
        form = {"role": name, "csrfmiddlewaretoken": token[1]}
        assert request.post("/demo/", form=form, max_redirects=0).headers["location"] == "/"
        person.open(at)
        return person

    def open_as(self, member, target, viewport=PHONE, **options):
        """Open a path or an object's page in a new browser, signed in as a member of a `Table`."""
        person = self.visitor(viewport, **options)
        session = member.client.cookies["sessionid"]
        person.page.context.add_cookies(
            [{"name": session.key, "value": session.value, "url": self.server.url}]
        )
        person.open(target if isinstance(target, str) else target.get_absolute_url())
        return person

    @property
    def owner_link(self):
        return re.search(r"http://\S+/welcome/\S+", self.server.output)[0]

    def start_campaign(self, game, viewport=LAPTOP):
        """Sign up the owner and start a campaign. Return that GM, its URL and an invitation link."""
        gm = self.visitor(viewport)
        gm.open(self.owner_link)
        gm.sign_up("gail", "Create the owner")
        gm.fill("Campaign name", "First Evening")
        gm.tick(game)
        gm.check()
        gm.tap("Start the campaign")
        campaign = gm.page.url
        gm.check()
        gm.tap("Invite players")
        gm.check()
        return gm, campaign, gm.page.get_by_label("Invitation link", exact=True).input_value()

    def join(self, link, name):
        """Follow an invitation on a phone and sign up. Return the player, at the new character form."""
        player = self.visitor()
        player.open(link)
        player.sign_up(name, "Sign up and join")
        return player

    def close(self):
        for context in self.contexts:
            context.close()
        assert self.errors == [], self.errors
        logged = self.server.output[self.log_start :]
        assert "Traceback" not in logged, logged
