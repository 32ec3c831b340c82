"""The sizes of Hero Dice. Each is worth two of the size before."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from rules.engine.model import ItemLabel, Suggest
from rules.engine.names import OneOf, normalize_name
from rules.engine.words import join_words, pluralize

SIZES = ("d4", "d6", "d8", "d10", "d12", "d16", "d20")
SMALLEST, LARGEST = SIZES[0], SIZES[-1]


def larger(die: str) -> str:
    return SIZES[SIZES.index(die) + 1]


def smaller(die: str) -> str:
    return SIZES[SIZES.index(die) - 1]


def worth(*dice: str) -> int:
    """Return the dice's total value, counted in d4s."""
    return sum(1 << SIZES.index(die) for die in dice)


def largest_first(dice: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(dice, key=worth, reverse=True))


def count_in_words(number: int, die: str) -> str:
    """Return "a d8" or "2 d6s". Never "1 d8", which reads as something to roll."""
    return f"a {die}" if number == 1 else pluralize(number, die)


def counts_in_words(dice: Iterable[str]) -> list[str]:
    return [count_in_words(number, die) for die, number in Counter(largest_first(dice)).items()]


def dice_in_words(dice: Iterable[str]) -> str:
    return join_words(counts_in_words(dice))


def worth_in_words(*dice: str) -> str:
    return pluralize(worth(*dice), SMALLEST)


def read_size(written: str) -> str:
    """Return the size that is written as "d8" or "1D8", or "" if the text isn't one."""
    return _ANY_SIZE.find(written) or ""


_ANY_SIZE = OneOf(*SIZES, normalize=lambda written: normalize_name(written).removeprefix("1"))

Size = Annotated[str, _ANY_SIZE]
# Not a tuple of Size: a form draws a list of fixed names as checkboxes, which can't hold two d6s.
# Kept sorted, so that two sheets with the same dice are equal.
LooseDice = Annotated[
    tuple[Annotated[str, BeforeValidator(_ANY_SIZE.read), Suggest("dice")], ...],
    AfterValidator(largest_first),
    ItemLabel("Hero Die"),
]
