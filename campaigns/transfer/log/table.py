"""A log's rows and columns, and what each column's heading suggests that it holds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from django.db.models import TextChoices

from campaigns.characters.log_lines import MAX_LOG_LINES
from campaigns.common.spreadsheets import NO_CONTENT, Cells, NoHeader, read_spreadsheet
from campaigns.transfer.log.dates import is_date
from rules.engine.limits import require_at_most
from rules.engine.names import MAX_NAME
from rules.engine.numbers import whole_number_or_none
from rules.engine.refusals import Refusal
from rules.engine.spelling import match_key

MAX_COLUMNS = 100


class ColumnKind(TextChoices):
    NOTHING = "nothing", "Leave it out"
    GAME_SESSION = "game_session", "Game session"
    DATE = "date", "Date"
    CHARACTER = "character", "Character"
    POINTS = "points", "Points"
    SPENT = "spent", "Points spent"
    TEXT = "text", "What it was for"


HEADINGS = {
    ColumnKind.GAME_SESSION: "session, game session, session no, session number, session #, sess, "
    "game, episode",
    ColumnKind.DATE: "date, day, when, played, played on, session date",
    ColumnKind.CHARACTER: "character, character name, name, who, pc, hero",
    ColumnKind.POINTS: "points, xp, cp, exp, experience, character points, amount, change, earned, gained, "
    "awarded, award, xp earned, xp gained, points earned",
    ColumnKind.SPENT: "spent, cost, xp spent, points spent",
    ColumnKind.TEXT: "what for, for, what, why, reason, note, notes, description, comment, comments, details",
}
KIND_BY_HEADING = {match_key(heading): kind for kind, each in HEADINGS.items() for heading in each.split(",")}


@dataclass(frozen=True)
class LogRow:
    # The row's number in the spreadsheet, from 1.
    number: int
    cells: Cells
    # The text in cells beyond the last heading, as when a cell with a comma wasn't quoted.
    overflow: str = ""

    def at(self, place: int) -> str:
        return self.cells[place].strip() if place < len(self.cells) else ""


@dataclass(frozen=True)
class Column:
    place: int
    # Blank if it has none.
    heading: str
    # Its first cell that isn't empty.
    example: str

    @property
    def suggested(self) -> ColumnKind:
        return KIND_BY_HEADING.get(match_key(self.heading), ColumnKind.NOTHING)


@dataclass(frozen=True)
class LogTable:
    columns: Sequence[Column]
    rows: Sequence[LogRow]
    # The text of the rows above the headings.
    title: str


def read_cells(contents: bytes | str) -> list[Cells]:
    """Return the rows of a file or pasted text. The first row that looks like a table sets the delimiter."""
    for is_first_row in FIRST_ROW_TESTS:
        with suppress(NoHeader):
            return read_spreadsheet(contents, is_first_row)
    raise Refusal("No row has two columns. Copy the cells from the spreadsheet, or save it as CSV or xlsx.")


def read_table(cells: Sequence[Cells]) -> LogTable:
    rows = [
        LogRow(number, each)
        for number, each in enumerate(cells, 1)
        if not NO_CONTENT.fullmatch("".join(each))
    ]
    starts = (index for test in FIRST_ROW_TESTS for index, row in enumerate(rows) if test(row.cells))
    start = next(starts, 0)
    header = rows[start] if rows and _could_be_headings(rows[start].cells) else LogRow(0, [])
    width = len(header.cells) or max((len(row.cells) for row in rows), default=0)
    body = [
        LogRow(row.number, row.cells[:width], "".join(row.cells[width:]).strip())
        for row in rows[start:]
        if row.cells != header.cells
    ]
    if not body:
        raise Refusal("The log has no rows under its headings.")
    require_at_most(MAX_LOG_LINES, len(body), "The log", "rows")
    require_at_most(MAX_COLUMNS, width, "The log", "columns")
    examples = (next((row.at(place) for row in body if row.at(place)), "") for place in range(width))
    columns = [
        Column(place, header.at(place)[:MAX_NAME], example)
        for place, example in enumerate(examples)
        if example
    ]
    return LogTable(columns, body, " ".join(cell for row in rows[:start] for cell in row.cells if cell))


def _has_known_headings(cells: Cells) -> bool:
    known = {KIND_BY_HEADING.get(match_key(cell)) for cell in cells if len(cell) <= MAX_NAME}
    return len(known - {None}) >= 2


def _has_cells(count: int, cells: Cells) -> bool:
    return sum(bool(cell.strip(' \n"')) for cell in cells) >= count


def _could_be_headings(cells: Cells) -> bool:
    return _has_known_headings(cells) or not any(
        whole_number_or_none(cell) is not None or is_date(cell) for cell in cells
    )


# In the order in which they are tried. A title may have a comma, so three cells count for more than two.
FIRST_ROW_TESTS = (_has_known_headings, partial(_has_cells, 3), partial(_has_cells, 2))
