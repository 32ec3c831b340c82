"""A track: a number that a player marks in play, such as Wounds."""

from collections.abc import Iterator
from typing import Annotated

from rules.engine.marks import COUNTER_STYLES, maximum_mistake
from rules.engine.names import OneOf
from rules.games.custom.constructs.base import Book, Construct, Formulas, Statement, say
from rules.games.custom.constructs.keys import GameFormula
from rules.games.custom.mistakes import Mistake

MAX_TRACKS = 250
STYLES_IN_WORDS = {"count": "is a count", "boxes": "is boxes to tick", "remaining": "counts down"}


class Track(Construct):
    section, kind, heading = "tracks", "track", "What they mark in play"

    max: GameFormula | None = None
    show: Annotated[str, OneOf(*COUNTER_STYLES)] = "count"

    def mistakes(self, book: Book) -> Iterator[Mistake]:
        if mistake := maximum_mistake(self.show, self.max):
            yield Mistake(("max",), mistake)

    def sheet_formulas(self) -> Formulas:
        return [self.max]

    def statements(self, book: Book) -> list[Statement]:
        limit = f"{' from' if self.show == 'remaining' else ', up to'} {self.max.text}" if self.max else ""
        return say("It", show=STYLES_IN_WORDS[self.show] + limit)
