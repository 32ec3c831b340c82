"""What a row's requirements mean: terms that must all hold, each with its alternatives."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.catalog import Kind, Measure
from rules.engine.spelling import match_key

LEVEL = "level"


class Subject(NamedTuple):
    """Something that a requirement can name: a stat, one of the game's own names, or a library row."""

    name: str
    # None for a stat.
    kind: Kind | None
    measures: Sequence[Measure]
    is_secret: bool = False

    @property
    def kind_key(self) -> str:
        return self.kind.key if self.kind else ""

    @property
    def is_score(self) -> bool:
        return self.kind is None or self.kind.has_scores


class Wanted(NamedTuple):
    """A subject and its minimum value, as in "Dodge 2". With no measure, the sheet need only have it."""

    subject: Subject
    measure: Measure | None = None
    least: int = 0


class Alternative(NamedTuple):
    # In words that read the same wherever they stand, such as "Wits 13", and without "not".
    text: str
    is_negated: bool = False
    # Each thing that the text could mean. If there is none, only the GM can judge it.
    meanings: Sequence[Wanted] = ()
    value: str = ""
    # For text with two readings: why, and how to write it.
    doubt: str = ""

    def __str__(self) -> str:
        return f"not {self.text}" if self.is_negated else self.text

    @property
    def sorts(self) -> set[str]:
        """The kinds of thing that it may name. A level is a sort of its own."""
        subjects = (wanted.subject for wanted in self.meanings)
        return {LEVEL if match_key(each.name) == LEVEL else each.kind_key for each in subjects}


# A term holds if any of its alternatives does.
Term = Sequence[Alternative]


class Reading(NamedTuple):
    """A row's requirements in words."""

    checked: str
    left_to_gm: str
    # The parts that are left to the GM because they have two readings.
    doubts: Sequence[Alternative]
    is_for_gm: bool


def term_in_words(term: Term) -> str:
    return " or ".join(map(str, term))


def terms_in_words(terms: Sequence[Term]) -> str:
    """Return text that parses to these terms. It has semicolons if commas could be read another way."""
    is_plain = all(len(term) == 1 and term[0].meanings for term in terms)
    return (", " if is_plain else "; ").join(dict.fromkeys(map(term_in_words, terms)))


def is_checked(term: Term) -> bool:
    """Return whether the site can judge the term with no GM."""
    return all(alternative.meanings for alternative in term)
