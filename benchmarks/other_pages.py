"""Every page that has no target of its own, in floors and queries, for the slowest game and role."""

from collections import defaultdict
from functools import partial
from statistics import median

from benchmarks.report import judged, milliseconds, print_table
from harness.other_pages import OTHER_PAGE_FLOORS, other_visits
from harness.queries import queries_of
from harness.sample_campaign import MEASURED_GAMES, build_sample_campaign
from harness.visits import MAX_QUERIES, Browser

ROUNDS = 9


def main() -> None:
    # For each page: its floors, its game and its queries, for each game and role.
    results: dict[str, list[tuple[float, str, int]]] = defaultdict(list)
    for sample in map(build_sample_campaign, MEASURED_GAMES):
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
    rows = []
    for page, measured in sorted(results.items(), key=lambda item: max(item[1]), reverse=True):
        (slowest, game, _), queries = max(measured), max(count for *_, count in measured)
        rows.append(
            [
                page,
                game,
                judged(f"{slowest:.1f}", slowest <= OTHER_PAGE_FLOORS),
                judged(str(queries), queries <= MAX_QUERIES),
            ]
        )
    print_table(["URL name", "slowest in", "floors", "queries"], rows)
