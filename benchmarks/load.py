"""100 tables of five at once. Everyone polls, and fetches their page again after their table buys."""

import gzip
import json
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from random import Random
from statistics import quantiles
from urllib.parse import urlencode
from uuid import uuid4

from django.db import connection, transaction
from django.urls import reverse

from benchmarks.report import judged, print_table
from benchmarks.serving import megabytes, serving
from benchmarks.start import MAX_MEGABYTES
from campaigns.characters.models import Entry
from campaigns.notices.live import POLL_SECONDS, get_change_token
from harness.sample_campaign import build_sample_campaign
from harness.scripts import SCRIPTS
from harness.visits import headers_of

TABLES = 100
SECONDS = 60
MAX_MILLISECONDS = 250


@dataclass
class Person:
    headers: dict[str, str]
    page: str
    change_token: str
    # Where in each interval their poll falls.
    offset: float
    # For the table's buyer: at which poll, and the form that they post where.
    purchase: tuple[int, str, dict[str, str]] | None = None


class LoadTest:
    def __init__(self, port: int) -> None:
        self.port, self.start = port, time.perf_counter() + 1
        self.times: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []

    def run_for(self, person: Person) -> None:
        client = HTTPConnection("127.0.0.1", self.port, timeout=10)
        for turn in range(SECONDS // POLL_SECONDS):
            due = self.start + person.offset + turn * POLL_SECONDS
            time.sleep(max(0, due - time.perf_counter()))
            try:
                self._poll_once(client, person, turn, due)
            except (OSError, HTTPException) as error:
                self.errors.append(repr(error))
                client.close()
        client.close()

    def _poll_once(self, client: HTTPConnection, person: Person, turn: int, due: float) -> None:
        def send(kind: str, url: str, *statuses: int, form: dict[str, str] | None = None) -> str:
            # A poll counts from when it was due, so that a server that falls behind can't hide it.
            began = due if kind == "poll" else time.perf_counter()
            headers = dict(person.headers)
            if form:
                headers |= {
                    "Content-Type": "application/x-www-form-urlencoded",
                    "Idempotency-Key": str(uuid4()),
                }
            client.request("POST" if form else "GET", url, form and urlencode(form), headers)
            response = client.getresponse()
            body = response.read()
            self.times[kind].append((time.perf_counter() - began) * 1000)
            if response.status not in statuses:
                raise HTTPException(f"{response.status} for {url}")
            return (gzip.decompress(body) if response.getheader("Content-Encoding") else body).decode()

        has_changed = bool(send("poll", f"/pulse/?seen={person.change_token}", 200, 204))
        if person.purchase and person.purchase[0] == turn:
            send("purchase", person.purchase[1], 302, form=person.purchase[2])
            has_changed = True
        if has_changed:
            [person.change_token] = re.findall('data-change-token="(.+?)"', send("page", person.page, 200))
        # One person in ten or so, which adds little to the load.
        elif person.offset % 0.1 < 0.01:
            send("floor", "/floor/", 200)


def build_table(game: str, number: int, random: Random) -> list[Person]:
    """Return a GM with the campaign's page open, and four players with their sheets open."""
    sample = build_sample_campaign(game, characters=4, entries=0, name=f"table-{number}")
    pages = [(sample.gm, sample.campaign), *((each.player, each) for each in sample.party)]
    people = [
        Person(
            headers_of(user),
            page.get_absolute_url(),
            get_change_token(user.pk),
            random.uniform(0, POLL_SECONDS),
        )
        for user, page in pages
    ]
    buyer = sample.party[0]
    form = {"pick": json.dumps(SCRIPTS[game].one_tap), "idempotency_key": str(uuid4()), "seen": buyer.version}
    people[1].purchase = random.randrange(SECONDS // POLL_SECONDS), reverse("take", args=[buyer.pk]), form
    return people


def _row(kind: str, times: list[float]) -> list[object]:
    percentiles = quantiles(times, n=100, method="inclusive")
    p95 = judged(f"{percentiles[94]:.0f}", percentiles[94] < MAX_MILLISECONDS)
    return [kind, f"{len(times):,}", f"{percentiles[49]:.0f}", p95, f"{max(times):.0f}"]


def main() -> None:
    random = Random(0)
    with transaction.atomic():
        tables = [build_table(game, n, random) for n, game in zip(range(TABLES), cycle(SCRIPTS))]
    people, entries = [person for table in tables for person in table], Entry.objects.count()
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    with (
        serving(people[0].page, people[0].headers) as (port, pid),
        ThreadPoolExecutor(len(people)) as threads,
    ):
        load_test = LoadTest(port)
        list(threads.map(load_test.run_for, people))
        size = megabytes(pid)
    bought, errors = Entry.objects.count() - entries, load_test.errors
    print(
        f"On {connection.display_name}: {judged(f'{len(errors)} errors', not errors)},",
        f"{judged(f'{bought} of {TABLES} purchases recorded', bought == TABLES)},",
        f"and a server of {judged(f'{size:.0f} MB', size < MAX_MEGABYTES)} at the end.",
        *sorted(set(errors))[:3],
        "\n",
    )
    rows = [_row(kind, load_test.times[kind]) for kind in ("floor", "poll", "page", "purchase")]
    print_table(["request", "count", "median ms", "p95 ms", "slowest ms"], rows)
