"""A derived number, such as Defence. A definition has only its formula, in place of a table."""

from pydantic import model_serializer, model_validator

from rules.games.custom.constructs.base import Construct, Formulas, Statement, Words, mention, say
from rules.games.custom.constructs.keys import GameFormula

MAX_DERIVED = 300


class Derived(Construct):
    section, kind, heading = "derived", "derived number", "What is worked out for you"
    in_formulas = True
    short_key, is_always_short = "formula", True

    formula: GameFormula

    @model_validator(mode="before")
    @classmethod
    def read_keys(cls, given: object) -> object:
        return {"formula": GameFormula.read(given).source}

    @model_serializer
    def _write(self) -> object:
        return self.formula.source

    def sheet_formulas(self) -> Formulas:
        return [self.formula]

    def statements(self, words: Words) -> list[Statement]:
        if self.formula.constant == 0:
            return mention("It", formula="is only what a class, a feat or the like adds to it")
        return say("It", formula=f"is {words.number(self.formula)}")
