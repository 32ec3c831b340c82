"""A player's sheet on an idle site, and while 50 uploads are stalled and someone imports 6,000 entries."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median, quantiles
from uuid import uuid4

from django.db import connection
from django.urls import reverse
from urllib3 import HTTPConnectionPool

from benchmarks.report import judged, milliseconds, print_table
from benchmarks.serving import serving
from harness.long_histories import long_character_file
from harness.sample_campaign import build_sample_campaign
from harness.stalled_requests import stalled_upload
from harness.visits import headers_of

STALLED_UPLOADS = 50
IMPORTED_ENTRIES = 6000
ROUNDS = 5
IDLE_SECONDS = 3
MAX_RATIO = 3


class Scene:
    """A GM who uploads and imports, and a player of another campaign who opens their sheet."""

    def __init__(self) -> None:
        busy, other = (build_sample_campaign("ron-d6", name=name) for name in ("busy", "other"))
        self.gm, self.player = headers_of(busy.gm), headers_of(other.party[0].player)
        self.sheet = other.party[0].get_absolute_url()
        self.details = reverse("character_details", args=[busy.party[0].pk])
        self.importing = reverse("import_character", args=[busy.campaign.pk])
        self.file = long_character_file(IMPORTED_ENTRIES)

    def time_sheets(self, site: HTTPConnectionPool, until: Callable[[], bool]) -> list[float]:
        def open_sheet() -> None:
            assert site.request("GET", self.sheet, headers=self.player).status == 200

        times = []
        while not until():
            times.append(milliseconds(open_sheet))
        return times

    def idle(self, site: HTTPConnectionPool) -> list[float]:
        end = time.perf_counter() + IDLE_SECONDS
        return self.time_sheets(site, until=lambda: time.perf_counter() > end)

    def busy(self, site: HTTPConnectionPool) -> list[float]:
        form = {"idempotency_key": str(uuid4()), "file": ("veteran.json", self.file)}
        with ExitStack() as stalled, ThreadPoolExecutor() as threads:
            for _ in range(STALLED_UPLOADS):
                stalled.enter_context(stalled_upload(site.port, self.details, self.gm))
            imported = threads.submit(site.request, "POST", self.importing, fields=form, headers=self.gm)
            times = self.time_sheets(site, until=imported.done)
        assert imported.result().status == 302
        return times


def _p95(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[94]


def main() -> None:
    scene, idle, busy = Scene(), [], []
    with (
        serving(scene.sheet, scene.player) as (port, _),
        HTTPConnectionPool("127.0.0.1", port, maxsize=2, retries=False, timeout=60) as site,
    ):
        for _ in range(ROUNDS):
            idle += scene.idle(site)
            busy += scene.busy(site)
    ratio = _p95(busy) / _p95(idle)
    print(f"On {connection.display_name}, the p95 is {judged(f'×{ratio:.2f}', ratio <= MAX_RATIO)}.\n")
    rows = [
        [name, f"{len(times):,}", f"{median(times):.0f}", f"{_p95(times):.0f}", f"{max(times):.0f}"]
        for name, times in (("idle", idle), ("busy", busy))
    ]
    print_table(["site", "sheets", "median ms", "p95 ms", "slowest ms"], rows)
