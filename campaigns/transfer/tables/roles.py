"""What a table's columns can hold, and suggesting which row has the headings and which column holds what."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from statistics import median_high

from campaigns.common.secret_hints import suggests_a_secret
from campaigns.transfer.tables.columns import Column, Row
from rules.engine.names import MAX_NAME
from rules.engine.refusals import InvalidValue
from rules.engine.spelling import match_key, plain_words


class Answer(StrEnum):
    """The answers that every table's questions have, beside its own sheets, roles and choices."""

    ALL_SHEETS = "all"
    LEFT_OUT = "left-out"
    SKIP = "skip-rows"
    # For an empty cell, in a column whose role is needed.
    AS_ABOVE = "as-above"


@dataclass(frozen=True, eq=False)
class Role:
    """Something that a column can hold, such as a library's names or a log's dates."""

    key: str
    label: str
    # The headings that suggest it, the likeliest first, with commas between them, or | between equals.
    headings: str = ""
    # Returns a cell's value. If it raises InvalidValue, the cell's text is odd, and is asked about.
    read: Callable[[str], object] = str
    # The values, with their labels, that an odd text can be given. With none, it is typed again.
    choices: Mapping[str, str] = field(default_factory=dict)
    # Returns the answer to suggest for an odd text, or "".
    suggest: Callable[[str], str] = lambda text: ""
    # Some column must have it. If it has choices, one can be given for all the rows instead.
    is_needed: bool = False
    # What goes between the texts of several columns. Without it, only one column can have the role.
    joiner: str = ""
    # Several columns can have it, and a row has each one's value under "column-" and the column's key.
    is_kept_apart: bool = False

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The place of each of its headings in the list, by `match_key`."""
        ranked = reversed(list(enumerate(self.headings.split(","))))
        return {match_key(each): rank for rank, equals in ranked for each in equals.split("|") if each}

    def rank(self, heading: str, *, exactly: bool) -> int | None:
        """Return how well a heading, or else a word in it, suggests this role. 0 is best."""
        within = (
            []
            if exactly
            else [self.ranks[word] + 1000 for word in plain_words(heading) if word in self.ranks]
        )
        return self.ranks.get(match_key(heading), min(within, default=None))

    def choice_for(self, text: str) -> str:
        """Return the choice that a text is, or else the one that it suggests, or ""."""
        try:
            return str(self.read(text))
        except InvalidValue:
            return self.suggest(text)


def known_headings(row: Row, roles: Sequence[Role]) -> int:
    """Return the number of roles that a row's cells name."""
    keys = {match_key(cell) for cell in row.cells if len(cell) <= MAX_NAME}
    return sum(not keys.isdisjoint(role.ranks) for role in roles)


def is_subheading(row: Row, roles: Sequence[Role]) -> bool:
    """Return whether a row is a word such as Talents alone, or the same words merged right across."""
    if row.texts[1:]:
        return False
    cells = row.cells.count(row.texts[0])
    return (
        bool(known_headings(row, roles)) if cells == 1 else cells > 2 and any(map(str.isalpha, row.texts[0]))
    )


def suggest_heading_row(rows: Sequence[Row], roles: Sequence[Role]) -> list[Row]:
    """Return the one row that looks most like headings, or none if the table seems to have none."""
    usual = median_high(len(row.texts) for row in rows) if rows else 0
    first = [row for row in rows if 2 * len(row.texts) > usual][:1]
    known = [row for row in rows if known_headings(row, roles) > 1 and row.texts[1:]]
    wordy = [row for row in first if not any(cell[:1].isdigit() for cell in row.cells)]
    return [max(known, key=lambda row: known_headings(row, roles))] if known else wordy


def suggest_roles(columns: Sequence[Column], roles: Sequence[Role], *, exactly: bool) -> dict[Column, Role]:
    """Return the role that suits each column, if any does. In one sheet, no two get the same."""
    ranks = {(column, role): _rank(column, role, exactly) for column in columns for role in roles}
    suggested: dict[Column, Role] = {}
    for column, role in sorted(
        (pair for pair in ranks if ranks[pair] is not None), key=lambda pair: ranks[pair] or 0
    ):
        rivals = (other for other, its_role in suggested.items() if its_role is role)
        if not any(column.places.keys() & other.places.keys() for other in rivals):
            suggested.setdefault(column, role)
    return suggested


def _rank(column: Column, role: Role, exactly: bool) -> int | None:
    """Rank a role by the column's heading. One with choices must also suit what is in the column."""
    rank = role.rank(column.heading, exactly=exactly or suggests_a_secret(column.heading))
    if not role.choices or rank == 0:
        return rank
    suits = [bool(role.choice_for(text[:MAX_NAME])) for text in column.examples[:20]]
    if rank is None and role.is_needed and not exactly and 2 * sum(suits) > len(suits):
        return 2000
    return rank if any(suits) else None
