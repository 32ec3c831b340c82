"""A track: a number that a player marks in play, such as Wounds."""

from collections.abc import Iterator
from typing import Annotated

from rules.engine.marks import COUNTER_STYLES, maximum_mistake
from rules.engine.names import OneOf
from rules.games.custom.constructs.base import Book, Construct, Formulas, Statement, Words, mention, say
from rules.games.custom.constructs.keys import GameFormula
from rules.games.custom.mistakes import Mistake

MAX_TRACKS = 250
# The ways to show a track, each with the style of counter that draws it.
TRACK_STYLES = {style: style for style in COUNTER_STYLES} | {"clock": "boxes", "single boxes": "boxes"}
STYLES_IN_WORDS = {
    "count": "is a count",
    "boxes": "is boxes to tick",
    "remaining": "counts down",
    "clock": "is a clock",
    "single boxes": "is single boxes",
}


class Track(Construct):
    section, kind, heading = "tracks", "track", "What you mark in play"

    max: GameFormula | None = None
    show: Annotated[str, OneOf(*TRACK_STYLES)] = "count"
    start: GameFormula | None = None
    many: bool = False

    def mistakes(self, book: Book) -> Iterator[Mistake]:
        if mistake := maximum_mistake(self.show, self.max):
            yield Mistake(("max",), mistake)

    def sheet_formulas(self) -> Formulas:
        return [self.max, self.start]

    def statements(self, words: Words) -> list[Statement]:
        limit = (
            f"{' from' if self.show == 'remaining' else ', up to'} {words.number(self.max)}"
            if self.max
            else ""
        )
        return [
            *(say if limit else mention)("It", show=STYLES_IN_WORDS[self.show] + limit),
            *say("It", start=self.start and f"starts at {words.number(self.start)}"),
            *mention("It", many=self.many and "can have named copies"),
        ]
