"""What a thing does while a character has it: what it grants, adds to and favours, and its choice picks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import TypeAdapter, WrapValidator, field_serializer, field_validator

from rules.engine.formulas.nodes import Constant
from rules.engine.formulas.parsing import Formula
from rules.engine.names import Names
from rules.engine.numbers import LARGEST
from rules.engine.refusals import InvalidValue
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.keys import (
    ByName,
    Contains,
    GameFormula,
    Rating,
    Table,
    at_most,
    names_as_map,
)
from rules.games.custom.constructs.rule import STAT

CHOICE = "choice"
MAX_ROWS = 1000
# The row of a grant that was written without one. No formula comes to less.
ANY_ROW = -LARGEST

COLUMN_NUMBERS = TypeAdapter[list[int]](Annotated[list[Rating], at_most(MAX_ROWS)])


@dataclass(frozen=True, eq=False)
class Column(GameFormula):
    """A number for each row of a thing's table, written in place of a formula."""

    numbers: tuple[int, ...]

    @property
    def constant(self) -> None:
        return None

    def at(self, row: int) -> int:
        """Return the row's number. Before row 1 it is 0, and the last number holds for every later row."""
        return self.numbers[min(row, len(self.numbers)) - 1] if row > 0 else 0


def _read_column_or_formula(source: object, read_formula: Callable[[object], GameFormula]) -> GameFormula:
    if not isinstance(source, list):
        return read_formula(source)
    if not (numbers := COLUMN_NUMBERS.validate_python(source)):
        raise InvalidValue("must have a number for the first row")
    return Column(", ".join(map(str, numbers)), Constant(0), numbers, tuple(numbers))


Additions = Annotated[dict[str, Annotated[GameFormula, WrapValidator(_read_column_or_formula)]], ByName]


class Effects(Table):
    """The keys that a listed stat has, and so a group that is a single stat. All are worked out anew."""

    # Each stat that comes with it, and the row from which it does.
    grants: Annotated[dict[str, Rating], ByName, Contains(refers_to=(STAT,))] = {}
    adds: Annotated[Additions, Contains(refers_to=(STAT, Derived.kind), words=("value",))] = {}
    picks: Annotated[Additions, Contains(refers_to=(CHOICE,), words=("value",))] = {}
    # Its row, if that isn't its value.
    follows: Annotated[GameFormula | None, Contains(words=("value",))] = None
    favours: Annotated[Names, Contains(refers_to=(STAT,))] = ()
    tags: Annotated[Names, at_most()] = ()

    @field_validator("grants", mode="before")
    @classmethod
    def _read_plain_grants(cls, grants: object) -> object:
        return names_as_map(grants, ANY_ROW)

    @field_serializer("grants")
    def _write_plain_grants(self, grants: dict[str, int]) -> object:
        return list(grants) if all(row == ANY_ROW for row in grants.values()) else grants

    @cached_property
    def targets(self) -> list[str]:
        """The stats and derived numbers that it grants or adds to."""
        return list(self.grants | self.adds)

    @cached_property
    def does_something(self) -> bool:
        return bool(self.grants or self.adds or self.picks or self.favours)

    @property
    def effect_formulas(self) -> Iterator[Formula | None]:
        yield from (self.follows, *self.adds.values(), *self.picks.values())


NO_EFFECTS = Effects()
