"""Searching a list of names in the editor."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.engine.spelling import match_key, plain_words

T = TypeVar("T")

MAX_SEARCH = 200


def matching(items: Iterable[T], search: str, name: Callable[[T], str], more: Callable[[T], str]) -> list[T]:
    """Return the items that have every word in their name or in their other text, the closest names first."""
    if not (words := plain_words(search[:MAX_SEARCH])):
        return list(items)
    whole = "".join(words)

    def distance(item: T) -> tuple[bool, ...]:
        key = match_key(name(item))
        return key != whole, not key.startswith(whole), not all(word in key for word in words)

    texts = ((item, f"{match_key(name(item))} {match_key(more(item))}") for item in items)
    return sorted((item for item, text in texts if all(word in text for word in words)), key=distance)
