"""Timing a request, and printing results as Markdown."""

from collections.abc import Callable, Iterable, Sequence
from time import perf_counter


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("|", " | ".join(head), "|")
    print("|---" * len(head) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()


def judged(figure: str, holds: bool) -> str:
    return figure if holds else f"**{figure}, missed**"


def milliseconds(send: Callable[[], object]) -> float:
    began = perf_counter()
    send()
    return (perf_counter() - began) * 1000
