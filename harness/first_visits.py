"""What a first visit downloads: a page and its files, compressed, without pictures and fonts."""

import gzip
import re
from collections.abc import Iterator

from django.http import HttpResponse
from django.urls import reverse

from harness.sample_campaign import SampleCampaign
from harness.visits import Browser

MAX_FIRST_VISIT_BYTES = 80_000


def _body(response: HttpResponse) -> bytes:
    body = b"".join(response)
    response.close()
    return body


def decompress(body: bytes) -> bytes:
    return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body


def first_visits(sample: SampleCampaign) -> Iterator[tuple[str, list[bytes]]]:
    """Yield each page's name, and the response bodies that the GM's browser downloads for it."""
    browser, character = Browser(sample.gm), sample.party[0]
    pages = {
        "sheet": character.get_absolute_url(),
        "campaign page": sample.campaign.get_absolute_url(),
        "history": reverse("history", args=[character.pk]),
        "queue": reverse("queue"),
        "level-up form": reverse("level_up", args=[character.pk]),
    }
    for name, url in pages.items():
        page = _body(browser.get(url))
        files = set(re.findall(r'"(/static/[^"]+\.(?:css|js|json)\?[^"]+)"', decompress(page).decode()))
        yield name, [page, *(_body(browser.get(file)) for file in files)]
