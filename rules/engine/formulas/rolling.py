"""Rolls pools of dice, taking each face from a function that the caller supplies."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.roll_results import RolledDie

MAX_DICE = 100
MAX_SIDES = 1000
MAX_REPEATS = 100
FUDGE_SIDES = 3

# Takes a die's number of sides, and returns a face from 1 to that.
FaceSource = Callable[[int], int]


@dataclass(frozen=True)
class Pool:
    """Dice of one size that are rolled together, such as 4d6kh3."""

    count: int
    sides: int
    is_fudge: bool = False
    explodes: bool = False
    # How many of the highest (or lowest) dice to keep. None keeps them all.
    keep: int | None = None
    keeps_lowest: bool = False
    # If set, the result is the number of dice that reach this target.
    target: int | None = None
    label: str = ""


class Roller:
    """Collects the dice of one roll. It silently caps them at MAX_DICE dice of MAX_SIDES sides."""

    def __init__(self, next_face: FaceSource) -> None:
        self._next_face = next_face
        self.dice: list[RolledDie] = []

    def roll(self, pool: Pool) -> int:
        """Roll the pool, append its dice to `dice`, and return its result."""
        count = min(pool.count, MAX_DICE - len(self.dice)) if pool.sides > 0 else 0
        faces = [self._roll_one(pool) for _ in range(count)]
        totals = [sum(each) for each in faces]
        kept = sorted(range(count), key=totals.__getitem__, reverse=not pool.keeps_lowest)[: pool.keep]
        counted = {index for index in kept if pool.target is None or totals[index] >= pool.target}
        self.dice += [
            RolledDie(min(pool.sides, MAX_SIDES), each, pool.is_fudge, index in counted, pool.label)
            for index, each in enumerate(faces)
        ]
        return sum(totals[index] for index in counted) if pool.target is None else len(counted)

    def _roll_one(self, pool: Pool) -> tuple[int, ...]:
        sides = min(pool.sides, MAX_SIDES)
        faces = [self._next_face(sides)]
        while pool.explodes and faces[-1] == sides > 1 and len(faces) <= MAX_REPEATS:
            faces.append(self._next_face(sides))
        return tuple(face - 2 if pool.is_fudge else face for face in faces)
