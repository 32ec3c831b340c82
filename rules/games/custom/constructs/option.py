"""An option: a rule that a player uses by its name, such as trading one balance for another."""

from collections.abc import Iterator

from rules.engine.refusals import Path
from rules.games.custom.constructs.base import Book, Construct, Formulas, Statement, Words
from rules.games.custom.constructs.rule import Rule
from rules.games.custom.mistakes import Mistake


class Option(Construct, Rule):
    section, kind, heading = "options", "option", "What else you can do"

    def mistakes(self, book: Book) -> Iterator[Mistake]:
        return self.mistakes_at(())

    def rule_formulas(self) -> list[tuple[Path, Formulas]]:
        return [((), self.formulas)]

    def statements(self, words: Words) -> list[Statement]:
        return self.said_of("It", words)
