"""The bytes of a first visit: a page and every file that it loads, compressed, with no portraits."""

import gzip
import re
from collections.abc import Iterator

from django.http import HttpResponse
from django.urls import reverse

from benchmarks.report import judged, print_table
from benchmarks.scene import Scene, set_scene
from benchmarks.scripts import SCRIPTS
from benchmarks.visits import Browser

MOST_BYTES = 60_000


def _body(response: HttpResponse) -> bytes:
    body = b"".join(response)
    response.close()
    return body


def _plain(body: bytes) -> bytes:
    return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body


def first_visits(scene: Scene) -> Iterator[tuple[str, list[bytes]]]:
    """Each page's name, and the bodies that the GM's browser gets for it."""
    browser, character = Browser(scene.gm), scene.party[0]
    pages = {
        "sheet": character.get_absolute_url(),
        "campaign page": scene.campaign.get_absolute_url(),
        "history": reverse("history", args=[character.pk]),
        "queue": reverse("queue"),
        "level-up form": reverse("level_up", args=[character.pk]),
    }
    for name, url in pages.items():
        page = _body(browser.get(url))
        files = set(re.findall(r'"(/static/[^"]+)"', _plain(page).decode()))
        yield name, [page, *(_body(browser.get(file)) for file in files)]


def _row(game: str) -> list[object]:
    scene = set_scene(game)
    page, bodies = max(first_visits(scene), key=lambda visit: sum(map(len, visit[1])))
    sent, plain = sum(map(len, bodies)), sum(len(_plain(body)) for body in bodies)
    weight = judged(f"{sent / 1000:.1f}", sent < MOST_BYTES)
    return [scene.campaign.system.title, page, len(bodies), weight, f"{plain / 1000:.1f}"]


def main() -> None:
    print_table(["game", "heaviest page", "files", "kB sent", "kB uncompressed"], map(_row, SCRIPTS))
