"""From `levelbook serve` to a signed-in sheet, on an existing database, and the server's memory then."""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

from benchmarks.report import judged, print_table
from benchmarks.serving import ROOT, megabytes, serving
from harness.sample_campaign import build_sample_campaign
from harness.scripts import SCRIPTS
from harness.visits import headers_of

ROUNDS = 5
MAX_SECONDS = 3
MAX_MEGABYTES = 300


def main() -> None:
    sample, *_ = map(build_sample_campaign, SCRIPTS)
    sheet, headers = sample.party[0].get_absolute_url(), headers_of(sample.gm)
    # As on a host, Python keeps its bytecode from the first start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = f"{os.environ['LEVELBOOK_DATA']}/bytecode"
    starts, sizes, baselines = [], [], []
    for _ in range(ROUNDS):
        began = perf_counter()
        with serving(sheet, headers) as (_, pid):
            starts.append(perf_counter() - began)
            sizes.append(megabytes(pid))
        began = perf_counter()
        subprocess.run([sys.executable, "-c", "import django; django.setup()"], cwd=ROOT, check=True)
        baselines.append(perf_counter() - began)
    start, size = median(starts), max(sizes)
    row = [
        judged(f"{start:.2f} s", start < MAX_SECONDS),
        f"{median(baselines):.2f} s",
        judged(f"{size:.0f} MB", size < MAX_MEGABYTES),
    ]
    print_table(["start to first page", "`django.setup()` alone", "memory"], [row])
