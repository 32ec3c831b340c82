"""Reading a column of dates, in which 03/09/2026 may be in September or in March."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from enum import StrEnum

from rules.engine.refusals import InvalidValue

YEARS = range(1900, 3000)
# What may be round a date: a weekday, a time of day, and the letters of 3rd and of Sept.
EXTRAS = re.compile(
    r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|[t ]+\d{1,2}:\d\d.*|(?<=\d)(st|nd|rd|th)\b|(?<=sep)t\b|\bof\b"
)
# `strptime`'s formats for a date's three parts, with single spaces between them.
CLEAR_FORMATS = (
    "%Y %m %d",
    *(
        f"{day_and_month} {year}"
        for year in ("%Y", "%y")
        for day_and_month in ("%d %b", "%d %B", "%b %d", "%B %d")
    ),
)


class DateOrder(StrEnum):
    DAY_FIRST = "%d %m"
    MONTH_FIRST = "%m %d"


def read_date(text: str, order: DateOrder) -> date:
    """Return the date, or raise InvalidValue. `order` is used only where the text leaves it open."""
    if found := _read(text, order):
        return found
    if re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", text):
        raise InvalidValue("is a spreadsheet's number for a date. Format the column as dates")
    raise InvalidValue(
        "must be a date with its year, in the same order as the others. 2026-09-17 always works"
    )


def is_date(text: str) -> bool:
    return any(_read(text, order) for order in DateOrder)


def evident_order(texts: Iterable[str]) -> DateOrder | None:
    """Return the order that some of these dates must be in, as 17/09/2026 must, if none says otherwise."""
    possible = ([order for order in DateOrder if _read(text, order)] for text in set(texts))
    evident = {orders[0] for orders in possible if len(orders) == 1}
    return evident.pop() if len(evident) == 1 else None


def first_ambiguous(texts: Iterable[str]) -> tuple[str, dict[DateOrder, date]] | None:
    """Return the first text that is two different dates, with both."""
    for text in dict.fromkeys(texts):
        readings = {order: found for order in DateOrder if (found := _read(text, order))}
        if len(set(readings.values())) > 1:
            return text, readings
    return None


def _read(text: str, order: DateOrder) -> date | None:
    parts = re.findall(r"[a-z]+|[0-9]+", EXTRAS.sub(" ", text[:80].lower()))
    for form in (f"{order} %Y", f"{order} %y", *CLEAR_FORMATS) if len(parts) == 3 else ():
        with suppress(ValueError):
            if (found := datetime.strptime(" ".join(parts), form).replace(tzinfo=UTC)).year in YEARS:
                return found.date()
    return None
