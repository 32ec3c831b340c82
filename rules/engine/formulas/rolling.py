"""Rolling a formula's dice within the limits, with faces that come from elsewhere."""

from collections.abc import Callable

MAX_DICE = 100
MAX_SIDES = 1000
MAX_REPEATS = 100


class Roller:
    """The dice of one formula. Past the limits there are no more dice, and no more sides."""

    def __init__(self, next_face: Callable[[int], int]) -> None:
        """`next_face` takes a die's number of sides."""
        self._next_face = next_face
        self._dice_left = MAX_DICE

    def roll(self, count: int, sides: int, *, explodes: bool) -> list[list[int]]:
        count = min(count, self._dice_left) if count > 0 and sides > 0 else 0
        self._dice_left -= count
        return [self._roll_one(min(sides, MAX_SIDES), explodes=explodes) for _ in range(count)]

    def _roll_one(self, sides: int, *, explodes: bool) -> list[int]:
        faces = [self._next_face(sides)]
        while explodes and faces[-1] == sides > 1 and len(faces) <= MAX_REPEATS:
            faces.append(self._next_face(sides))
        return faces
