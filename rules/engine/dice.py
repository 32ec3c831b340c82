"""Steps that need dice. The rules never roll: the site does, and stores the results in the step."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.engine.model import Json
from rules.engine.sheet import H, S
from rules.engine.step import Step


class Die(NamedTuple):
    # Unique within its step, and made of letters, digits and underscores.
    key: str
    label: str
    sides: int


class RolledStep(Step[S, H]):
    """A step with its dice in the field `rolls`, and the choices made before rolling in its other fields.

    On the site it is an entry of its own, and is never gated.
    """

    @classmethod
    @abstractmethod
    def dice(cls, choices: Json) -> list[Die]:
        """Return the dice to roll. `choices` is unvalidated input, so it may be incomplete or wrong."""

    @classmethod
    @abstractmethod
    def arrange_rolls(cls, choices: Json, faces: Mapping[str, int]) -> object:
        """Return the JSON for `rolls`, given the face rolled for each of `dice(choices)`."""

    @classmethod
    @abstractmethod
    def occasion(cls, sheet: S) -> str:
        """Return what a roll on this sheet is for, such as "level 3". Each occasion is rolled only once."""

    @classmethod
    def choosing_layout(cls, sheet: S, house: H, choices: Json) -> object:
        """Return data for the game's `choose` template, such as the odds. `choices` is unvalidated."""
        return None

    def describe_choices(self) -> str:
        """Return the step as a route shows it, before its dice are rolled."""
        return self.title

    def rolled_layout(self, before: S, house: H) -> object:
        """Return data for the game's `rolled` template: the result of each die."""
        return None

    @classmethod
    def with_faces(cls, choices: Json, faces: Mapping[str, int]) -> "RolledStep[S, H]":
        return cls.read(choices | {"rolls": cls.arrange_rolls(choices, faces)}, cls.title)

    @classmethod
    def with_lowest_faces(cls, choices: Json) -> "RolledStep[S, H]":
        """Return the step with every die showing 1, to check the choices before anything is rolled."""
        return cls.with_faces(choices, {die.key: 1 for die in cls.dice(choices)})


AnyRolledStep = RolledStep[Any, Any]
