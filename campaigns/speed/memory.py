"""Work that this process has done already, found again by the content that it was done on.

A key is a digest of all that went in, so a change on any node gives another key, and nothing is ever stale.
"""

import pickle
from collections.abc import Callable
from functools import cache, cached_property, lru_cache, wraps
from hashlib import sha256
from io import BytesIO
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

from rules.engine.rules import Rules
from rules.engine.system import System

P = ParamSpec("P")
T = TypeVar("T")

MOST_RESULTS = 2000
# Work on more bytes than this is done every time, so that the memory stays small.
LARGEST_CONTENT = 50_000


class _Content(pickle.Pickler):
    """What it writes is only compared, and never loaded."""

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if issubclass(kind, Model):
            left_out = _left_out(kind)
            columns = {name: each for name, each in vars(value).items() if name not in left_out}
            return kind, (), (columns, value._state.fields_cache)
        if issubclass(kind, QuerySet):
            return list, (list(value),)
        if kind is Rules:
            return str, (value.sheet.__module__,)
        if kind is System:
            return str, (value.slug,)
        return NotImplemented


@cache
def _left_out(model: type[Model]) -> set[str]:
    """What is worked out from a row, and a campaign's pulse, which moves whatever changes."""
    return {"_state", "pulse"} | {name for name, each in vars(model).items() if type(each) is cached_property}


@lru_cache(maxsize=MOST_RESULTS)
def _slot(digest: bytes) -> list[Any]:
    return []


def recall(content: object, work: Callable[[], T]) -> T:
    """The result of `work`, which must depend on `content` alone. It is shared, so don't change it."""
    written = BytesIO()
    _Content(written).dump(content)
    slot: list[T] = _slot(sha256(written.getvalue()).digest()) if written.tell() <= LARGEST_CONTENT else []
    if slot:
        return slot[0]
    queries = []

    def note(execute: Callable[..., object], *query: object) -> object:
        queries.append(query)
        return execute(*query)

    with connection.execute_wrapper(note):
        result = work()
    # Work that read the database depended on more than its content.
    if not queries:
        slot.append(result)
    return result


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """For a function of its arguments alone."""

    @wraps(function)
    def recalling(*args: P.args, **kwargs: P.kwargs) -> T:
        content = (function.__module__, function.__qualname__, args, kwargs)
        return recall(content, lambda: function(*args, **kwargs))

    return recalling


def forget() -> None:
    _slot.cache_clear()
