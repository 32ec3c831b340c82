"""A library as a spreadsheet: writing one, and the changes that importing its rows would make."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import NamedTuple

from campaigns.common.downloads import file_stem
from campaigns.common.spreadsheets import Cells, Fault, TableRow, as_csv_file
from rules.engine.catalog import ItemKey
from rules.engine.library.contents import Library
from rules.engine.library.renaming import with_new_names
from rules.engine.library.rows import MAX_ROWS, RowValues, read_row
from rules.engine.limits import require_at_most
from rules.engine.refusals import Malformed, Refusal

LICENCE_HEADING = "Licence"
MAX_FAULTS_IN_A_MESSAGE = 10


class RowsRefused(Refusal):
    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = faults
        listed = " ".join(f"{each.row}: {each.reason}" for each in faults[:MAX_FAULTS_IN_A_MESSAGE])
        more = len(faults) - MAX_FAULTS_IN_A_MESSAGE
        super().__init__(
            f"Nothing was imported. {listed}{f' {more:,} more are refused.' if more > 0 else ''}"
        )


class ChangedRow(NamedTuple):
    before: RowValues
    after: RowValues

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        """A (column, old text, new text) for each column that differs."""
        columns = zip(RowValues._fields, self.before, self.after, strict=True)
        return [(column, old, new) for column, old, new in columns if old != new]


@dataclass
class ImportPlan:
    library: Library = field(compare=False)
    added: list[RowValues] = field(default_factory=list)
    changed: list[ChangedRow] = field(default_factory=list)
    unchanged: int = 0
    faults: list[Fault] = field(default_factory=list)

    @property
    def revealed(self) -> list[str]:
        """The names of the secret rows that players would come to see."""
        return [after.name for before, after in self.changed if before.is_secret and not after.is_secret]

    @property
    def rows_to_save(self) -> list[RowValues]:
        return [*self.added, *(each.after for each in self.changed)]


def as_cells(rows: Iterable[RowValues]) -> list[Cells]:
    return [[column.capitalize() for column in RowValues._fields], *map(list, rows)]


def library_file_name(shared_as: str) -> str:
    return f"library-{file_stem(shared_as, 'shared')}.csv" if shared_as else "library.csv"


def library_csv(library: Library, *, with_secrets: bool, licence: str = "") -> bytes:
    """Return the library's file. A game's licence goes in the first row of one more column, the last."""
    table = as_cells(library.rows_as_shown(with_secrets=with_secrets))
    if licence:
        column = chain([LICENCE_HEADING, licence], repeat(""))
        table = [[*cells, cell] for cells, cell in zip(table, column, strict=False)]
    return as_csv_file(table)


def as_table_rows(rows: Iterable[RowValues]) -> list[TableRow]:
    return [TableRow(number, row._asdict()) for number, row in enumerate(rows, 1)]


def plan_import(table: Sequence[TableRow], library: Library) -> ImportPlan:
    """Return the changes that importing would make. A column that the table lacks keeps its values."""
    plan = ImportPlan(library)
    first_seen: dict[ItemKey, TableRow] = {}
    rows = {}
    for given in table:
        try:
            row = _read(given.values, library)
        except Malformed as malformed:
            reasons = (f"{str(each.path[0]).capitalize()} {each.complaint}." for each in malformed.problems)
            plan.faults.append(Fault(given, " ".join(reasons), str(malformed.problems[0].path[0])))
            continue
        if (first := first_seen.setdefault(row.key, given)) is given:
            rows[row.key] = row
        else:
            if row.is_secret:
                rows[row.key] = rows[row.key]._replace(availability=row.availability)
            plan.faults.append(Fault(given, f"{row.name} is in r{str(first)[1:]} too.", "name"))
    for row in _with_new_spellings(rows, library):
        if (known := library.find(row.key, with_secrets=True)) is None:
            plan.added.append(row)
        elif known != row:
            plan.changed.append(ChangedRow(known, row))
        else:
            plan.unchanged += 1
    total = len(library.rows(with_secrets=True)) + len(plan.added)
    require_at_most(MAX_ROWS, total, "With these, the library", "rows")
    return plan


def _read(values: Mapping[str, str], library: Library) -> RowValues:
    row = read_row(values, library.catalog)
    known = library.find(row.key, with_secrets=True)
    given = {column: text for column, text in row._asdict().items() if column in values}
    if known and known.is_secret and not values.get("availability"):
        given.pop("availability", None)
    return known._replace(**given) if known else row


def _with_new_spellings(rows: dict[ItemKey, RowValues], library: Library) -> list[RowValues]:
    """Return the file's rows, plus the stored rows that require a name which the file respells."""
    known = library.rows(with_secrets=True)
    names = {(row.kind, row.name): rows[row.key].name for row in known if row.key in rows}
    if all(old == new for (_, old), new in names.items()):
        return list(rows.values())

    def respelled(row: RowValues) -> RowValues:
        return with_new_names(row, library, lambda kind, name: names.get((kind, name), name))

    others = [after for row in known if row.key not in rows and (after := respelled(row)) != row]
    return [*map(respelled, rows.values()), *others]
