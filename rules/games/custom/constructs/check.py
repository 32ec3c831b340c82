"""A check: a formula about the whole sheet, which must still hold after a level-up."""

from rules.engine.model import Json
from rules.games.custom.constructs.base import Construct, Formulas, Statement, Words, mention, say
from rules.games.custom.constructs.keys import GameFormula, Sentence


class Check(Construct):
    section, noun, heading = "checks", "rule", "What must always hold"
    known_by = "requires"

    requires: GameFormula
    otherwise: Sentence | None = None

    @classmethod
    def parts_in(cls, definition: Json) -> Json:
        return {f"Check {number}": each for number, each in enumerate(definition.get(cls.section, ()), 1)}

    @classmethod
    def with_parts(cls, definition: Json, parts: Json) -> Json:
        return super().with_parts(definition, list(parts.values()))

    def sheet_formulas(self) -> Formulas:
        return [self.requires]

    def statements(self, words: Words) -> list[Statement]:
        requires = (mention if self.otherwise else say)(
            "After a level-up,", requires=words.check(self.requires)
        )
        return say("", otherwise=self.otherwise) + requires
