"""The party page, a table's screen, the close-out and a search, in a big world and with six characters."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import median

from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from benchmarks.pages import ROUNDS, copy_database
from benchmarks.report import judged, milliseconds, print_table
from harness.queries import queries_of
from harness.world_visits import world_visits
from harness.worlds import build_world

GAMES = ("ron-d6", "custom")
MAX_GROWTH = 2
# The small campaign has as many game sessions and pages for each character as the big one.
SMALL = {"players": 6, "gms": 1, "characters": 6, "game_sessions": 15, "tables": 1, "pages": 60}
BIG = {"players": 60, "gms": 4, "characters": 200, "game_sessions": 500, "tables": 20, "pages": 2000}


def main() -> None:
    # Each size has a database of its own, so that the big world can't slow the small campaign down.
    databases = connections["default"], copy_database()
    rows = []
    for game in GAMES:
        rows += _rows(game, databases)
    print(f"On {connection.display_name}, for the slower of the GM and a player.\n")
    head = ["game", "page", "six, ms", "big world, ms", "growth", "with empty caches", "queries"]
    print_table(head, rows)


def _rows(game: str, databases: Sequence[BaseDatabaseWrapper]) -> Iterator[list[object]]:
    """Time each request in both campaigns by turns, since the speed of the machine varies."""
    visits = []
    for database, size in zip(databases, (SMALL, BIG), strict=True):
        connections["default"] = database
        visits.append(list(world_visits(build_world(game, name=game, **size))))
        if database.vendor == "postgresql":
            # As its autovacuum would have by now.
            database.cursor().execute("VACUUM ANALYZE")
    # By page, and then by campaign, by whether the caches were emptied, and by role.
    times: dict[str, dict[tuple[int, bool, str], list[float]]] = defaultdict(lambda: defaultdict(list))
    queries: dict[tuple[str, int], int] = defaultdict(int)
    for _, pair, cold, size in product(range(ROUNDS), zip(*visits, strict=True), (True, False), (0, 1)):
        connections["default"], visit = databases[size], pair[size]
        visit.prepare(cold=cold)
        times[visit.page][size, cold, visit.role].append(milliseconds(visit.send))
    for size, database in enumerate(databases):
        connections["default"] = database
        for visit in visits[size]:
            queries[visit.page, size] = max(queries[visit.page, size], len(queries_of(visit.send)))
    for page, taken in times.items():
        small, big, small_cold, big_cold = (
            max(median(each) for key, each in taken.items() if key[:2] == (size, cold))
            for cold, size in product((False, True), (0, 1))
        )
        growth = (judged(f"×{each:.2f}", each <= MAX_GROWTH) for each in (big / small, big_cold / small_cold))
        yield [game, page, f"{small:.1f}", f"{big:.1f}", *growth, f"{queries[page, 0]}, {queries[page, 1]}"]
