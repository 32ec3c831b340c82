"""The pages that have no target of their own. They are found by links, so that a new one is measured too."""

import html
import re
from collections.abc import Iterator
from functools import partial

from django.urls import resolve, reverse

from campaigns.campaign.seats import invite
from campaigns.transfer.sharing import share
from harness.first_visits import decompress
from harness.sample_campaign import SampleCampaign
from harness.visits import Browser, Visit

OTHER_PAGE_FLOORS = 25
HAVE_OWN_TARGETS = {"character", "campaign", "history", "queue"}
# A link to a page of this site, and not to a download.
LINK = re.compile(r'<a\s(?![^>]*\sdownload\b)[^>]*href="(/(?!api/openapi)[^"#]*)')


def other_visits(sample: SampleCampaign) -> Iterator[Visit]:
    """Yield a visit to one page of each URL name that the GM or a player can reach."""
    character = sample.party[0]
    assert character.player
    unlinked = [
        share(character=character, actor=sample.gm).get_absolute_url(),
        reverse("undo_close_out", args=[sample.campaign.pk, sample.campaign.game_sessions.count()]),
    ]
    invite(campaign=sample.campaign, gm=sample.gm, duration=None)
    first = [character.get_absolute_url(), reverse("home")]
    for role, user, urls in (("GM", sample.gm, first + unlinked), ("player", character.player, first)):
        browser = Browser(user)
        for name, url in _crawl(browser, urls).items():
            if name not in HAVE_OWN_TARGETS:
                yield Visit(name, role, partial(browser.get, url))


def _crawl(browser: Browser, urls: list[str]) -> dict[str, str]:
    """Follow links from these URLs. Return the first URL found for each URL name."""
    found: dict[str, str] = {}
    waiting = list(urls)
    while waiting:
        url = waiting.pop(0)
        match = resolve(url.partition("?")[0])
        if (name := match.url_name or match.route) not in found:
            found[name] = url = browser.redirect_from(url) or url
            waiting += map(html.unescape, LINK.findall(decompress(browser.get(url).content).decode()))
    return found
