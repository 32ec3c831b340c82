"""A text that each player writes, such as an Ambition. A definition has only a list of their names."""

from rules.engine.model import Json
from rules.games.custom.constructs.base import Construct


class Text(Construct):
    section, kind, heading = "texts", "text", "What you write about"

    @classmethod
    def parts_in(cls, definition: Json) -> Json:
        return {name: {} for name in definition.get(cls.section, ())}

    @classmethod
    def with_parts(cls, definition: Json, parts: Json) -> Json:
        return super().with_parts(definition, list(parts))
