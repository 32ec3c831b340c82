"""Parsing a row's requirements, such as "Agility 3D, Dodge 2 or Stealth 2, not Pacifist"."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.engine.catalog import Kind, Measure
from rules.engine.spelling import match_key

# Terms are separated by semicolons and commas, but not by the comma in 1,000.
TERM_SEPARATOR = re.compile(r"(\s*(?:;|(?<![0-9]),|,(?![0-9]{3}\b))\s*)")
ALTERNATIVE_SEPARATOR = re.compile(r"(\s+or\s+)", re.IGNORECASE)
NEGATION = re.compile(r"not\s+", re.IGNORECASE)
# The most words in a value, as in "Veteran + 3".
MAX_VALUE_WORDS = 3
# A name that contains separators has at most four parts, with three separators between them.
MAX_PIECES_IN_A_NAME = 7


class Subject(NamedTuple):
    """Something that a requirement can name: a stat, one of the game's own names, or a library row."""

    name: str
    # None for a stat.
    kind: Kind | None
    measures: Sequence[Measure]
    is_secret: bool = False


class Wanted(NamedTuple):
    """A subject and its minimum value, as in "Dodge 2". With no measure, the sheet need only have it."""

    subject: Subject
    measure: Measure | None = None
    least: int = 0


class Alternative(NamedTuple):
    # As it was written, without "not".
    text: str
    is_negated: bool
    # Each thing that the text could mean. If there is none, only the GM can judge it.
    meanings: Sequence[Wanted]

    def __str__(self) -> str:
        return f"not {self.text}" if self.is_negated else self.text


# A term holds if any of its alternatives does.
Term = Sequence[Alternative]
# Takes a name's `match_key`.
FindSubjects = Callable[[str], Sequence[Subject]]
# Returns the secret names that a text holds.
FindSecrets = Callable[[str], Sequence[str]]


def term_in_words(term: Term) -> str:
    return " or ".join(map(str, term))


def is_checked(term: Term) -> bool:
    """Return whether the site can judge the term with no GM."""
    return all(alternative.meanings for alternative in term)


def parse_requirements(text: str, find_subjects: FindSubjects, find_secrets: FindSecrets) -> list[Term]:
    """Return the terms, all of which must hold."""

    def split(text: str, separator: re.Pattern[str]) -> Iterator[str]:
        """Yield the parts between separators, but keep a name such as "Fight or Flight" whole."""
        # Parts and separators alternate.
        pieces = separator.split(text)
        while pieces:
            lengths = range(min(len(pieces), MAX_PIECES_IN_A_NAME), 1, -2)
            length = next((length for length in lengths if is_one_name(pieces[:length], separator)), 1)
            if part := "".join(pieces[:length]).strip():
                yield part
            pieces = pieces[length + 1 :]

    def is_one_name(pieces: list[str], separator: re.Pattern[str]) -> bool:
        names = {wanted.subject.name for wanted in _read("".join(pieces), find_subjects).meanings}
        # Even amid other words, a secret name must stay whole, so that it can be hidden.
        whole, *shorter = (set(find_secrets("".join(each))) for each in (pieces, pieces[2:], pieces[:-2]))
        return any(separator.search(name) for name in names | whole.difference(*shorter))

    return [
        [_read(each, find_subjects) for each in split(term, ALTERNATIVE_SEPARATOR)]
        for term in split(text, TERM_SEPARATOR)
    ]


def _read(text: str, find_subjects: FindSubjects) -> Alternative:
    meanings = _meanings(text, find_subjects)
    if not meanings and (negation := NEGATION.match(text)):
        rest = text[negation.end() :]
        return Alternative(rest, True, _meanings(rest, find_subjects))
    return Alternative(text, False, meanings)


def _meanings(text: str, find_subjects: FindSubjects) -> list[Wanted]:
    if subjects := find_subjects(match_key(text)):
        return [Wanted(subject) for subject in subjects]
    # "Level 3+" and a closing full stop add nothing.
    words = text.rstrip("+. ").split()
    for start in range(len(words) - 1, max(0, len(words) - MAX_VALUE_WORDS - 1), -1):
        subjects, value = find_subjects(match_key(" ".join(words[:start]))), " ".join(words[start:])
        if found := [wanted for subject in subjects if (wanted := _at_least(subject, value))]:
            return found
    return []


def _at_least(subject: Subject, value: str) -> Wanted | None:
    """Read the value in the first of the subject's notations that it fits."""
    for measure in subject.measures:
        if (least := measure.read(value)) is not None:
            return Wanted(subject, measure, least)
    return None
