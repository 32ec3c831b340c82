"""Reading requirements, such as "Level 4+, Might or Wits 13". A clause with two readings is the GM's."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from rules.engine.catalog import Kind, Measure
from rules.engine.spelling import DIGITS, find_names, match_key

BRACKETS = re.compile(r"[(\[](?:[^()\[\]]|\([^()]*\))*[)\]]")
AFTER_A_VALUE = re.compile(r"(?<=\w)(?: ?\+)?(?: or (?:higher|more|better))?\.?$", re.IGNORECASE)
ORDINAL_LEVEL = re.compile(r"^([0-9]+)(?:st|nd|rd|th)[ -]level", re.IGNORECASE)
# "13 or higher", "13 or less" and "4 or 5" offer no alternative, and the comma in 1,000 separates nothing.
OR = r" or (?!(?:higher|more|better|\d+)(?:\W*$|[,;]| or | and )|(?:lower|less|fewer|worse|below|under)\b)"
COMMA = r"(?:(?<![0-9]),|,(?![0-9]{3}\b))(?: ?and )?"
JOINT = rf"(?i), ?(?:and/)?or |{OR}|{COMMA}| and |;"
OPENS_A_LIST = re.compile(r"\b(?:(?:one|two|three) of|any|either)\b|:", re.IGNORECASE)
# A clause is checked only in one of these shapes, which have _ for each part and no spaces.
ANY_OF = re.compile(r"(_,)+or_")
ALL_OF = re.compile(r"(_,|_,?and)*_,?and_(,_)*")
TERMS = re.compile(r"(_((or_)+|(and_)+)?(,|,and|$))+")


class Subject(NamedTuple):
    """Something that a requirement can name: a stat, one of the game's own names, or a library row."""

    name: str
    # None for a stat.
    kind: Kind | None
    measures: Sequence[Measure]
    is_secret: bool = False

    def at_least(self, value: str) -> "Wanted | None":
        """Read the value, if there is one, in the first of this subject's notations that it fits."""
        fits = (Wanted(self, way, least) for way in self.measures if (least := way.read(value)) is not None)
        return next(fits, None) if value else Wanted(self)


class Wanted(NamedTuple):
    """A subject and its minimum value, as in "Dodge 2". With no measure, the sheet need only have it."""

    subject: Subject
    measure: Measure | None = None
    least: int = 0


class Alternative(NamedTuple):
    # Without "not", and with any value that it shares.
    text: str
    is_negated: bool = False
    # Each thing that the text could mean. If there is none, only the GM can judge it.
    meanings: Sequence[Wanted] = ()
    mentions: Sequence[Subject] = ()
    value: str = ""

    def __str__(self) -> str:
        return f"not {self.text}" if self.is_negated else self.text


# A term holds if any of its alternatives does.
Term = Sequence[Alternative]


def term_in_words(term: Term) -> str:
    return " or ".join(map(str, term))


def terms_in_words(terms: Sequence[Term]) -> str:
    """Return text that parses to these terms. It has semicolons if commas could be read another way."""
    is_plain = all(len(term) == 1 and term[0].meanings for term in terms)
    return (", " if is_plain else "; ").join(dict.fromkeys(map(term_in_words, terms)))


def is_checked(term: Term) -> bool:
    """Return whether the site can judge the term with no GM."""
    return all(alternative.meanings for alternative in term)


