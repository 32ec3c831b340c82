"""A game's parts in sentences, for its rules page, its editor and the story of each change."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.words import join_words
from rules.games.custom.constructs import CONSTRUCTS
from rules.games.custom.constructs.base import Construct, Statement
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.step_prices import step_prices


@dataclass(frozen=True)
class Meaning:
    """One part of a game, in words."""

    part: Construct
    name: str
    statements: Sequence[Statement]
    # Such as "1→2: 8 XP", for a new character.
    step_prices: Sequence[str]

    @property
    def sentences(self) -> dict[str, str]:
        """Each statement as a sentence of its own, by a key that is the same in every version."""
        return {f"{subject} {topic}": _sentence(subject, said) for topic, subject, said in self.statements}

    @property
    def lines(self) -> list[str]:
        """One sentence for each subject, with all that is said of it."""
        predicates = defaultdict(list)
        for each in self.statements:
            predicates[each.subject].append(each.predicate)
        return [_sentence(subject, join_words(said)) for subject, said in predicates.items()]

    @property
    def raising_line(self) -> str:
        return next((line for line in self.lines if line.startswith(("Raising", "Taking"))), "")


def _sentence(subject: str, predicate: str) -> str:
    return f"{subject} {predicate}".strip() + ("" if predicate.endswith(("”", ".")) else ".")


def describe_parts(book: Rulebook) -> dict[tuple[str, str], Meaning]:
    """Return every part's meaning, by its section and its name."""
    prices = step_prices(book)
    return {
        (construct.section, name): Meaning(part, name, list(part.statements(book)), prices.get(part, ()))
        for construct in CONSTRUCTS
        for name, part in construct.parts_of(book).items()
    }
