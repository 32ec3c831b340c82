"""Every page passes axe and fits a phone, in light and in dark."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from django.urls import Resolver404, resolve

from rules.engine.forms import field_key
from tests.server import ON_POSTGRES
from tests.site.test_access import CAMPAIGN, CHARACTER, URLS

pytestmark = [pytest.mark.slow, pytest.mark.skipif(ON_POSTGRES, reason="The pages are the same on SQLite.")]

# These pages have parts from a game's own templates, so they are checked for each game.
BY_GAME = {
    *("campaign", "settings", "close_out", "new_character", "paper_character", "award", "proposal", "revise"),
    *("character", "level_up", "roll", "rolled", "correct", "goal", "edit_goal", "sheet_at_entry"),
    "house_rules",
}
NOT_PAGES = {
    *("healthz", "events/", "api/openapi.json", "accounts/export/", CAMPAIGN + "export/"),
    *(CAMPAIGN + file for file in ("library.csv", "game.toml", "game/names/", "picture/")),
    *(CHARACTER + file for file in ("portrait/", "export/", "history.csv")),
    # It only leads to one of the stages.
    CHARACTER + "create/",
    "shared/<slug:share_token>/portrait/",
    *(f"{CAMPAIGN}pages/<uuid:page_key>/{of}picture/" for of in ("", "versions/<uuid:version_key>/")),
    "calendars/<slug:calendar_token>.ics",
}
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


class Tour:
    def __init__(self):
        self.seen = set()

    def check(self, person):
        for theme in ("light", "dark"):
            person.page.emulate_media(color_scheme=theme)
            person.check()
        match = resolve(urlsplit(person.page.url).path)
        self.seen.add((match.route, None))

    def crawl(self, person, *starts):
        waiting = [(url, None) for url in starts]
        while waiting:
            url, game = waiting.pop(0)
            with suppress(Resolver404):
                match = resolve(urlsplit(url).path)
                kind = (match.route, game if match.url_name in BY_GAME else None)
                if kind not in self.seen and match.route not in NOT_PAGES:
                    assert person.page.goto(url).ok, url
                    self.seen.add(kind)
                    self.check(person)
                    waiting += person.page.evaluate(
                        """[...document.querySelectorAll("a[href^='/']:not([download])")]
                           .map(link => [link.href, link.closest("[data-game]").dataset.game || null])"""
                    )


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
    for path in (*editor, "rules/", "close-out/"):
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
    assert sorted(pages - NOT_PAGES - {route for route, _ in tour.seen}) == []
