"""The requests that must take no more than twice as long in a big world as in a campaign of six."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from harness.many_pages import COMMON_WORD, RARE_WORD
from harness.visits import Browser, Visit
from harness.worlds import World


def world_visits(world: World) -> Iterator[Visit]:
    """Yield each request as the first table's GM and, if players can make it, as one of that table's."""
    campaign, table = world.campaign.pk, world.tables[0].pk
    for_all = {
        "party page": reverse("campaign", args=[campaign]),
        "search, for a rare word": reverse("search", args=[campaign], query={"q": RARE_WORD}),
        "search, for a common word": reverse("search", args=[campaign], query={"q": COMMON_WORD}),
    }
    for_gms = {
        "a table's screen": reverse("table_screen", args=[campaign, table]),
        "a table's close-out": reverse("close_out_planned", args=[campaign, table]),
        "close-out with no plan": reverse("close_out", args=[campaign], query={"unplanned": ""}),
    }
    for role, user, urls in (("GM", world.gms[0], for_all | for_gms), ("player", world.players[0], for_all)):
        browser = Browser(user)
        for page, url in urls.items():
            yield Visit(page, role, partial(browser.get, url))
