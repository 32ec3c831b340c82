"""Writing a JSON object briefly, with null for each value that is the same as in an earlier object.

Every key is still written, so their order is kept. That is part of a game, and JSON Patch would lose it.
"""

import json

from rules.engine.model import Json
from rules.engine.refusals import Refusal


def abbreviate(whole: Json, earlier: Json) -> Json:
    """Return `whole` with null for each value that equals the one in `earlier`. It can't hold a null."""
    brief: Json = {}
    for key, value in whole.items():
        before = earlier.get(key)
        if json.dumps(value) == json.dumps(before):
            brief[key] = None
        elif isinstance(value, dict) and isinstance(before, dict):
            brief[key] = abbreviate(value, before)
        else:
            brief[key] = value
    return brief


def expand(brief: object, earlier: object) -> object:
    """Reverse `abbreviate`: return `brief` with each null replaced by the value in `earlier`."""
    if not (isinstance(brief, dict) and isinstance(earlier, dict)):
        return brief
    if missing := [key for key, value in brief.items() if value is None and key not in earlier]:
        raise Refusal(f"{missing[0]!r} is null, but the house rules before have no such key.")
    return {
        key: earlier[key] if value is None else expand(value, earlier.get(key))
        for key, value in brief.items()
    }
