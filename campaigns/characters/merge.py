"""Merging JSON and text, chiefly three ways, for what changed while someone's form was open."""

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
    sides = (base, edited, current)
    if all(isinstance(each, dict) for each in sides):
        for key in sorted(current | edited):
            old, mine, theirs = (each.get(key, _ABSENT) for each in sides)
            yield from conflicts(old, mine, theirs, *path, key)
    elif not all(isinstance(each, list) for each in sides):
        yield path, None if current is _ABSENT else current


def merge_text(base: str, edited: str, current: str) -> str:
    """Return `edited`, followed by the lines that `current` added or rewrote. No one's new line is lost."""
    if current in (base, edited):
        return edited
    old, mine, theirs = (text.split("\n") for text in (base, edited, current))
    kept = "\n".join(_subtract(mine, [line for line in _subtract(old, theirs) if line]))
    added = "\n".join(line for line in _subtract(theirs, old) if not (line and line in mine)).strip()
    return "\n\n".join(filter(str.strip, (kept, added)))


def _subtract(items: list[Any], removed: list[Any]) -> list[Any]:
    """Return `items` with one occurrence of each of `removed` taken out."""
    result = list(items)
    for item in removed:
        if item in result:
            result.remove(item)
    return result


def overlaid(under: Json, over: Json) -> Json:
    """Return `under` with all that `over` has put over it, in the objects within it too."""
    return under | {
        key: overlaid(under[key], value)
        if isinstance(value, dict) and isinstance(under.get(key), dict)
        else value
        for key, value in over.items()
    }
