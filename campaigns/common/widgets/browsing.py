"""Parses what a picker's buttons post. A picker is a searchable list that fills in a form's fields."""

import json
from typing import NamedTuple

from django.http import QueryDict

from campaigns.common.json_checks import UNSTORABLE

MAX_SEARCH = 200


class Browsing(NamedTuple):
    """The state of the picker that is in use. A page has at most one."""

    # Its field's name.
    path: str = ""
    # 0 if it was just closed.
    page: int = 0
    search: str = ""


def read_browsing(data: QueryDict) -> Browsing:
    """Read a `browse` button, whose value is "page:path", or else a search that was sent with Enter."""
    is_open, search = data.get("browsing", ""), data.get("search", "")[:MAX_SEARCH]
    page, _, path = data.get("browse", "").partition(":")
    if page.isdecimal() and len(page) < 6:
        return Browsing(path, int(page), search if path == is_open else "")
    if is_open and search != data.get("searched", "") and "choose" not in data:
        return Browsing(is_open, 1, search)
    return Browsing()


def read_chosen_values(data: QueryDict) -> dict[str, str]:
    """Return the field values that a `choose` button posts as JSON, or {} if they are missing or invalid."""
    try:
        values = json.loads(data.get("choose", "{}"))
    except (ValueError, RecursionError):
        return {}
    items = values.items() if isinstance(values, dict) else ()
    return {
        path: text for path, text in items if isinstance(text, str) and not UNSTORABLE.search(path + text)
    }
