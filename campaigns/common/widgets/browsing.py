"""What the buttons of a picker post. A picker lists things inside a form, and fills in its fields."""

import json
from typing import NamedTuple

from django.http import QueryDict

from campaigns.common.json_checks import UNSTORABLE

MAX_SEARCH = 200


class Browsing(NamedTuple):
    """The one picker that is in use on a page."""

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
    """Read a `choose` button, whose value is JSON with the text for each field. Anything else gives none."""
    try:
        values = json.loads(data.get("choose", "{}"))
    except (ValueError, RecursionError):
        return {}
    items = values.items() if isinstance(values, dict) else ()
    return {
        path: text for path, text in items if isinstance(text, str) and not UNSTORABLE.search(path + text)
    }
