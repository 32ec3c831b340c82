"""Checks that untrusted JSON is safe to store, render and pass to the rules."""

import math
import re
from collections.abc import Iterator

from rules.engine import limits
from rules.engine.refusals import Path, Refusal

# No database or page can hold a null character, or half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def check_json(
    document: object, subject: str, *, max_depth: int = limits.MAX_DEPTH, max_number: float = math.inf
) -> None:
    """Raise a Refusal that names the faulty place. `subject` begins its message, as in "The file"."""
    limits.check_depth(document, max_depth)
    for path, value in _leaves(document, ()):
        match value:
            case str() if UNSTORABLE.search(value):
                fault = "a character that can't be shown"
            case float() if not math.isfinite(value):
                fault = "a number that isn't finite"
            case int() | float() if abs(value) > max_number:
                fault = f"a number beyond ±{max_number:,}"
            case _:
                continue
        raise Refusal(f"{subject} has {fault}, in {'.'.join(map(str, path)) or 'a key'}.")


def _leaves(value: object, path: Path) -> Iterator[tuple[Path, object]]:
    """Yield each key and each plain value, with its path."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield path, key
            yield from _leaves(item, (*path, key))
    else:
        yield path, value
