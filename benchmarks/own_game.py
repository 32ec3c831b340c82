"""A game of the table's own at two sizes: Spend XP, and the same with 300 stats and 30 derived numbers."""

from collections import defaultdict
from functools import partial
from statistics import median

from django.urls import reverse

from benchmarks.report import judged, milliseconds, print_table
from campaigns.game_editor.outline import part_url
from harness.large_games import large_game
from harness.sample_campaign import SampleCampaign, build_sample_campaign
from harness.visits import Browser, Visit, visits

ROUNDS = 21
MAX_PICK_GROWTH = 5


def pages_of(sample: SampleCampaign) -> list[Visit]:
    gm, campaign = Browser(sample.gm), sample.campaign
    editor = {
        "rules page": reverse("house_rules", args=[campaign.pk]),
        "editor": reverse("game_editor", args=[campaign.pk]),
        "editor, the skills' form": part_url(campaign.pk, "groups", "Skills"),
    }
    usual = [visit for visit in visits(sample) if visit.page in ("sheet", "queue", "pick")]
    return [*usual, *(Visit(page, "GM", partial(gm.get, url)) for page, url in editor.items())]


def main() -> None:
    small, large = (build_sample_campaign("custom", name=name) for name in ("small", "large"))
    large.table.change_house_rules(**large_game())
    pairs = list(zip(pages_of(small), pages_of(large), strict=True))
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for visit in (visit for pair in pairs for visit in pair):
            visit.prepare()
            times[visit].append(milliseconds(visit.send))
    rows = []
    for page in dict.fromkeys(visit.page for visit, _ in pairs):
        before, after = (
            max(median(times[pair[size]]) for pair in pairs if pair[0].page == page) for size in (0, 1)
        )
        growth = f"×{after / before:.1f}"
        is_met = page != "pick" or after / before <= MAX_PICK_GROWTH
        rows.append([page, f"{before:.0f} ms", f"{after:.0f} ms", judged(growth, is_met)])
    print_table(["page", "Spend XP", "300 stats", "growth"], rows)
