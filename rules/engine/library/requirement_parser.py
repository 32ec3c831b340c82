"""Parsing requirements as rulebooks print them, such as "Level 4+, Might or Wits 13"."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from rules.engine.library.requirements import LEVEL, Alternative, Subject, Term, Wanted, is_checked
from rules.engine.spelling import DIGITS, find_names, match_key, plain_words

LABEL = re.compile(r"^[*_]*(?:prerequisites?|prereqs?|requirements?|requires)[*_]*:(?:\W*none\W*$)?", re.I)
# After a value, these words don't begin an alternative: "13 or higher", "13 or less", "4 or 5".
OR_HIGHER = r"(?:higher|more|better|greater|above|up)\b"
NO_ALTERNATIVE = rf"(?!{OR_HIGHER}|(?:lower|less|fewer|worse|below|under)\b|[0-9]+\W*(?:$|[,;]))"
OR = re.compile(rf"\s(?:and/)?or\s{NO_ALTERNATIVE}", re.I)
AND = re.compile(rf"\s(?:and|&)\s{NO_ALTERNATIVE}", re.I)
# "A and either B or C" is as clear as "A; B or C".
SEMICOLON = re.compile(r";(?:\s*and\s)?|(?:,|,?\sand)\s(?=either\s)", re.I)
SEMICOLON_OR = re.compile(rf";{OR.pattern}", re.I)
# The comma in 1,000 separates nothing.
COMMA = re.compile(rf"(?:(?<![0-9]),|,(?![0-9]{{3}}\b))(?! or {OR_HIGHER})(?:\s*(?:and|or|and/or)\s)?", re.I)
COMMA_OR, COMMA_AND = (re.compile(f",{word.pattern}", re.I) for word in (OR, AND))
IN_BRACKETS = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
NEGATION = re.compile(r"not\s+", re.I)
# What can stand beside a name, or beside a value, without changing its meaning.
BESIDE_A_NAME = re.compile(r"\b(?:the|either|both|requires)\b|[()\[\]:*]", re.I)
BESIDE_A_VALUE = re.compile(
    rf"\b(?:(?:or|and) {OR_HIGHER}|at least|min|minimum|must be|must have|an?|of|in|character|score|ranks?)\b"
    r"|(?<=[0-9])(?:st|nd|rd|th)\b-?|≥|, ",
    re.I,
)
# A game that has all six, in full or as STR, DEX and so on, understands both spellings.
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# Every two parts of a list are compared, and each name in a part is tried, so both are limited.
MAX_JOINED = 20
MAX_NAMES_TRIED = 4

LIST_DOUBT = "Write “A; B or C” if A is always needed, or “A or B or C” if any one will do."
MIXED_DOUBT = "With both “and” and “or”, either may come first. Write “A; B or C”, or else “A or C; B or C”."
VALUE_DOUBT = "It isn't clear which names the value is for. Give each its own, or put “;” between them."
NOT_DOUBT = "It isn't clear how far “not” reaches. Write “not A; not B” for neither, or else “B or not A”."
WORDS_DOUBT = "Its opening words may apply to every name after them. Put them last, or leave them out."


class TwoReadings(Exception):
    """Raised with what to tell the GM."""


class RequirementParser:
    def __init__(self, subjects: Mapping[str, Sequence[Subject]], secret_names: Sequence[str]) -> None:
        """`subjects` is keyed by each name's `match_key`."""
        self._subjects = dict(subjects)
        if all(name in subjects or name[:3] in subjects for name in ABILITIES):
            for name in ABILITIES:
                self._subjects.setdefault(name, subjects.get(name[:3], ()))
                self._subjects.setdefault(name[:3], self._subjects[name])
        names = [*secret_names, *(each.name for named in subjects.values() for each in named)]
        self.names_with_separators = {
            match_key(name) for name in names if {"and", "or", *",;&"} & {*plain_words(name), *name}
        }

    def parse(self, text: str) -> list[Term]:
        """Return the terms, all of which must hold. A clause with two readings is one term, for the GM."""
        text = re.sub(" ?(?:>=|≥) ?", " ≥ ", LABEL.sub("", text)).strip()
        terms: list[Term] = []
        for clause in [text] if self._has(text, SEMICOLON_OR) else self._split(text, SEMICOLON):
            try:
                terms += self._clause(clause)
            except TwoReadings as doubt:
                terms.append([Alternative(clause, doubt=str(doubt))])
        return terms

    def subjects_in(self, text: str) -> list[Subject]:
        return [each for _, _, key in find_names(text, self._subjects) for each in self._subjects[key]]

    def _split(self, text: str, separator: re.Pattern[str]) -> list[str]:
        """Return the parts between separators. Brackets, and a name such as "Fight or Flight", stay whole."""
        if not separator.search(text):
            return [text] if text else []
        masked = IN_BRACKETS.sub(lambda match: "x" * len(match[0]), text)
        for start, end, _ in find_names(text, self.names_with_separators):
            masked = masked[:start] + "x" * (end - start) + masked[end:]
        ends = [0, *(end for match in separator.finditer(masked) for end in match.span()), len(text)]
        return [part for start, end in list(pairwise(ends))[::2] if (part := text[start:end].strip())]

    def _has(self, text: str, separator: re.Pattern[str]) -> bool:
        return len(self._split(text, separator)) > 1

    def _clause(self, text: str) -> list[Term]:
        """Read what stands between semicolons."""
        if not self.subjects_in(text):
            return [[Alternative(text)]]
        pieces = self._split(text, COMMA)
        if self._has(text, SEMICOLON_OR):
            raise TwoReadings(f"“; or” may offer an alternative to all or to part of it. {LIST_DOUBT}")
        if self._has(text, COMMA_OR):
            return [self._list_of_alternatives(text, pieces)]
        terms = [term for piece in pieces for term in self._piece(piece)]
        for before, term in pairwise(terms):
            self._require_apart(before[-1], term[0])
            if len(before) == 1 and term[1:] and _is_like(before[0], term):
                raise TwoReadings(f"The comma before “or” may mean “and” or “or”. {LIST_DOUBT}")
        is_one_list = self._has(text, COMMA_AND) or any(self._has(last, AND) for last in pieces[-1:])
        if is_one_list and all(len(term) == 1 for term in terms):
            terms = [[each] for each in self._joined([term[0] for term in terms])]
        return [each for term in terms for each in self._without_brackets(term)]

    def _list_of_alternatives(self, text: str, pieces: Sequence[str]) -> Term:
        """Read "A, B, or C"."""
        first, *others = term = [self._read(piece) for piece in pieces]
        has_more = self._split(text, COMMA_OR)[-1] != pieces[-1] or self._has(text, AND)
        # In "Level 4, A, or B" and "Wits 13, A, B, or C", the list may begin at A.
        may_stand_apart = others[2:] or LEVEL in first.sorts or (first.value and not is_checked(others))
        is_uneven = others[1:] and may_stand_apart and not _shared_sorts(term)
        if has_more or is_uneven or any(self._has(piece, OR) for piece in pieces):
            raise TwoReadings(f"It isn't clear which parts are the alternatives. {LIST_DOUBT}")
        return self._joined(term)

    def _piece(self, text: str) -> list[Term]:
        """Read what stands between commas."""
        if self._has(text, OR) and self._has(text, AND) and self.subjects_in(text):
            raise TwoReadings(MIXED_DOUBT)
        if not self._has(text, AND):
            return [self._joined([self._read(part) for part in self._split(text, OR)])]
        parts = [self._read(part) for part in self._split(text, AND)]
        if all(each.meanings or IN_BRACKETS.fullmatch(each.text.rstrip(".")) for each in parts):
            return [[each] for each in self._joined(parts)]
        return [[Alternative(text)]]

    def _without_brackets(self, term: Term) -> list[Term]:
        inside = IN_BRACKETS.fullmatch(str(term[0]).rstrip("."))
        return self.parse(inside[1]) if inside and len(term) == 1 and not term[0].meanings else [term]

    def _joined(self, parts: Sequence[Alternative]) -> list[Alternative]:
        """Return parts that "and" or "or" joins. In "Might or Wits 13", both have the value."""
        if len(parts := list(parts)) > MAX_JOINED:
            raise TwoReadings(f"A list of more than {MAX_JOINED} isn't checked.")
        for place, later in combinations(range(len(parts)), 2):
            if parts[place].sorts & parts[later].sorts:
                parts[place] = self._with_value_of(parts[place], parts[later]) or parts[place]
        for first, second in combinations(parts, 2):
            self._require_apart(first, second)
            if first.is_negated and not second.is_negated:
                raise TwoReadings(NOT_DOUBT)
            # A score that is still bare may be meant to have the value, as in "Might 13 or Wits".
            has_unread_value = not second.meanings and DIGITS.search(second.text)
            if _is_bare_score(first) and (has_unread_value or self._with_value_of(first, second)):
                raise TwoReadings(VALUE_DOUBT)
            if _is_bare_score(second) and first.sorts & second.sorts and self._with_value_of(second, first):
                raise TwoReadings(VALUE_DOUBT)
        return parts

    def _with_value_of(self, bare: Alternative, other: Alternative) -> Alternative | None:
        if bare.value or not other.value or LEVEL in other.sorts or bare.is_negated != other.is_negated:
            return None
        shared = self._read(f"{bare} {other.value}")
        return shared if bare.meanings and shared.value else None

    def _require_apart(self, first: Alternative, later: Alternative) -> None:
        """Raise TwoReadings for the like of "any two of Dodge" before "Stealth"."""
        named = () if first.meanings or IN_BRACKETS.fullmatch(first.text) else self.subjects_in(first.text)
        if {each.kind_key for each in named[-1:]} & later.sorts:
            raise TwoReadings(WORDS_DOUBT)

    def _read(self, text: str) -> Alternative:
        """Read one name, with any value before or after it."""
        longest_first = sorted(find_names(text, self._subjects), key=lambda at: at[0] - at[1])
        for start, end, key in longest_first[:MAX_NAMES_TRIED]:
            if found := _read_beside(self._subjects[key], text[:start], text[end:]):
                return found
        if (negation := NEGATION.match(text)) and (rest := self._read(text[negation.end() :])).meanings:
            return rest._replace(is_negated=not rest.is_negated)
        return Alternative(text)


