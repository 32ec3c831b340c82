"""100 tables of five at once. Each rolls every 10 s, and changes a mark once in the minute. Some buy too."""

import gzip
import json
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from random import Random
from statistics import quantiles
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from django.db import connection, transaction
from django.urls import reverse

from benchmarks.report import judged, print_table
from benchmarks.serving import megabytes, processor_seconds, serving, stolen_seconds
from benchmarks.start import MAX_MEGABYTES
from campaigns.notices.live import seen_changes
from campaigns.play.counters import add_counter
from campaigns.play.models import Roll
from campaigns.play.table_rolls import OWN_TABLE
from harness.sample_campaign import build_sample_campaign
from harness.scripts import SCRIPTS
from harness.visits import headers_of
from rules.engine.marks import Counter

TABLES, BUYING_TABLES = 100, 10
IDLE_SECONDS, SECONDS, LAST_SECONDS = 15, 60, 5
ROLL_EVERY = 10
ARRIVALS = {"roll": "a roll, on the others' screens", "mark": "a mark, on the GM's screen"}
# The p95 that each row may have, in milliseconds.
TARGETS = {
    **dict.fromkeys(ARRIVALS.values(), 500),
    "request: roll": 250,
    "request: mark": 250,
    "request: purchase": 250,
    "request: page": 250,
}
COUNTER = Counter("Luck")


class Tap(NamedTuple):
    at: float
    kind: str
    url: str
    form: dict[str, str]
    # Its place among its table's people.
    by: int


@dataclass
class Person:
    headers: dict[str, str]
    page: str
    character_id: int
    seen_changes: str
    played: str = "0"
    # When each roll reached them, by its number, and each time that their page was fetched again.
    rolls_seen: dict[int, float] = field(default_factory=dict)
    pages_seen: list[tuple[float, float]] = field(default_factory=list)


@dataclass
class Table:
    campaign_id: int
    people: list[Person]
    taps: list[Tap]


class LoadTest:
    def __init__(self, port: int) -> None:
        self.port, self.start = port, time.perf_counter() + IDLE_SECONDS
        self.end = self.start + SECONDS + LAST_SECONDS
        self.times: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []

    def play(self, table: Table) -> None:
        for tap in table.taps:
            time.sleep(max(0, self.start + tap.at - time.perf_counter()))
            try:
                self.send(tap.kind, table.people[tap.by], tap.url, tap.form)
            except (OSError, HTTPException) as error:
                self.errors.append(repr(error))

    def listen(self, table: Table, person: Person) -> None:
        """Do what live.js does."""
        last_roll, stream = 0, ""
        while (left := self.end - time.perf_counter()) > 0:
            query = urlencode(
                {"seen": person.seen_changes, "campaign": table.campaign_id, "after": last_roll}
                | {"played": person.played, "character": person.character_id, "stream": stream}
                | {"table": OWN_TABLE if person.character_id else ""}
            )
            try:
                with (
                    closing(HTTPConnection("127.0.0.1", self.port, timeout=left)) as client,
                    suppress(TimeoutError),
                ):
                    client.request("GET", f"{reverse('events')}?{query}", headers=person.headers)
                    socket = client.sock
                    for line in client.getresponse():
                        # An answer may take many seconds, and its reader must stop with the test.
                        socket.settimeout(max(self.end - time.perf_counter(), 0.01))
                        if line.startswith(b"id: "):
                            last_roll = int(line[4:])
                            person.rolls_seen[last_roll] = time.perf_counter()
                        elif line.startswith(b"event: renew"):
                            stream = "1"
                        elif line.startswith(b"event: changed"):
                            last_roll = self._refresh(person, last_roll)
            except (OSError, HTTPException) as error:
                self.errors.append(repr(error))

    def _refresh(self, person: Person, last_roll: int) -> int:
        asked_at, page = time.perf_counter(), self.send("page", person, person.page)
        person.pages_seen.append((asked_at, time.perf_counter()))
        [person.seen_changes], [person.played], [latest] = (
            re.findall(f'data-{name}="(.+?)"', page) for name in ("seen-changes", "played", "after")
        )
        person.rolls_seen |= dict.fromkeys(range(last_roll + 1, int(latest) + 1), time.perf_counter())
        return int(latest)

    def send(self, kind: str, person: Person, url: str, form: dict[str, str] | None = None) -> str:
        began, headers = time.perf_counter(), dict(person.headers)
        if form:
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
            headers["Idempotency-Key"] = str(uuid4())
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=20)) as client:
            client.request("POST" if form else "GET", url, form and urlencode(form), headers)
            response = client.getresponse()
            body = response.read()
        self.times[f"request: {kind}"].append((time.perf_counter() - began) * 1000)
        if response.status != 200:
            raise HTTPException(f"{response.status} for {url}")
        return (gzip.decompress(body) if response.getheader("Content-Encoding") else body).decode()

    def add_delays(self, table: Table) -> None:
        """Time each roll and mark from when its tap was due, so that a slow server can't hide it."""
        rolls = [tap for tap in table.taps if tap.kind == "roll"]
        for index, person in enumerate(table.people):
            for tap in (each for each in table.taps if each.by != index and each.kind != "purchase"):
                due = self.start + tap.at
                if tap.kind == "roll":
                    seen = person.rolls_seen.get(rolls.index(tap) + 1)
                elif person.character_id:
                    # Another character's sheet doesn't show the mark.
                    continue
                else:
                    seen = next((shown for asked, shown in person.pages_seen if asked > due), None)
                if seen is None:
                    self.errors.append(f"A {tap.kind} never arrived.")
                else:
                    self.times[ARRIVALS[tap.kind]].append((seen - due) * 1000)


