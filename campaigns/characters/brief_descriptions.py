"""Shortening descriptions for a page. A character file may hold megabytes, and Markdown is slow to draw."""

from typing import Protocol, Self, TypeVar

from django.utils.text import Truncator

# The total for one list of descriptions: a sheet's, or a proposal's in the queue.
MAX_DESCRIBED_CHARACTERS = 40_000


class HasDescription(Protocol):
    @property
    def description(self) -> str: ...

    def _replace(self, *, description: str) -> Self: ...


Described = TypeVar("Described", bound=HasDescription)


def in_brief(things: list[Described]) -> list[Described]:
    """Return the things, with the longest descriptions truncated so that together they fit the limit."""
    room, lengths = MAX_DESCRIBED_CHARACTERS, sorted(len(each.description) for each in things)
    for index, length in enumerate(lengths):
        if length > (share := room // (len(lengths) - index)):
            return [each._replace(description=Truncator(each.description).chars(share)) for each in things]
        room -= length
    return things
