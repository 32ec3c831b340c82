"""The bytes of a first visit: a page and its files, compressed, without pictures and fonts."""

from benchmarks.report import judged, print_table
from harness.first_visits import MAX_FIRST_VISIT_BYTES, decompress, first_visits
from harness.sample_campaign import MEASURED_GAMES, build_sample_campaign


def _row(game: str) -> list[object]:
    sample = build_sample_campaign(game)
    page, bodies = max(first_visits(sample), key=lambda visit: sum(map(len, visit[1])))
    sent, plain = sum(map(len, bodies)), sum(len(decompress(body)) for body in bodies)
    weight = judged(f"{sent / 1000:.1f}", sent < MAX_FIRST_VISIT_BYTES)
    return [sample.campaign.system.title, page, len(bodies), weight, f"{plain / 1000:.1f}"]


def main() -> None:
    print_table(["game", "heaviest page", "files", "kB sent", "kB uncompressed"], map(_row, MEASURED_GAMES))
