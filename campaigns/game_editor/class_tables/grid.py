"""A thing's table as columns of typed cells, and the numbers and names that those stand for."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate, zip_longest

from campaigns.game_editor.class_tables.cells import DASH, read_numbers
from campaigns.game_editor.typed_names import join_names, split_names
from rules.engine.model import Json
from rules.engine.spelling import match_key
from rules.games.custom.constructs.effects import ANY_ROW

MAX_LEVELS = 40
MAX_COLUMNS = 24


class Kind(StrEnum):
    """What a column holds, or a name among the features stands for."""

    FEATURES = "features"
    # The values of these two are keys of a thing.
    NUMBER = "adds"
    PICKS = "picks"
    XP = "xp"
    LEFT_OUT = "nothing"


@dataclass
class GridColumn:
    """Two are equal if they were given the same, whatever has been typed in them since."""

    kind: Kind
    name: str = field(compare=False)
    # From level 1.
    cells: list[str] = field(default_factory=list, compare=False)
    # False if each cell is what its level gains.
    has_totals: bool = field(default=True, compare=False)
    # The key of the importer's column that it came from, while that table is on the page.
    source: str = ""
    # Its cells as they were stored or imported, before any was typed in.
    given: list[str] = field(default_factory=list)

    @property
    def typed(self) -> dict[int, str]:
        """The cells that were typed in, by their level."""
        pairs = enumerate(zip_longest(self.cells, self.given[: len(self.cells)], fillvalue=""), 1)
        return {level: cell for level, (cell, given) in pairs if cell != given}

    @property
    def identity(self) -> tuple[Kind, str]:
        return self.kind, "" if self.kind in (Kind.FEATURES, Kind.XP) else match_key(self.name)

    def take_edits(self, old: "GridColumn") -> None:
        """Take what was typed in the column that this one replaces."""
        cells = dict(enumerate(self.cells, 1)) | old.typed
        self.cells = [cells.get(level, "") for level in range(1, max(cells) + 1)]
        if old.source:
            self.name, self.has_totals = old.name, old.has_totals

    @property
    def totals(self) -> list[int]:
        """Each level's total. A blank cell changes nothing."""
        numbers, _ = read_numbers(self.cells)
        if not self.has_totals:
            return list(accumulate(each or 0 for each in numbers))
        return list(accumulate(numbers, _latest, initial=0))[1:]


def _latest(before: int, number: int | None) -> int:
    return before if number is None else number


def names_by_level(columns: list[GridColumn]) -> dict[str, list[int]]:
    """Return each name among the features, as it is first spelled, with every level that has it."""
    levels, spellings = defaultdict(list), dict[str, str]()
    for column in (each for each in columns if each.kind == Kind.FEATURES):
        for level, cell in enumerate(column.cells, 1):
            for typed in split_names(cell.replace(";", ",")):
                if (name := typed.rstrip("*†‡ ")) and not DASH.fullmatch(name):
                    levels[spellings.setdefault(match_key(name), name)].append(level)
    return {name: sorted(each) for name, each in levels.items()}


def grants_of(thing: Json) -> dict[str, int]:
    grants = thing.get("grants", {})
    return dict(grants) if isinstance(grants, dict) else dict.fromkeys(grants, ANY_ROW)


def extended(numbers: list[int], levels: int) -> list[int]:
    """Return a stored column with a number for each level."""
    return numbers + numbers[-1:] * (levels - len(numbers))


def stored_columns(thing: Json) -> dict[tuple[Kind, str], list[int]]:
    """Return the columns of a thing's `adds` and `picks` that fit in a grid."""
    columns = [
        ((kind, name), each)
        for kind in (Kind.NUMBER, Kind.PICKS)
        for name, each in thing.get(kind, {}).items()
        if isinstance(each, list) and len(each) <= MAX_LEVELS
    ]
    return dict(columns[: MAX_COLUMNS - 2])


def last_level_in(thing: Json) -> int:
    """Return the last level at which a thing's table has something new."""
    rows = (row for row in grants_of(thing).values() if row <= MAX_LEVELS)
    return max([1, *rows, *map(len, stored_columns(thing).values())])


def columns_of(thing: Json, levels: int) -> list[GridColumn]:
    grants = grants_of(thing)
    features = [
        join_names([name for name, row in grants.items() if max(row, 1) == level])
        for level in range(1, levels + 1)
    ]
    return [
        GridColumn(Kind.FEATURES, "Features", features),
        *(
            GridColumn(kind, name, [str(each) for each in extended(numbers, levels)])
            for (kind, name), numbers in stored_columns(thing).items()
        ),
    ]


def with_table(thing: Json, grants: dict[str, int], columns: dict[tuple[Kind, str], list[int]]) -> Json:
    """Return the thing with what its grid holds. What the grid doesn't show or change stays as written."""
    old_grants, old_columns = grants_of(thing), stored_columns(thing)
    rows = {name: row for name, row in old_grants.items() if row > MAX_LEVELS}
    rows |= {
        name: old_grants[name] if old_grants.get(name, 1) < 1 == row else row for name, row in grants.items()
    }
    written: Json = {"grants": thing.get("grants") if rows == old_grants else rows}
    for kind in (Kind.NUMBER, Kind.PICKS):
        old = thing.get(kind, {})
        new = {name: each for name, each in old.items() if (kind, name) not in old_columns}
        for name, totals in (
            (name, totals) for (its_kind, name), totals in columns.items() if its_kind == kind
        ):
            stored = old_columns.get((kind, name), [])
            new[name] = stored if extended(stored, len(totals)) == totals else _shortened(totals)
        written[kind.value] = {name: new[name] for name in old | new if name in new}
    return {key: each for key, each in (thing | written).items() if each or key not in written}


def _shortened(totals: list[int]) -> list[int]:
    """Return a column without the last number's repeats, since that holds for every later level."""
    return totals[: max((n for n, each in enumerate(totals, 2) if each != totals[-1]), default=1)]
