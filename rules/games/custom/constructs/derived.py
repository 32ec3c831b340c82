"""A derived number, such as Defence. A definition has only its formula, in place of a table."""

from pydantic import model_serializer, model_validator

from rules.engine.formulas.parsing import Formula
from rules.engine.refusals import Path
from rules.games.custom.constructs.base import USES, Book, Construct, Formulas, Statement, say
from rules.games.custom.constructs.keys import GameFormula

MAX_DERIVED = 100


class Derived(Construct):
    section, kind, heading = "derived", "derived number", "What is worked out from their stats"
    in_formulas = True
    short_key = "formula"

    formula: GameFormula

    @model_validator(mode="before")
    @classmethod
    def read_keys(cls, given: object) -> object:
        return {"formula": GameFormula.read(given).source}

    @model_serializer
    def _write(self) -> object:
        return self.formula.source

    def needs(self) -> dict[str, tuple[Path, list[str]]]:
        return {USES: ((), names_used(self.formula))}

    def sheet_formulas(self) -> Formulas:
        return [self.formula]

    def statements(self, book: Book) -> list[Statement]:
        return say("It", formula=f"is {self.formula.text}")


def names_used(formula: Formula) -> list[str]:
    """Return the names whose scores a formula reads. COUNT reads values, and not scores."""
    return [each.key for each in formula.references if each.key not in formula.counted_groups]
