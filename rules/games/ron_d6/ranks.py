"""The 31 ranks, from Novice +1 to Legend."""

from typing import Annotated

from rules.engine.names import OneOf, normalize_name

CLASSES = ("Novice", "Experienced", "Accomplished", "Veteran", "Hero", "Elite")
LEVELS_PER_CLASS = 5
RANKS = (*(f"{name} +{level}" for name in CLASSES for level in range(1, LEVELS_PER_CLASS + 1)), "Legend")
RANK_NAMES = OneOf(
    *RANKS,
    normalize=lambda rank: normalize_name(rank).replace(" ", ""),
    expected="a rank from Novice +1 to Legend",
)
Rank = Annotated[str, RANK_NAMES]


def find_rank_index(text: str) -> int | None:
    """Return the index in RANKS of the rank in the text, or None. "Veteran" alone means Veteran +1."""
    rank = RANK_NAMES.find(text) or RANK_NAMES.find(f"{text}+1")
    return RANKS.index(rank) if rank else None


def ranks_above(rank: str) -> tuple[str, ...]:
    return RANKS[RANKS.index(rank) + 1 :]


def begins_a_class(rank: str) -> bool:
    return RANKS.index(rank) % LEVELS_PER_CLASS == 0
