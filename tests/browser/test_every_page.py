"""Every page passes axe and fits a phone, in light and in dark."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.urls import Resolver404, resolve

from rules.engine.forms import field_key
from tests.browser.person import PHONE
from tests.server import ON_POSTGRES, ROOT
from tests.site.test_access import CAMPAIGN, CHARACTER, URLS

pytestmark = [pytest.mark.slow, pytest.mark.skipif(ON_POSTGRES, reason="The pages are the same on SQLite.")]

# These pages have parts from a game's own templates, so they are checked for each game.
BY_GAME = {
    *("campaign", "settings", "close_out", "new_character", "paper_character", "award", "proposal", "revise"),
    *("character", "level_up", "roll", "rolled", "correct", "goal", "edit_goal", "sheet_at_entry"),
    "house_rules",
}
# A page with each kind of tab bar.
WITH_TABS = {"campaign", "character", "paper_character", "level_up", "creation_stage"}
FILES = {
    *("healthz", "events/", "api/openapi.json", "accounts/export/", CAMPAIGN + "export/"),
    *(CAMPAIGN + file for file in ("library.csv", "game.toml", "game/names/", "picture/")),
    *(CHARACTER + file for file in ("portrait/", "export/", "history.csv")),
    "shared/<slug:share_token>/portrait/",
    *(f"{CAMPAIGN}pages/<uuid:page_key>/{of}picture/" for of in ("", "versions/<uuid:version_key>/")),
    "calendars/<slug:calendar_token>.ics",
}
# These only lead to another page.
REDIRECTS = {CHARACTER + "create/"}
# Django's own admin site, and the parts of allauth that are switched off.
NOT_OURS = re.compile("admin/|accounts/.*(confirm-email|code/|password/set)")
UNLINKED = [
    f"/accounts/{path}/"
    for path in (
        "signup",
        "inactive",
        "password/reset/done",
        "password/reset/key/1-old",
        "password/reset/key/done",
    )
]
# The pages that answer for any route when something is wrong.
ERROR_PAGES = [
    *sorted(each.name for each in (ROOT / "templates").glob("[45]*.html")),
    *("common/try_again.html", "transfer/link_closed.html", "membership/invitation_closed.html"),
]
ERROR = {"headline": "Too many tries", "passwords": [("password", "Password")], "was_change": True}
# Returns each tab that is too narrow for its words at these text sizes, or is out of reach.
CRAMPED_TABS = """() => ["150%", "200%", ""].flatMap((size) => {
    document.documentElement.style.fontSize = size;
    const bars = ":is(.topbar nav, .tabs, .wizard-tabs, .stage-row)";
    const scrolls = (tab) => getComputedStyle(tab.parentNode).overflowX === "auto";
    const isOutOfReach = (tab) => tab.getBoundingClientRect().right > innerWidth && !scrolls(tab);
    return [...document.querySelectorAll(`${bars} > :is(a, button)`)]
        .filter((tab) => tab.scrollWidth > tab.clientWidth + 1 || isOutOfReach(tab))
        .map((tab) => `${tab.innerText} at ${size}`);
})"""
# Returns each link's address, its game, and whether it says that it leads to a file.
LINKS = """[...document.querySelectorAll("a[href^='/']")].map((link) => [
    link.href, link.closest("[data-game]")?.dataset.game || null, link.matches("[download], [type]")
])"""


def match_of(url):
    return resolve(urlsplit(url).path)


def check_in_both_themes(person):
    for theme in ("light", "dark"):
        person.page.emulate_media(color_scheme=theme)
        person.check()


class Tour:
    def __init__(self):
        # The routes whose own page was checked. One that only led to another page isn't among them.
        self.checked = set()
        self.followed = set()

    def check(self, person):
        check_in_both_themes(person)
        match = match_of(person.page.url)
        if match.route not in self.checked and match.url_name in WITH_TABS:
            assert person.page.evaluate(CRAMPED_TABS) == [], person.page.url
        if match.url_name in ("paper_character", "correct"):
            for width in (320, 430, PHONE["width"]):
                person.page.set_viewport_size(PHONE | {"width": width})
                assert person.page.evaluate("document.documentElement.scrollWidth") == width, person.page.url
        self.checked.add(match.route)
        self.followed.add((match.route, None))

    def crawl(self, person, *starts):
        waiting = [(url, None, False) for url in starts]
        while waiting:
            url, game, is_file = waiting.pop(0)
            with suppress(Resolver404):
                match = match_of(url)
                # site.js must know a file by its link, or an iPhone's home screen would have no way back.
                assert is_file == (match.route in FILES), url
                kind = (match.route, game if match.url_name in BY_GAME else None)
                if kind not in self.followed and not is_file:
                    assert person.page.goto(url).ok, url
                    self.followed.add(kind)
                    led_to = match_of(person.page.url).route
                    if led_to == match.route or led_to not in self.checked:
                        self.check(person)
                    waiting += person.page.evaluate(LINKS)


def check_error_pages(person):
    """Show each error page as the server draws it, and leave it by its own way back."""
    request = RequestFactory().post("/")
    person.page.route(
        "**/errors/**",
        lambda route: route.fulfill(
            content_type="text/html",
            body=render_to_string(route.request.url.partition("/errors/")[2], ERROR | {"request": request}),
        ),
    )
    for template in ERROR_PAGES:
        came_from = person.page.url
        person.open(f"/errors/{template}")
        check_in_both_themes(person)
        assert person.control("Go back").is_visible(), template
    person.control("Go back").click()
    person.page.wait_for_url(came_from)


def tour_between_game_sessions(tour, gm, player):
    """Visit the plans and pages of the demo's one campaign that has them."""
    player.tap("A Bell in the Marsh", within=player.main)
    tour.check(player)
    campaign = player.page.url
    player.open(f"{campaign}journal/1/account/")
    player.page.locator("main textarea").fill("I said not to ring it.")
    player.tap("Save")
    gm.open(f"{campaign}journal/1/")
    gm.tap("Remove what they wrote")
    tour.check(gm)
    gm.open(campaign)
    gm.tap("Notes and changes")
    tour.crawl(gm, gm.page.url, f"{campaign}link/?name=Nobody", f"{campaign}reset/several/?reset=Long+rest")
    gm.open(f"{campaign}link/?name=The+Sexton")
    sexton = gm.page.url
    tour.crawl(gm, sexton)
    gm.open(f"{sexton}edit/")
    gm.tap("Delete the page")
    tour.crawl(gm, f"{campaign}pages/deleted/")


