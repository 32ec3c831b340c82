"""A step that needs dice. The rules roll none: the site does, and puts them in the step."""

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
    """Its field `rolls` holds the dice, and its other fields the choices made before them.

    On the site it is an entry of its own, and is never gated.
    """

    @classmethod
    @abstractmethod
    def dice(cls, choices: Json) -> list[Die]:
        """The dice that these choices call for. They are as typed, so they may be unfinished or wrong."""

    @classmethod
    @abstractmethod
    def arrange_rolls(cls, choices: Json, faces: Mapping[str, int]) -> object:
        """The JSON for `rolls`, given what each of `dice(choices)` shows."""

    @classmethod
    @abstractmethod
    def occasion(cls, sheet: S) -> str:
        """What a roll on this sheet would be for, such as "level 3". No occasion gets a second roll."""

    @classmethod
    def choosing_layout(cls, sheet: S, house: H, choices: Json) -> object:
        """Plain data for the game's `choose` template, such as the odds. `choices` are as typed."""
        return None

    def rolled_layout(self, before: S, house: H) -> object:
        """Plain data for the game's `rolled` template: how each die fell."""
        return None

    @classmethod
    def with_faces(cls, choices: Json, faces: Mapping[str, int]) -> "RolledStep[S, H]":
        return cls.read(choices | {"rolls": cls.arrange_rolls(choices, faces)}, cls.title)

    @classmethod
    def with_lowest_faces(cls, choices: Json) -> "RolledStep[S, H]":
        """With every die showing 1: for trying the choices before anything is rolled."""
        return cls.with_faces(choices, {die.key: 1 for die in cls.dice(choices)})


AnyRolledStep = RolledStep[Any, Any]
