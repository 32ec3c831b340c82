"""A library's row, and reading one from the text that a GM typed."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.engine.catalog import Catalog, ItemKey, Kind, item_key
from rules.engine.names import check_length, clean_line, find_name
from rules.engine.numbers import LARGEST_AMOUNT, require_unambiguous
from rules.engine.refusals import InvalidValue, Malformed, Problem
from rules.engine.spelling import find_match, find_near_miss
from rules.engine.words import join_words

MAX_ROWS = 5000
MAX_DESCRIPTION = 4000
MAX_REQUIRES = 300
MAX_POINTS_TEXT = 80
# What a table in a rulebook has in an empty cell.
NOTHING = re.compile(r"[-–—]*|none|n/a", re.IGNORECASE)
POINTS_SEPARATOR = re.compile(r"\s*(?:[,;/]\s*(?:or\b)?|\bor\b)\s*", re.IGNORECASE)
# 1,000 is the only allowed amount with a thousands separator, so "1,100" means 1 and 100.
A_THOUSAND = re.compile(r"\b1[, ]000\b")
POINTS_RANGE = re.compile(
    r"([0-9]{1,9})(?:\.0+)?(?:\s*(?:[-\u2010-\u2014−]|to)\s*([0-9]{1,9}))?", re.IGNORECASE
)
CONTROL_CHARACTER = re.compile("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class Availability(StrEnum):
    USUAL = "usual"
    OPEN = "open"
    ASK = "ask"
    CREATION = "creation"
    SECRET = "secret"


class RowValues(NamedTuple):
    """One row's columns, each as the text that a library file has."""

    kind: str
    name: str
    description: str = ""
    points: str = ""
    under: str = ""
    requires: str = ""
    availability: str = Availability.USUAL.value

    @property
    def key(self) -> ItemKey:
        return item_key(self.kind, self.name)

    @property
    def is_secret(self) -> bool:
        return self.availability == Availability.SECRET

    @property
    def point_values(self) -> tuple[int, ...]:
        """The point values that it can be taken at, lowest first. It is empty if any value is allowed."""
        return _point_values(self.points)


@lru_cache(maxsize=256)
def _point_values(points: str) -> tuple[int, ...]:
    ranges = [part.split("-") for part in points.split(", ") if part]
    return tuple(sorted({value for ends in ranges for value in range(int(ends[0]), int(ends[-1]) + 1)}))


def read_row(cells: Mapping[str, str], catalog: Catalog) -> RowValues:
    """Return the row in its stored spelling, or raise Malformed with a problem for each wrong column."""
    problems = []

    def read(column: str, clean: Callable[[str], str]) -> str:
        try:
            return clean(unicodedata.normalize("NFC", cells.get(column, "")).strip())
        except InvalidValue as error:
            problems.append(Problem((column,), str(error)))
            return ""

    kind = catalog.library_kinds.get(read("kind", lambda text: read_kind(text, catalog)))
    row = RowValues(
        kind=kind.key if kind else "",
        name=read("name", clean_line),
        description=read("description", _read_description),
        points=read("points", lambda text: read_points(text, kind)) if kind else "",
        under=read("under", lambda text: _read_under(text, kind)) if kind else "",
        requires=read("requires", _read_requires),
        availability=read("availability", read_availability),
    )
    if problems:
        raise Malformed("This row can't be used", problems)
    return row


def read_kind(text: str, catalog: Catalog) -> str:
    # A game may have both Power and Powers.
    if exact := find_name(text, catalog.library_kinds) or find_match(text, catalog.library_kinds):
        return exact
    for kind in catalog.library_kinds.values():
        if find_match(text, (f"{kind.key}s", kind.label, kind.plural)):
            return kind.key
    raise InvalidValue(_must_be(join_words(catalog.library_kinds, "or"), text))


def _read_description(text: str) -> str:
    text = re.sub("\r\n?|\v", "\n", text)
    check_length(text, MAX_DESCRIPTION)
    if CONTROL_CHARACTER.search(text):
        raise InvalidValue("has a character that can't be shown")
    return text


def read_points(text: str, kind: Kind | None = None) -> str:
    if NOTHING.fullmatch(text):
        return ""
    if kind and not kind.points:
        raise InvalidValue(f"must be empty, since {kind.plural} have none in this game")
    parts = []
    for part in POINTS_SEPARATOR.split(A_THOUSAND.sub("1000", clean_line(text, MAX_POINTS_TEXT))):
        require_unambiguous(part)
        match = POINTS_RANGE.fullmatch(part)
        low, high = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= low <= high <= LARGEST_AMOUNT:
            hint = ". A spreadsheet may have made a date of it: format the column as text"
            expected = f"from 1 to {LARGEST_AMOUNT:,}, written as 2, 1-3 or 1, 3"
            raise InvalidValue(_must_be(expected, text) + (hint if _may_be_a_date(text) else ""))
        parts.append(str(low) if low == high else f"{low}-{high}")
    return clean_line(", ".join(parts), MAX_POINTS_TEXT)


def _may_be_a_date(text: str) -> bool:
    return re.search(r"[0-9][-/.][0-9]+[-/.][0-9]|[0-9][-.] ?[^\W\d]{3}|[^\W\d]{3}-[0-9]", text) is not None


def _read_under(text: str, kind: Kind) -> str:
    if NOTHING.fullmatch(text):
        return ""
    if not kind.under:
        raise InvalidValue(f"must be empty, since {kind.plural} aren't under anything in this game")
    text = clean_line(text)
    if known := find_match(text, kind.parents):
        return known
    if near := find_near_miss(text, kind.parents):
        raise InvalidValue(f"is “{text}”, which looks like a typo for {near}")
    if not kind.has_other_parents:
        raise InvalidValue(_must_be(join_words(kind.parents, "or"), text))
    return text


def _read_requires(text: str) -> str:
    """Return the text on one line. Each line is a requirement, unless a comma, "and" or "or" runs it on."""
    text = re.sub(r"(?i)^[*_]*prerequisites?[*_]*:[*_\s]*", "", text)
    text = "\n".join(filter(None, (line.strip(" \t;") for line in text.splitlines())))
    text = re.sub(r"(?i)(?:(?<=[,:])|(?<=\bor)|(?<=\band))\n|\n(?=(?:or|and)\b)", " ", text).strip(",")
    return "" if NOTHING.fullmatch(text) else clean_line(text.replace("\n", "; "), MAX_REQUIRES)


def read_availability(text: str) -> str:
    values = [each.value for each in Availability]
    if known := find_match(text or Availability.USUAL, values):
        return known
    raise InvalidValue(_must_be(join_words(values, "or"), text))


def _must_be(expected: str, text: str) -> str:
    return f"must be {expected}, not “{text[:40]}”" if text else f"is empty, and must be {expected}"