def _read_beside(subjects: Sequence[Subject], before: str, after: str) -> Alternative | None:
    """Return what a name means with these words on either side, or None if they say something else."""
    # Dots are a number, and other punctuation that touches the name is part of it, as in "Charge!".
    after = re.sub(r"^[^\w\s]+(?=\s)", "", re.sub("[•●]+", lambda dots: str(len(dots[0])), after))
    name, (word, _, rest) = subjects[0].name, after.strip().partition(" ")
    of_kind = [each for each in subjects if each.kind and each.kind.is_called(word)]
    if of_kind and (kind := of_kind[0].kind):
        subjects, name, after = of_kind, f"{name} ({kind.label})", rest
    elif match_key(word) in ("feat", "feats", "feature") and not any(each.is_score for each in subjects):
        after = rest
    sides = [BESIDE_A_NAME.sub(" ", side) for side in (before, after)]
    if not plain_words("".join(sides)):
        return Alternative(name, meanings=[Wanted(each) for each in subjects])
    bare_sides = [BESIDE_A_VALUE.sub(" ", side) for side in sides]
    # "Level 5 Warlock" is Warlock 5, but "Level 5 Elf" isn't Elf 5.
    if all(each.is_score for each in subjects):
        bare_sides = [re.sub(r"(?i)\blevels?\b", " ", side) for side in bare_sides]
    for tried in ((before, after), bare_sides):
        value, *others = [" ".join(side.split()).rstrip("+. ") for side in tried if plain_words(side)] or [""]
        found = [wanted for each in subjects if (wanted := _at_least(each, value))]
        if found and not others and not after.startswith("-"):
            return Alternative(f"{name} {value}", meanings=found, value=value)
    return None


def _at_least(subject: Subject, value: str) -> Wanted | None:
    """Read the value in the first of the subject's notations that it fits."""
    for measure in subject.measures:
        if (least := measure.read(value)) is not None:
            return Wanted(subject, measure, least)
    return None


def _is_bare_score(part: Alternative) -> bool:
    return not part.value and any(wanted.subject.is_score for wanted in part.meanings)


def _shared_sorts(term: Term) -> set[str]:
    return set.intersection(*(each.sorts for each in term))


def _is_like(before: Alternative, term: Term) -> bool:
    """Return whether "A, B or C" may be one list. "Patron, Dodge 2 or Stealth 2" plainly isn't."""
    if not any(each.meanings or DIGITS.search(each.text) for each in term):
        return not before.value
    sorts, has_values = _shared_sorts(term), before.value or term[0].value
    stands_apart = before.sorts and sorts and not before.sorts & sorts and has_values
    return not (stands_apart or LEVEL in before.sorts)
