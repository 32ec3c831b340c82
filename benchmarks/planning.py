"""Times each goal in goals/, from JSON to JSON: `script/uv run python benchmarks/planning.py`."""

import json
import statistics
import time
from pathlib import Path

from rules import plan

RUNS = 5


def milliseconds(file: object) -> float:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        plan(file)
        times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times)


def main() -> None:
    for path in sorted((Path(__file__).parent / "goals").glob("*.jsonl")):
        for file in map(json.loads, path.read_text("utf-8").splitlines()):
            [outcome] = plan(file)
            print(
                f"{milliseconds(file):8.1f} ms  {path.stem:16} {file['kind']:9} {outcome:11} {file['name']}"
            )


if __name__ == "__main__":
    main()
