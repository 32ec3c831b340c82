"""The card: what the party page shows of each character. A definition has only the list of its items."""

from typing import Annotated

from rules.engine.model import Json
from rules.engine.names import Name
from rules.engine.refusals import Path
from rules.engine.words import join_words
from rules.games.custom.constructs.base import OrderedConstruct, Statement, Words, say
from rules.games.custom.constructs.item import SHOWN_KINDS, Item, item_label
from rules.games.custom.constructs.keys import Contains, Forms, at_most

ONLY_PART = "Party page"

CardItems = Annotated[
    tuple[Annotated[str | Item, Forms(Name, table=Item)], ...], at_most(), Contains(refers_to=SHOWN_KINDS)
]


class Card(OrderedConstruct):
    section, noun = "card", "card for the"

    items: CardItems = ()

    @classmethod
    def parts_in(cls, definition: Json) -> Json:
        return {ONLY_PART: {"items": items}} if (items := definition.get(cls.section)) else {}

    @classmethod
    def with_parts(cls, definition: Json, parts: Json) -> Json:
        return super().with_parts(definition, parts and parts[ONLY_PART]["items"])

    @classmethod
    def path_of(cls, name: str, place: int) -> Path:
        return (cls.section,)

    def statements(self, words: Words) -> list[Statement]:
        return say("It", items=f"shows {join_words(map(item_label, self.items))}")
