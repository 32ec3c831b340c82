"""Reading a column of dates, in which 03/09/2026 may be in September or in March."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from enum import StrEnum

from rules.engine.refusals import InvalidValue

YEARS = range(1900, 3000)
# Text to ignore in a date: a weekday, a time of day, the "rd" of 3rd, the "t" of Sept, and "of".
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
    YEAR_FIRST = "%y %m %d"

    @property
    def formats(self) -> tuple[str, ...]:
        return (self,) if self is DateOrder.YEAR_FIRST else (f"{self} %Y", f"{self} %y")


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


def possible_readings(texts: Iterable[str]) -> dict[str, dict[DateOrder, date]]:
    """Map each text to its date in each order. Orders that fit every text are preferred."""
    found = {
        text: readings
        for text in dict.fromkeys(texts)
        if (readings := {order: day for order in DateOrder if (day := _read(text, order))})
    }
    fitting = [order for order in DateOrder if all(order in readings for readings in found.values())]
    return {text: {order: each[order] for order in fitting} or each for text, each in found.items()}


def _read(text: str, order: DateOrder) -> date | None:
    parts = re.findall(r"[a-z]+|[0-9]+", EXTRAS.sub(" ", text[:80].lower()))
    for form in (*order.formats, *CLEAR_FORMATS) if len(parts) == 3 else ():
        with suppress(ValueError):
            if (found := datetime.strptime(" ".join(parts), form).replace(tzinfo=UTC)).year in YEARS:
                return found.date()
    return None
