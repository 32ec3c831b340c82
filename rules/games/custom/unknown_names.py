"""Finding the names on a sheet written by hand, or in a correction, that its game lacks."""

from collections.abc import Iterable, Iterator, Sequence

from rules.engine.refusals import InvalidValue, Problem
from rules.engine.spelling import did_you_mean
from rules.games.custom.typed_stats import place_new_stat
from rules.games.custom.values import SheetValues


def unknown_names(values: SheetValues, before: SheetValues, ticks: Sequence[str]) -> Iterator[Problem]:
    """Yield a problem for each one that the sheet `before` lacked. `ticks` are as they were given."""
    book = values.book
    for name in values.left_over_points:
        if name not in before.points:
            yield Problem(("points", name), _unknown("balance", name, book.points))
    for name in values.left_over:
        if name not in before.left_over and name not in values.added:
            yield Problem(("stats", name), _unknown("listed or added stat", name, book.stats))
    for name, place in values.added.items():
        if place != before.added.get(name):
            try:
                place_new_stat(values, name, place.group, place.under)
            except InvalidValue as error:
                yield Problem(("added", name), str(error))
    yield from _unknown_choice_picks(values, before)
    for name in ticks:
        stat = values.find_stat(name)
        if name not in before.ticks and not (stat and stat.group.ticks):
            yield Problem(("ticks", name), "is no stat that can be ticked")


def _unknown_choice_picks(values: SheetValues, before: SheetValues) -> Iterator[Problem]:
    book = values.book
    for name, picks in values.picks.items():
        if name not in book.choices:
            if name not in before.picks:
                yield Problem(("picks", name), _unknown("choice", name, book.choices))
        # A write-in stays on the record after it has left the sheet.
        elif not any(book.groups[each].is_open for each in book.choices[name].pools if each in book.groups):
            for each in filter(None, picks):
                if not values.find_stat(each) and each not in before.picks.get(name, ()):
                    yield Problem(("picks", name, each), _unknown("stat", each, book.stats))


def _unknown(noun: str, name: str, known: Iterable[str]) -> str:
    cure = did_you_mean(name, known)
    return f"is no {noun} of this game{f' ({cure})' if cure else ''}"
