"""Each page in floors and queries, and again with ten times the history among 10,000 other campaigns."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import partial
from statistics import median

from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from benchmarks.report import judged, milliseconds, print_table
from harness.copies import add_campaigns, repeat_game_session
from harness.queries import queries_of, scans
from harness.sample_campaign import MEASURED_GAMES, SampleCampaign, build_sample_campaign
from harness.visits import MAX_QUERIES, TARGETS, Browser, Visit, visits

ROUNDS = 21
MAX_GROWTH = 1.3


def copy_database() -> BaseDatabaseWrapper:
    copy = connection.copy()
    name = copy.settings_dict["NAME"] = f"{connection.settings_dict['NAME']}_large"
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(name)) as target:
            connection.connection.backup(target)
    else:
        connection.cursor().execute(f"CREATE DATABASE {name} TEMPLATE {connection.settings_dict['NAME']}")
    return copy


class Measurement:
    """One game's timings. Requests are interleaved, so that a change in the machine's speed affects all."""

    def __init__(self, sample: SampleCampaign) -> None:
        self.sample, self.visits = sample, list(visits(sample))
        self.floor = partial(Browser(sample.gm).get, "/floor/")
        self.floors: list[float] = []
        self.times: dict[tuple[Visit, str], list[float]] = defaultdict(list)

    def run(self, small: BaseDatabaseWrapper, large: BaseDatabaseWrapper) -> None:
        for _ in range(ROUNDS):
            for visit in self.visits:
                for case, database in (("cold", small), ("large", large), ("warm", small)):
                    connections["default"] = database
                    visit.prepare(cold=case == "cold")
                    self.times[visit, case].append(milliseconds(visit.send))
                self.floor()
                self.floors.append(milliseconds(self.floor))

    def row(self, page: str, small: BaseDatabaseWrapper, large: BaseDatabaseWrapper) -> list[object]:
        both = [visit for visit in self.visits if visit.page == page]
        warm, cold, grown = (
            max(median(self.times[visit, case]) for visit in both) for case in ("warm", "cold", "large")
        )
        queries = []
        for database in (small, large):
            connections["default"] = database
            for visit in both:
                visit.prepare()
            queries.append([queries_of(visit.send) for visit in both])
        counts, counts_grown = ([len(each) for each in made] for made in queries)
        scanned = {scan for made in queries[1] for query in made for scan in scans(query)}
        floor, target = median(self.floors), TARGETS[page]
        allowed = floor * self.sample.script.allowance
        return [
            self.sample.campaign.system.title,
            page,
            f"{warm:.1f}",
            judged(f"{warm / floor:.1f}", warm <= target.warm * allowed),
            judged(f"{cold / floor:.1f}", target.cold is None or cold <= target.cold * allowed),
            judged(str(max(counts)), max(counts) <= MAX_QUERIES),
            judged(f"×{grown / warm:.2f}", grown / warm <= MAX_GROWTH),
            judged("same" if counts == counts_grown else str(max(counts_grown)), counts == counts_grown),
            judged(", ".join(sorted(scanned)) or "none", not scanned),
        ]


def main() -> None:
    measurements = [Measurement(build_sample_campaign(game)) for game in MEASURED_GAMES]
    small, large = connections["default"], copy_database()
    connections["default"] = large
    for each in measurements:
        repeat_game_session(each.sample.campaign, 2000)
    add_campaigns(measurements[0].sample.campaign, 10_000)
    if large.vendor == "postgresql":
        # As its autovacuum would have by now.
        for database in (small, large):
            database.cursor().execute("VACUUM ANALYZE")
    for each in measurements:
        each.run(small, large)
    floor = median(time for each in measurements for time in each.floors)
    print(f"On {connection.display_name} the floor is {floor:.2f} ms.\n")
    print_table(
        ["game", "page", "ms", "floors", "cold", "queries", "large: time", "queries", "scans"],
        (each.row(page, small, large) for each in measurements for page in TARGETS),
    )
