"""Steps replayed a second, from a ledger's stored JSON to its sheet, at two lengths of history."""

import gc
import json
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

from benchmarks.report import judged, print_table
from campaigns.characters.undoing import entries_to_replay, replay
from harness.copies import repeat_evening
from harness.scene import set_scene
from harness.scripts import SCRIPTS

ROUNDS = 21
FEWEST_STEPS = 20_000
MOST_GROWTH = 1.3


def seconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def _row(game: str) -> list[object]:
    scene = set_scene(game, characters=1)
    [character] = scene.party
    repeat_evening(scene.campaign, 2000)
    entries = entries_to_replay({character: [1]})[character.pk]
    assert replay(character, entries).sheet.to_json() == character.sheet.to_json()
    short, text = entries[:201], [json.dumps(entry.steps) for entry in entries]
    works = (
        partial(replay, character, short),
        partial(replay, character, entries),
        lambda: replay(character, entries_to_replay({character: [1]})[character.pk]),
        lambda: [json.loads(each) for each in text],
    )
    rounds = [[seconds(work) for work in works] for _ in range(ROUNDS)]
    steps = [sum(len(entry.steps) for entry in each) for each in (short, entries, entries, entries)]
    few, many, read, parsed = (
        count / median(times) for count, times in zip(steps, zip(*rounds, strict=True), strict=True)
    )
    return [
        scene.campaign.system.title,
        *(judged(f"{round(rate, -3):,.0f}", rate >= FEWEST_STEPS) for rate in (few, many)),
        judged(f"×{few / many:.2f}", few / many <= MOST_GROWTH),
        *(f"{round(rate, -3):,.0f}" for rate in (read, parsed)),
    ]


def main() -> None:
    # As `serve` does. Otherwise a long replay also times the collector's passes over all of Django.
    gc.freeze()
    head = ["game", "200 entries", "2,000 entries", "time a step", "with the query", "`json.loads` alone"]
    print_table(head, map(_row, SCRIPTS))
