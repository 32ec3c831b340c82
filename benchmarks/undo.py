"""Undoing the latest close-out, which should cost what its own entries do, however long the histories are."""

import re
from statistics import median
from uuid import uuid4

from django.urls import reverse

from benchmarks.report import milliseconds, print_table
from harness.first_visits import decompress
from harness.sample_campaign import SampleCampaign, build_sample_campaign
from harness.scripts import SCRIPTS
from harness.visits import Browser

GAME = "ron-d6"
RUNS = 9
SIZES = ((6, 200), (6, 2000), (60, 200))


def _time_undo(sample: SampleCampaign) -> float:
    """Close out a game session, and return the time of the undo's preview and of recording it."""
    sample.table.close_out("Again", "", sample.party, **SCRIPTS[GAME].close_out)
    browser, pages = Browser(sample.gm), []
    url = reverse("undo_close_out", args=[sample.campaign.pk, sample.campaign.game_sessions.count()])
    preview = milliseconds(lambda: pages.append(browser.get(url)))
    [reviewed] = re.findall('name="reviewed" value="(.+?)"', decompress(pages[0].content).decode())
    form = {"reviewed": reviewed, "idempotency_key": str(uuid4()), "reason": "Too soon.", "record": ""}
    return preview + milliseconds(lambda: browser.post(url, **form))


def main() -> None:
    samples = [
        build_sample_campaign(GAME, characters=characters, entries=entries, name=f"{characters}-{entries}")
        for characters, entries in SIZES
    ]
    runs = [[_time_undo(sample) for sample in samples] for _ in range(RUNS)]
    rows = [
        [characters, f"{entries:,}", f"{time:.0f}", f"{time / characters:.1f}"]
        for (characters, entries), time in zip(SIZES, map(median, zip(*runs, strict=True)), strict=True)
    ]
    print_table(["characters", "entries each", "ms", "ms a character"], rows)
