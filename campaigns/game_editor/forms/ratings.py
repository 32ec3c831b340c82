"""A group's ratings as its forms show and read them, such as d8 for 8."""

import re
from collections.abc import Iterable

from campaigns.game_editor.forms.boxes import Ladder
from campaigns.game_editor.forms.fields import shown, typed
from rules.engine.model import Json
from rules.games.custom.notation import read_number, write_number

CAPPED_BY_PARENT = re.compile(r"parent|MIN\(parent, ([0-9]+)\)")


def _notation(group: Json) -> str:
    """Return how a group's values are typed. With a score, a value isn't what the sheet shows."""
    is_dice = group.get("show") in ("die", "die code") and not group.get("score")
    return group["show"] if is_dice else "number"


def shown_rating(group: Json, source: object) -> str:
    return write_number(_notation(group), source) if type(source) is int else shown(source)


def typed_rating(group: Json, text: str) -> int | str:
    number = read_number(_notation(group), text)
    return typed(text) if number is None else number


def ladder_of(group: Json, start: object, cap: object, values: Iterable[object]) -> Ladder:
    """Return the steps of a group with these ratings."""
    by_parent = CAPPED_BY_PARENT.fullmatch(str(cap))
    highest = typed(by_parent[1] or "") if by_parent else cap
    return Ladder(_notation(group), 0 if group.get("list") else start, highest, values)
