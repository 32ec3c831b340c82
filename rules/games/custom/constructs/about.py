"""The keys about the game as a whole, which the editor and the story of a change treat as one part."""

from typing import Annotated

from pydantic import BeforeValidator, StrictStr

from rules.engine.model import Json
from rules.engine.names import Name, Names, OneOf, clean_line, without
from rules.engine.refusals import Path
from rules.games.custom.constructs.base import Construct, Statement, Words, say
from rules.games.custom.constructs.keys import ByName, Table, at_most, markdown_up_to

MAX_CREDIT = 1000
MAX_LICENCE = 20_000
MAX_OTHER_NAMES = 200
ACCENTS = ("violet", "blue", "teal", "green", "gold", "orange", "crimson", "slate")
WHOLE_GAME = "The game"


class AboutKeys(Table):
    title: Name
    gm_title: Name = "GM"
    credit: Annotated[str, BeforeValidator(lambda value: clean_line(value, MAX_CREDIT))] = ""
    licence: Annotated[StrictStr, markdown_up_to(MAX_LICENCE)] = ""
    accent: Annotated[str, OneOf(*ACCENTS)] = ACCENTS[0]
    # What other tools' sheets call a name of the game. Only the reader of stat blocks uses it.
    also_called: Annotated[dict[str, Annotated[Names, at_most()]], ByName, at_most(MAX_OTHER_NAMES)] = {}


class About(Construct, AboutKeys):
    section = "about"

    @classmethod
    def parts_in(cls, definition: Json) -> Json:
        return {WHOLE_GAME: {key: definition[key] for key in cls.written_keys() if key in definition}}

    @classmethod
    def with_parts(cls, definition: Json, parts: Json) -> Json:
        return {**parts[WHOLE_GAME], **without(definition, *cls.written_keys())}

    @classmethod
    def path_of(cls, name: str, place: int) -> Path:
        return ()

    def statements(self, words: Words) -> list[Statement]:
        return say(
            "It",
            title=f"is called {self.title}",
            gm=f"is run by the {self.gm_title}",
            accent=f"is drawn in {self.accent}",
        ) + say("", credit=self.credit)
