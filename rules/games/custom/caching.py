"""Keeping what is made from a game's definition, within a limit on the memory that it takes."""

from collections.abc import Callable, Hashable
from functools import wraps
from operator import itemgetter
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache, cached

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

GAMES_KEPT = 128
# Of all the kept games together, as JSON. A character takes about 30 bytes once its game is read.
CHARACTERS_KEPT = 8_000_000


def cached_by_game(length_of: Callable[[Any], int]) -> Callable[[Callable[[K], V]], Callable[[K], V]]:
    """Return a decorator that keeps the latest results. `length_of` measures an argument's JSON."""

    def decorate(function: Callable[[K], V]) -> Callable[[K], V]:
        @cached(LRUCache(CHARACTERS_KEPT, getsizeof=itemgetter(0)), lock=Lock())
        def with_weight(game: K) -> tuple[int, V]:
            return max(length_of(game), CHARACTERS_KEPT // GAMES_KEPT), function(game)

        @wraps(function)
        def result(game: K) -> V:
            return with_weight(game)[1]

        return result

    return decorate
