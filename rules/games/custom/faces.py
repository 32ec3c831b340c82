"""The faces of a step's dice: read from its `rolls`, or rolled anew."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rules.engine.dice import Die
from rules.engine.forms import field_key
from rules.engine.formulas.rolling import Roller
from rules.engine.names import find_name
from rules.engine.refusals import Refusal
from rules.engine.words import join_words


class RolledDie(NamedTuple):
    sides: int
    face: int


def dice_in_words(dice: Sequence[RolledDie]) -> str:
    """Return such as "2d6 and 1d8"."""
    return join_words(f"{count}d{sides}" for sides, count in Counter(die.sides for die in dice).items())


class Faces:
    """Gives each formula its dice, and keeps them in order under the name that they were rolled for."""

    def __init__(self, face_of: Callable[[str, int, int], int]) -> None:
        """`face_of` takes that name, how many faces it has had, and the die's sides."""
        self._face_of = face_of
        self.rolled: dict[str, list[RolledDie]] = defaultdict(list)

    @classmethod
    def fresh(cls, face_of: Callable[[Die], int]) -> "Faces":
        def roll(name: str, index: int, sides: int) -> int:
            return face_of(
                Die(f"{field_key(name)}_{index + 1}", f"{name}: die {index + 1}, a d{sides}", sides)
            )

        return cls(roll)

    @classmethod
    def recorded(cls, rolls: Mapping[str, Sequence[int]], if_none: Refusal) -> "Faces":
        """Return the faces in a step's `rolls`. If it has none and needs one, raise `if_none`."""

        def read(name: str, index: int, sides: int) -> int:
            faces = rolls.get(find_name(name, rolls) or "", ())
            if index >= len(faces):
                raise Refusal(f"A d{sides} is missing from the rolls for {name}.") if rolls else if_none
            if faces[index] > sides:
                raise Refusal(f"A d{sides} can't roll {faces[index]}, as the rolls for {name} have it.")
            return faces[index]

        return cls(read)

    def roller(self, name: str) -> Roller:
        return Roller(partial(self._next_face, name))

    def _next_face(self, name: str, sides: int) -> int:
        face = self._face_of(name, len(self.rolled[name]), sides)
        self.rolled[name].append(RolledDie(sides, face))
        return face

    def require_all_used(self, rolls: Mapping[str, Sequence[int]]) -> None:
        for name, faces in rolls.items():
            needed = len(self.rolled.get(find_name(name, self.rolled) or "", ()))
            if len(faces) > needed:
                raise Refusal(f"The rolls for {name} have {len(faces) - needed} more than this step needs.")