@pytest.mark.timeout(900)
def test_every_page_passes_axe_in_both_themes(demo_site):
    tour, visitor, gm = Tour(), demo_site.visitor(), demo_site.sign_in("gm")
    gm.open("/characters/1/handouts/")
    gm.tap("Make a link")
    shared = gm.page.get_by_label("Read-only link").input_value()
    gm.open("/campaigns/1/people/")
    # Not the first row: player1 is toured as a player below.
    gm.tap("Make GM", within=gm.page.get_by_role("listitem").filter(has_text="Make GM").last)
    gm.tap("Make player")
    tour.check(gm)
    gm.tap("Cancel", "Make an invitation")
    tour.check(gm)
    invitation = gm.page.get_by_label("Invitation link", exact=True).input_value()
    owner = demo_site.server.output.split()[-1]

    tour.crawl(visitor, "/accounts/login/", shared, invitation, owner, *UNLINKED)
    check_error_pages(visitor)
    gm.open("/")
    tour.check(gm)
    tour.crawl(gm, "/campaigns/new/", *(f"/characters/{number}/" for number in range(1, 18)))
    gm.open("/campaigns/5/game/parts/points/")
    gm.fill("Name", "Gold")
    gm.tap("Keep in the draft")
    editor = ("game/", "game/review/", "game/parts/groups/?name=Skills", "game/search/?search=e")
    editor += (
        "game/parts/groups/?stat=Stealth",
        "game/table/",
        "game/parts/choices/",
        "game/parts/creation/",
        "game/parts/rolls/",
        "game/parts/sections/",
    )
    for path in editor:
        gm.open(f"/campaigns/5/{path}")
        tour.check(gm)
    tour.crawl(gm, "/campaigns/5/game/text/", "/characters/18/")
    gm.open("/campaigns/5/game/parts/shared/")
    gm.fill("Name", "Crew")
    gm.tap("Keep in the draft")
    gm.open("/campaigns/5/game/review/")
    gm.tap("Save the game")
    tour.crawl(gm, f"/campaigns/5/shared-sheets/{field_key('Crew')}/new/")
    tour.crawl(gm, "/campaigns/1/journal/earlier/")
    tour.crawl(gm, "/accounts/logout/", "/accounts/reauthenticate/", "/characters/10/history/3/dice/")
    # Only a sheet whose descriptions are cut short links to this page.
    gm.open("/characters/1/descriptions/")
    assert gm.main.get_by_role("heading", level=3).count() > 0
    tour.check(gm)
    # Only a picker on a sheet leads to this page.
    gm.open('/characters/14/take/?begun={"step":"add_trait"}')
    tour.check(gm)
    # A paper form that is long enough to be folded.
    gm.open("/campaigns/6/characters/from-paper/")
    gm.tap("Cantrips")
    tour.check(gm)
    # Sheets that a starter lays out, and a campaign with clocks and a crew.
    gm.open("/")
    gm.tap("A Bell in the Marsh", "Corvin Ashby", within=gm.main)
    tour.check(gm)
    gm.open("/")
    for name in ("Sallow Quay", "The Low Tide Company"):
        gm.tap(name, within=gm.main)
        tour.check(gm)
    player = demo_site.sign_in("player1")
    tour_between_game_sessions(tour, gm, player)
    player.open("/campaigns/1/characters/new/")
    player.fill("Character's name", "Newcomer")
    player.tap("Begin")
    tour.check(player)
    player.tap("Review")
    tour.check(player)
    player.tap("Send to the GM")
    tour.check(player)
    player.tap("Edit the sheet")
    tour.check(player)
    for url in ("/", "/notices/", "/campaigns/1/", "/characters/1/", "/characters/1/history/"):
        player.open(url)
        tour.check(player)

    pages = {
        route.replace("^", "")
        for route, (methods, _) in URLS.items()
        if "get" in methods and not NOT_OURS.match(route)
    }
    assert sorted(pages - FILES - REDIRECTS - tour.checked) == []