class RequirementParser(NamedTuple):
    # Both are by `match_key`. A joined name, such as "Fight or Flight", is never split.
    subjects: Mapping[str, Sequence[Subject]]
    joined_names: Collection[str]

    def parse(self, text: str) -> list[Term]:
        """Return the terms, all of which must hold. Semicolons part clauses, except in "A; B; or C"."""
        clauses = [text] if self._split(text, "; ?(and/)?or ")[1:] else self._split(text, ";( ?and )?")[::2]
        return [term for clause in clauses if clause for term in self._clause(clause)]

    def _clause(self, text: str) -> Sequence[Term]:
        """Read a clause, or leave it whole. "Level 4, A, or B" is left, since its list may begin at A."""
        shape = "_".join(["", *self._split(text, JOINT)[1::2], ""]).lower().replace(" ", "")
        parts = self._list(text, JOINT)
        if ANY_OF.fullmatch(shape) and (_are_alike(*parts) or not any(each.value for each in parts)):
            return [parts if _is_clear(parts) else [self._read(text)]]
        if ALL_OF.fullmatch(shape) and is_checked(parts):
            return [[each] for each in (parts if _is_clear(parts) else [self._read(text)])]
        terms = [self._list(piece, OR) for piece in self._split(text, COMMA)[::2] if piece]
        are_clear = all(map(_is_clear, terms)) and all(map(_are_apart, terms, terms[1:]))
        hides_list = any(is_checked(self._list(each.text, JOINT)) for each, *_ in terms if not each.meanings)
        return terms if TERMS.fullmatch(shape) and are_clear and not hides_list else [[self._read(text)]]

    def _split(self, text: str, joint: str) -> list[str]:
        """Return parts and joints in turn. Nothing is split inside brackets or a joined name."""
        masked = BRACKETS.sub(lambda match: "x" * len(match[0]), text)
        for start, end, _ in find_names(text, self.joined_names):
            masked = masked[:start] + "x" * (end - start) + masked[end:]
        ends = [end for match in re.finditer(joint, masked, re.IGNORECASE) for end in match.span()]
        return [text[start:end].strip() for start, end in pairwise([0, *ends, len(text)])]

    def _list(self, text: str, joint: str) -> list[Alternative]:
        """Read the parts of a list. In "Might or Wits 13", scores of one kind share the last one's value."""
        parts = [self._read(part) for part in self._split(text, joint)[::2] if part] or [Alternative(text)]
        shared = [self._read(f"{each} {parts[-1].value}") for each in parts[:-1]] + parts[-1:]
        is_bare = not any(each.value or each.is_negated != parts[-1].is_negated for each in parts[:-1])
        are_scores = all(not each.kind or each.kind.has_scores for each in parts[0].mentions)
        return (
            shared
            if is_bare and are_scores and is_checked([*parts, *shared]) and _are_alike(*shared)
            else parts
        )

    def _read(self, text: str) -> Alternative:
        """Read a name, with "not" before it or a value after it. Dots are a number."""
        words = re.sub("[•●]+", lambda dots: f" {len(dots[0])}", ORDINAL_LEVEL.sub(r"Level \1", text)).split()
        for end in range(len(words), 0, -1):
            named = self.subjects.get(match_key(" ".join(words[:end])), ())
            value = AFTER_A_VALUE.sub("", " ".join(words[end:]))
            if found := [wanted for each in named if (wanted := each.at_least(value))]:
                return Alternative(f"{named[0].name} {value}".strip(), False, found, named, value)
        if text.lower().startswith("not ") and (rest := self._read(text[4:])).meanings:
            return rest._replace(is_negated=not rest.is_negated)
        mentions = [each for _, _, key in find_names(text, self.subjects) for each in self.subjects[key]]
        return Alternative(text, mentions=mentions, value="".join(DIGITS.findall(text)))


def _are_alike(*parts: Alternative) -> bool:
    """Return whether the parts are names of a kind that the first mentions. A level is like no other stat."""
    kinds = [{(each.kind, each.name.lower() == "level") for each in part.mentions} for part in parts]
    return is_checked(parts[1:]) and bool(set.intersection(*kinds))


def _is_clear(parts: Sequence[Alternative]) -> bool:
    """Return whether no "not", opening words or value in a list may be meant for another of its parts."""
    for first, later in combinations(parts, 2):
        may_share = later.value and not first.value and (not later.meanings or _are_alike(first, later))
        if may_share or first.is_negated > later.is_negated or (later.meanings and not first.meanings):
            return False
    bare = [wanted.subject.kind for each in parts if not each.value for wanted in each.meanings]
    return not any(each.value for each in parts) or all(kind and not kind.has_scores for kind in bare)


def _are_apart(before: Term, term: Term) -> bool:
    """Return whether the comma between two terms plainly parts them, as in "Patron, Dodge 2 or Stealth 2"."""
    last, first = before[-1], term[0]
    if len(before) > 1 or len(term) == 1:
        return bool(last.meanings) or not (_are_alike(last, first) or OPENS_A_LIST.search(last.text))
    is_even = _are_alike(*term) or not any(each.meanings or each.value for each in term)
    return is_even and bool(last.meanings and (last.value or first.value)) and not _are_alike(last, first)
