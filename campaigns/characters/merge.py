"""Carries someone's edits over to a sheet that changed while their form was open."""

from collections.abc import Iterator
from typing import Any

_ABSENT: Any = object()


def merge(base: Any, edited: Any, present: Any) -> Any:
    """`present`, with the changes from `base` to `edited`. Where both changed a value, the edit wins."""
    if edited == base:
        return present
    if present == base:
        return edited
    if all(isinstance(each, dict) for each in (base, edited, present)):
        merged = {
            key: merge(base.get(key, _ABSENT), edited.get(key, _ABSENT), present.get(key, _ABSENT))
            for key in present | edited
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if all(isinstance(each, list) for each in (base, edited, present)):
        added, removed = _less(edited, base), _less(base, edited)
        return _less(present, removed) + _less(added, _less(present, base))
    return edited


def conflicts(base: Any, edited: Any, present: Any, *path: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Where `merge` lets an edit overwrite another change: each path, and its present value or None."""
    if base in (edited, present) or edited == present:
        return
    sides = (base, edited, present)
    if all(isinstance(each, dict) for each in sides):
        for key in sorted(present | edited):
            was, wanted, now = (each.get(key, _ABSENT) for each in sides)
            yield from conflicts(was, wanted, now, *path, key)
    elif not all(isinstance(each, list) for each in sides):
        yield path, None if present is _ABSENT else present


def _less(items: list[Any], taken: list[Any]) -> list[Any]:
    """`items` without one copy of each of `taken`."""
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return left
