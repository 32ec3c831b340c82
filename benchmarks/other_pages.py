"""Every page that has no target of its own, in floors and queries, for the slowest game and role."""

from collections import defaultdict
from functools import partial
from statistics import median

from benchmarks.report import judged, milliseconds, print_table
from harness.other_pages import OTHER_PAGE_TARGET, other_visits
from harness.queries import queries_of
from harness.sample_campaign import build_sample_campaign
from harness.scripts import SCRIPTS
from harness.visits import Browser

ROUNDS = 9


def main() -> None:
    # For each page: its floors, its game and its queries, for each game and role.
    results: dict[str, list[tuple[float, str, int]]] = defaultdict(list)
    for sample in map(build_sample_campaign, SCRIPTS):
        visits, floor = list(other_visits(sample)), partial(Browser(sample.gm).get, "/floor/")
        floors, times = [], defaultdict(list)
        for _ in range(ROUNDS):
            for visit in visits:
                visit.prepare()
                times[visit].append(milliseconds(visit.send))
                floor()
                floors.append(milliseconds(floor))
        for visit in visits:
            in_floors = median(times[visit]) / median(floors)
            results[visit.page].append((in_floors, sample.campaign.system.title, len(queries_of(visit.send))))
    max_floors, max_queries = OTHER_PAGE_TARGET
    rows = []
    for page, measured in sorted(results.items(), key=lambda item: max(item[1]), reverse=True):
        (slowest, game, _), queries = max(measured), max(count for *_, count in measured)
        rows.append(
            [
                page,
                game,
                judged(f"{slowest:.1f}", slowest <= max_floors),
                judged(str(queries), queries <= max_queries),
            ]
        )
    print_table(["URL name", "slowest in", "floors", "queries"], rows)
