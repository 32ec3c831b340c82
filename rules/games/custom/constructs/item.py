"""An item of a section or of the card: the name of almost anything, with its kind if two things share it."""

from typing import Annotated, Any

from rules.engine.formulas.nodes import GROUP, STAT
from rules.engine.model import Json
from rules.engine.names import Name, OneOf
from rules.games.custom.constructs.award import Award
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.keys import Table
from rules.games.custom.constructs.reset import Reset
from rules.games.custom.constructs.roll import Roll
from rules.games.custom.constructs.text import Text
from rules.games.custom.constructs.track import Track

NUMBER_KINDS = (Balance.kind, GROUP, STAT, Derived.kind)
SHOWN_KINDS = (*NUMBER_KINDS, Track.kind, Text.kind)
ITEM_KINDS = (*SHOWN_KINDS, Roll.kind, Reset.kind, Award.kind)


class Item(Table):
    """An item's table. The key that holds items says, by its `refers_to`, which kinds they can be."""

    name: Name
    kind: Annotated[str, OneOf(*ITEM_KINDS)] | None = None


def item_table(item: Any) -> Json:
    """Return an item's keys, whether it is a name, JSON or an Item."""
    return {"name": item} if isinstance(item, str) else dict(item)


def item_label(item: str | Item) -> str:
    return item if isinstance(item, str) else item.name
