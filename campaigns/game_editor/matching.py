"""Searching a list of names in the editor."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from campaigns.common.widgets.browsing import MAX_SEARCH
from rules.engine.spelling import match_key, plain_words, search_by_words

T = TypeVar("T")


def matching(items: Iterable[T], search: str, name: Callable[[T], str], more: Callable[[T], str]) -> list[T]:
    """Return the items that have every word in their name or in their other text, the closest names first."""
    search = search[:MAX_SEARCH]
    whole = "".join(plain_words(search))

    def distance(item: T) -> tuple[bool, bool]:
        key = match_key(name(item))
        return key != whole, not key.startswith(whole)

    return sorted(search_by_words(items, search, name, lambda item: match_key(more(item))), key=distance)
