"""Finding and replacing the names in a sheet or a step, by a dotted path in which * stands for any key.

A path ends at one name, at a list of names, or at a map whose keys are names.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rules.engine.model import Model

ANY_KEY = "*"


class FoundName(NamedTuple):
    name: str
    # The key that * stood for, such as the container that holds a power.
    within: str = ""
    # The name's value, if the name is a key in a map.
    value: Any = None


def value_at(document: object, path: str) -> Any:
    """Return the value at a path without *, in a model or in JSON. Return None if it isn't there."""
    for key in path.split("."):
        if isinstance(document, Model):
            document = getattr(document, key, None)
        else:
            document = document.get(key) if isinstance(document, dict) else None
    return document


def names_at(document: object, path: str, within: str = "") -> Iterator[FoundName]:
    """Yield the names in a model, or in JSON that may be malformed."""
    key, _, rest = path.partition(".")
    if key == ANY_KEY:
        for name, child in document.items() if isinstance(document, dict) else ():
            yield from names_at(child, rest, name)
    elif key:
        yield from names_at(value_at(document, key), rest, within)
    elif isinstance(document, dict):
        yield from (FoundName(name, within, value) for name, value in document.items())
    else:
        names = document if isinstance(document, list | tuple) else [document]
        yield from (FoundName(name, within) for name in names if isinstance(name, str))


def replace_names(document: Any, path: str, new_name: Callable[[FoundName], str], within: str = "") -> Any:
    """Return a copy of the JSON with each name replaced. If two keys become one, the first value stays."""
    key, _, rest = path.partition(".")
    if key:
        if not isinstance(document, dict):
            return document
        return {
            name: replace_names(child, rest, new_name, name if key == ANY_KEY else within)
            if key in (ANY_KEY, name)
            else child
            for name, child in document.items()
        }
    if isinstance(document, dict):
        renamed: dict[str, object] = {}
        for name, value in document.items():
            renamed.setdefault(new_name(FoundName(name, within, value)), value)
        return renamed
    if isinstance(document, list):
        return [replace_names(name, "", new_name, within) for name in document]
    return new_name(FoundName(document, within)) if isinstance(document, str) else document


def without_name(document: Any, path: str, name: str, within: str = "") -> Any:
    """Return a copy of the JSON without one name. Its container goes too, if it holds no other."""
    key, _, rest = path.partition(".")
    if not key:
        kept = [each for each in document if each != name]
        return {each: document[each] for each in kept} if isinstance(document, dict) else kept
    child = within if key == ANY_KEY else key
    if child not in document:
        return document
    smaller = without_name(document[child], rest, name, within)
    if key == ANY_KEY and not any(names_at(smaller, rest)):
        return without_name(document, "", child)
    return document | {child: smaller}