def build_table(game: str, number: int, random: Random) -> Table:
    """Return a GM with their screen open, and four players with their sheets open."""
    sample = build_sample_campaign(game, characters=4, entries=0, name=f"table-{number}")
    campaign, first = sample.campaign, sample.party[0]
    add_counter(campaign=campaign, gm=sample.gm, counter=COUNTER)
    pages = [(each.player, each.get_absolute_url(), each.pk) for each in sample.party]
    pages.append((sample.gm, reverse("screen", args=[campaign.pk]), 0))
    people = [Person(headers_of(user), page, shown, seen_changes(user.pk)) for user, page, shown in pages]
    stat, *_ = campaign.system.extras.rolling.rollables(first.sheet, campaign.ruleset.house)
    offset = random.uniform(0, ROLL_EVERY)
    taps = [
        Tap(offset + at, "roll", reverse("dice", args=[sample.party[by].pk]), {"just_roll": stat.key}, by)
        for at, by in zip(range(0, SECONDS, ROLL_EVERY), cycle((1, 2, 3)))
    ]
    mark = {"key": COUNTER.mark().key, "by": "1"}
    taps.append(Tap(random.uniform(0, SECONDS), "mark", reverse("mark", args=[first.pk]), mark, 0))
    if number < BUYING_TABLES:
        form = {
            "pick": json.dumps(SCRIPTS[game].one_tap),
            "idempotency_key": str(uuid4()),
            "seen": first.version,
        }
        taps.append(Tap(random.uniform(0, SECONDS), "purchase", reverse("take", args=[first.pk]), form, 0))
    return Table(campaign.pk, people, sorted(taps))


def _row(kind: str, times: list[float]) -> list[object]:
    percentiles = quantiles(times, n=100, method="inclusive")
    p95 = judged(f"{percentiles[94]:.0f}", percentiles[94] < TARGETS[kind])
    return [kind, f"{len(times):,}", f"{percentiles[49]:.0f}", p95, f"{max(times):.0f}"]


def main() -> None:
    random = Random(0)
    with transaction.atomic():
        tables = [build_table(game, n, random) for n, game in zip(range(TABLES), cycle(SCRIPTS))]
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    first = tables[0].people[0]
    with serving(first.page, first.headers) as (port, pid), ThreadPoolExecutor(6 * TABLES) as threads:
        for person in (each for table in tables for each in table.people):
            LoadTest(port).send("page", person, person.page)
        load_test = LoadTest(port)
        running = [threads.submit(load_test.listen, table, each) for table in tables for each in table.people]
        running += [threads.submit(load_test.play, table) for table in tables]
        time.sleep(max(0, load_test.start - 5 - time.perf_counter()))
        idle = -processor_seconds(pid)
        time.sleep(5)
        idle += processor_seconds(pid)
        busy, stolen = -processor_seconds(pid), -stolen_seconds()
        for each in running:
            each.result()
        busy += processor_seconds(pid)
        stolen += stolen_seconds()
        size = megabytes(pid)
    for table in tables:
        load_test.add_delays(table)
    rolled, errors, expected = Roll.objects.count(), load_test.errors, TABLES * SECONDS // ROLL_EVERY
    print(
        f"On {connection.display_name}: {judged(f'{len(errors)} errors', not errors)},",
        f"{judged(f'{rolled} of {expected} rolls recorded', rolled == expected)},",
        f"and a server of {judged(f'{size:.0f} MB', size < MAX_MEGABYTES)} at the end.",
        f"It used {busy / SECONDS:.0%} of a core, and {idle / 5:.0%} while all the pages were open and idle.",
        f"The machine's host kept back {stolen / SECONDS:.0%} of a core.",
        *sorted(set(errors))[:3],
        "\n",
    )
    rows = [_row(kind, load_test.times[kind]) for kind in TARGETS]
    print_table(["what", "count", "median ms", "p95 ms", "slowest ms"], rows)
