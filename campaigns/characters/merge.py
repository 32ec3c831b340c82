"""A three-way merge of JSON, for a form whose data someone else changed while it was open."""

from collections.abc import Iterator
from typing import Any

from rules.engine.model import Json

_ABSENT: Any = object()


def merge(base: Any, edited: Any, current: Any) -> Any:
    """Apply the changes from `base` to `edited` onto `current`. Where both changed a value, `edited` wins."""
    if edited == base:
        return current
    if current == base:
        return edited
    base = _empty_if_absent(base, edited, current)
    if all(isinstance(each, dict) for each in (base, edited, current)):
        merged = {
            key: merge(base.get(key, _ABSENT), edited.get(key, _ABSENT), current.get(key, _ABSENT))
            for key in current | edited
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if all(isinstance(each, list) for each in (base, edited, current)):
        added, removed = _subtract(edited, base), _subtract(base, edited)
        return _subtract(current, removed) + _subtract(added, _subtract(current, base))
    return edited


def conflicts(base: Any, edited: Any, current: Any, *path: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield the path and current value (or None) of each change that `merge` would overwrite."""
    if base in (edited, current) or edited == current:
        return
    sides = (_empty_if_absent(base, edited, current), edited, current)
    if all(isinstance(each, dict) for each in sides):
        for key in sorted(current | edited):
            old, mine, theirs = (each.get(key, _ABSENT) for each in sides)
            yield from conflicts(old, mine, theirs, *path, key)
    elif not all(isinstance(each, list) for each in sides):
        yield path, None if current is _ABSENT else current


def _empty_if_absent(base: Any, edited: Any, current: Any) -> Any:
    """Return an empty object in place of one that both sides have added, so that its keys are merged."""
    return {} if base is _ABSENT and isinstance(edited, dict) and isinstance(current, dict) else base


def is_reordered(before: Json, after: Json) -> bool:
    return [key for key in before if key in after] != [key for key in after if key in before]


def in_merged_order(merged: Any, base: Any, edited: Any, current: Any) -> Any:
    """Return `merged` with each object's keys in `edited`'s order if that changed, or else `current`'s."""
    if not isinstance(merged, dict):
        return merged
    base, edited, current = (each if isinstance(each, dict) else {} for each in (base, edited, current))
    first, second = (edited, current) if is_reordered(base, edited) else (current, edited)
    order = list(first)
    # A key that only the other side has goes before the one that follows it there.
    place = len(order)
    for key in reversed(second):
        if key in first:
            place = order.index(key)
        else:
            order.insert(place, key)
    return {
        key: in_merged_order(merged[key], base.get(key), edited.get(key), current.get(key))
        for key in order
        if key in merged
    }


def _subtract(items: list[Any], removed: list[Any]) -> list[Any]:
    """Return `items` with one occurrence of each of `removed` taken out."""
    result = list(items)
    for item in removed:
        if item in result:
            result.remove(item)
    return result


def overlaid(base: Json, over: Json) -> Json:
    """Return `base` updated with the values of `over`, at every depth."""
    return base | {
        key: overlaid(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in over.items()
    }
