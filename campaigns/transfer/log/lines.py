"""Turning a log's rows into characters' lines, once the GM has said which column and name is which."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from campaigns.campaign.earlier_game_sessions import MAX_EARLIER
from campaigns.characters.models import Character, LogLine
from campaigns.common.forms import MAX_STORY
from campaigns.common.json_checks import UNSTORABLE
from campaigns.common.spreadsheets import MAX_FILE_BYTES, Fault, TableRow
from campaigns.transfer.log.dates import DateOrder, read_date
from campaigns.transfer.log.table import ColumnKind, LogRow
from rules.engine.limits import require_at_most
from rules.engine.numbers import LARGEST, parse_whole_number
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.spelling import match_key

T = TypeVar("T")

GAME_SESSION = re.compile(r"(?:(?:game )?session|s)?[ #]*(.*)", re.IGNORECASE | re.DOTALL)
# Such as "4 XP", and "(3)" as accountants write -3.
POINTS = re.compile(
    r"(?P<open>\()?(?P<number>.*?)(?: ?(?:xp|cp|pts?|points?))?(?(open)\))", re.IGNORECASE | re.DOTALL
)
# In one file. A row for the whole party makes a line for each character.
MAX_LINES = 25_000
TOTALS = ("total", "totals", "sum")
EMPTY_CELL = re.compile(r"[-–—]*|n/a", re.IGNORECASE)


@dataclass(frozen=True)
class Choices:
    """The GM's answers to LogQuestions."""

    # The indexes of the columns of each kind.
    places: Mapping[ColumnKind, Sequence[int]]
    # The columns that hold one character's points.
    own_columns: Mapping[int, Character]
    # Maps the `match_key` of a name in the log to the characters who get its rows.
    owners: Mapping[str, Sequence[Character]]
    date_order: DateOrder


@dataclass
class LogReading:
    lines: list[LogLine] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    left_out: int = 0


def cell_of(row: LogRow, places: Mapping[ColumnKind, Sequence[int]], kind: ColumnKind) -> str:
    """Return the row's cell in the column of this kind, or "" if there is no such column."""
    return next((_cell(row, place) for place in places.get(kind, ())), "")


def read_lines(rows: Sequence[LogRow], choices: Choices) -> LogReading:
    reading, text_length = LogReading(), 0
    # A group may write spending as 3 or as -3. If any amount is positive, the negative ones are refunds.
    spent = (cell_of(row, choices.places, ColumnKind.SPENT) for row in rows)
    spent_sign = -1 if any(re.match(r"\+?[1-9]", text) for text in spent) else 1
    for row in rows:
        try:
            lines = list(_lines_of(row, choices, spent_sign))
        except Refusal as refusal:
            reading.faults.append(Fault(TableRow(row.number, {}), str(refusal)))
        else:
            reading.lines += lines
            reading.left_out += not lines
            text_length += sum(len(line.text) for line in lines)
            subject = f"Counted for each character, by row {row.number} the log"
            require_at_most(MAX_LINES, len(reading.lines), subject, "lines")
            require_at_most(MAX_FILE_BYTES, text_length, subject, "characters of text")
    return reading


def _lines_of(row: LogRow, choices: Choices, spent_sign: int) -> Iterator[LogLine]:
    if row.overflow:
        raise Refusal(
            f"“{row.overflow[:40]}” is in a cell with no heading. Add one, or quote a cell with commas."
        )
    cell = partial(cell_of, row, choices.places)
    if choices.own_columns and any(match_key(each) in TOTALS for each in row.cells):
        return
    if choices.own_columns:
        owners = [
            (each, _cell(row, place)) for place, each in choices.own_columns.items() if _cell(row, place)
        ]
    else:
        owners = [
            (each, cell(ColumnKind.POINTS)) for each in choices.owners[match_key(cell(ColumnKind.CHARACTER))]
        ]
    text = " · ".join(filter(None, (_cell(row, place) for place in choices.places.get(ColumnKind.TEXT, ()))))
    for character, earned in owners:
        line = partial(
            LogLine,
            character=character,
            game_session_number=_read(cell(ColumnKind.GAME_SESSION), "The game session", _read_game_session),
            played_on=_read(cell(ColumnKind.DATE), "The date", partial(read_date, order=choices.date_order)),
            text=_read(text, "The text", _read_text) or "",
        )
        points, spent = (_read(each, "The amount", _read_points) for each in (earned, cell(ColumnKind.SPENT)))
        if points or not spent:
            yield line(points=points)
        if spent:
            yield line(points=spent_sign * spent)


def _cell(row: LogRow, place: int) -> str:
    return "" if EMPTY_CELL.fullmatch(row.at(place)) else row.at(place)


def _read(text: str, subject: str, read: Callable[[str], T]) -> T | None:
    try:
        return read(text) if text else None
    except InvalidValue as error:
        raise Refusal(f"{subject} “{text[:40]}” {error}.") from None


def _read_game_session(text: str) -> int:
    number = parse_whole_number(GAME_SESSION.sub(r"\1", text[:80], count=1).rstrip("."))
    if not 0 <= number <= MAX_EARLIER:
        raise InvalidValue(f"must be from 0 to {MAX_EARLIER:,}")
    return number


def _read_points(text: str) -> int:
    match = POINTS.fullmatch(text[:80])
    assert match
    number = parse_whole_number(match["number"].replace("–", "-"))
    if abs(number) > LARGEST:
        raise InvalidValue(f"must be within ±{LARGEST:,}")
    return -abs(number) if match["open"] else number


def _read_text(text: str) -> str:
    if len(text) > MAX_STORY:
        raise InvalidValue(f"has {len(text):,} characters, and {MAX_STORY:,} is the most")
    if UNSTORABLE.search(text):
        raise InvalidValue("has a character that can't be shown")
    return text
