"""The six abilities, and the roll that raises one."""

from fractions import Fraction
from typing import Annotated

from rules.engine.names import Distinct, OneOf

ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
FULL_NAMES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
ABILITY_BY_NAME = dict(zip((*ABILITIES, *FULL_NAMES), ABILITIES * 2, strict=True))
# No d20 beats this score, so no ability rises past it.
D20 = 20

Ability = Annotated[str, OneOf(*ABILITIES)]
Abilities = Annotated[tuple[Ability, ...], Distinct]


def beats(face: int, score: int) -> bool:
    return face > score


def chance_to_rise(score: int, dice: int) -> Fraction:
    misses = sum(not beats(face, score) for face in range(1, D20 + 1))
    return 1 - Fraction(misses, D20) ** dice
