"""Grouping tokens into lines of phrases, such as "ranged weapons 7D (blasters 8D)"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import NamedTuple

from rules.engine.stat_blocks.tokens import KNOWN, NAME, Role, Token, Vocabulary, name_key, read_tokens

# Brackets and colons that are nested deeper than this aren't followed.
MAX_DEPTH = 8


@dataclass(eq=False)
class Phrase:
    """A name with its values, such as "dodge 5D"."""

    words: list[Token] = field(default_factory=list)
    values: list[Token] = field(default_factory=list)
    # The phrases in its brackets, and after its colon.
    parts: list["Phrase"] = field(default_factory=list)
    # Where its colon is, if it is a label.
    colon: int = 0

    @property
    def name(self) -> str:
        return " ".join(each.text for each in self.words)

    @property
    def tokens(self) -> list[Token]:
        """Its words and values, with those of its parts."""
        return sorted([*self.words, *self.values, *(each for part in self.parts for each in part.tokens)])

    @property
    def ratings(self) -> list[Token]:
        """Its values, or one in its parts that says what it is, as in "Sword +1: Attack: +7 to hit"."""
        return [each for each in self.tokens if each.text.endswith(" to hit")] or self.values

    def has_role(self, role: Role) -> bool:
        return len(self.words) == 1 and bool(self.words[0].role & role)


class Line(NamedTuple):
    start: int
    end: int
    text: str
    phrases: list[Phrase]


# Takes a list's label and the phrases on either side of a line break. Returns whether those are one name.
IsOneName = Callable[[Phrase, Phrase, Phrase], bool]


def read_lines(text: str, vocabulary: Vocabulary, is_one_name: IsOneName) -> list[Line]:
    """Return the lines, with each wrapped line joined, and each row of values moved to its row of names."""

    def read(start: int, end: int) -> Line:
        return Line(start, end, text[start:end], _line_phrases(read_tokens(text, start, end, vocabulary)))

    def is_wrapped(first: Line, last: Line, below: Line) -> bool:
        so_far, rest = text[first.start : last.end], text[below.start :].partition("\n\n")[0]
        if not (last.phrases and below.phrases):
            return False
        if so_far.count("(") > so_far.count(")") and rest.count(")") > rest.count("("):
            return True
        if last.text.endswith(",") or below.text.startswith("("):
            return not below.phrases[0].colon
        return _breaks_a_phrase(first.phrases[0], last, below, vocabulary, is_one_name)

    groups: list[list[Line]] = []
    for written in text.split("\n"):
        start = groups[-1][-1].end + 1 if groups else 0
        line = read(start, start + len(written))
        if groups and is_wrapped(groups[-1][0], groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    lines = [read(group[0].start, group[-1].end) if group[1:] else group[0] for group in groups]
    _pair_names_with_values([line.phrases for line in lines if line.phrases])
    return [line for line in lines if line.phrases or not line.text.strip()]


def _breaks_a_phrase(label: Phrase, last: Line, below: Line, known: Vocabulary, ask: IsOneName) -> bool:
    """Return whether a line of a list ends within a phrase, as "Patron 1, Weather" does before "Eye 2"."""
    *earlier, end = (last.phrases[-1].colon and last.phrases[-1].parts) or last.phrases
    start, has_ratings = below.phrases[0], bool(earlier and earlier[-1].values)
    is_whole = end.values or end.parts or end.colon
    if is_whole or start.colon or ":" in below.text or not (earlier or label.colon):
        return False
    if not start.words:
        return has_ratings
    if name_key(end.name + start.name) in known:
        return True
    if not label.colon or end.has_role(KNOWN) or start.has_role(KNOWN) or not (earlier or below.phrases[1:]):
        return False
    is_sure = has_ratings and start.values and (below.phrases[1:] or start.name.islower())
    return bool(is_sure) or ask(label, end, start)


def _pair_names_with_values(lines: list[list[Phrase]]) -> None:
    """Move each line that has only values to the bare names next to it, as in a row of scores."""
    # Each chain begins after a line of something else, or between two lines of names.
    chains: list[list[list[Phrase]]] = [[]]
    for line in lines:
        is_names = all(each.has_role(Role.RATED) and not (each.values or each.parts) for each in line)
        is_values = not any(each.words or each.colon for each in line)
        if not is_values and (not is_names or (chains[-1] and chains[-1][-1][0].words)):
            chains.append([])
        if is_names or is_values:
            chains[-1].append(line)
    for chain in filter(None, chains):
        names: list[Phrase] = []
        # If it begins with a value and ends with a name, the values are above their names.
        for line in chain[::-1] if chain[-1][0].words and not chain[0][0].words else chain:
            if line[0].words:
                names = line
            elif names and len(line) % len(names) == 0:
                for name, value in zip(cycle(names), line, strict=False):
                    name.values, name.parts = name.values + value.values, name.parts + value.parts
                line.clear()


def _line_phrases(tokens: list[Token]) -> list[Phrase]:
    """Return a line's phrases. A heading at its start needs no colon, as in "Saves Str +4"."""
    if tokens[1:] and tokens[0].role == Role.HEADING:
        first, second, *rest = tokens
        colon = second._replace(role=Role.COLON)
        if second.role == Role.SEPARATOR:
            tokens = [first, colon, *rest]
        elif second.role & KNOWN or (second.role == Role.WORD and first.text.lower().endswith("s")):
            tokens = [first, colon, second, *rest]
    return _read_list(list(_without_separators_before_values(tokens)), 0)


def _without_separators_before_values(tokens: Sequence[Token]) -> Iterator[Token]:
    """Drop each colon or tab that is between a name and its value, so "Dodge: 5D" reads as "Dodge 5D"."""
    before, roles = Role.SEPARATOR, [*(each.role for each in tokens), Role.SEPARATOR, Role.SEPARATOR]
    between_cells = "\t" if any(each.text == ":" for each in tokens) else "\t,;"
    for place, token in enumerate(tokens):
        is_cell = token.text in between_cells and not roles[place + 2] & (Role.WORD | KNOWN)
        if (is_cell or token.role == Role.COLON) and roles[place + 1] == Role.VALUE:
            is_bonus = before == Role.VALUE and token.text in "\t:" and tokens[place + 1].text[0] in "+-"
            if is_bonus or before & (Role.WORD | Role.RATED):
                continue
        before = before if token.role == Role.CLOSE else token.role
        yield token


def _read_list(tokens: list[Token], depth: int) -> list[Phrase]:
    """Return the phrases between separators.

    A label at the start, as in "Skills: dodge, pilot", has all the rest as its parts. A later label has only
    what comes before the next separator.
    """
    phrases: list[Phrase] = []
    for piece in _split(tokens, Role.SEPARATOR) if depth < MAX_DEPTH else ():
        head, *after = _split(piece, Role.COLON)
        run = _read_run(head, depth)
        if after and run:
            rest = piece if phrases else tokens[tokens.index(piece[0]) :]
            run[-1].colon = piece[len(head)].start
            run[-1].parts += _read_list(rest[len(head) + 1 :], depth + 1)
            if not phrases:
                return run
        phrases += run
    return phrases


def _split(tokens: list[Token], role: Role) -> Iterator[list[Token]]:
    """Yield the stretches between the tokens of this role that are outside brackets."""
    start = depth = 0
    for place, token in enumerate(tokens):
        if token.role == role and not depth:
            yield tokens[start:place]
            start = place + 1
        depth = max(depth + (token.role == Role.OPEN) - (token.role == Role.CLOSE), 0)
    yield tokens[start:]


def _read_run(tokens: list[Token], depth: int) -> list[Phrase]:
    """Return the phrases of a piece with no separator, such as "STR 12 (+1) DEX 14" or "Dwarf Wizard 6"."""
    run, place = [Phrase()], 0
    is_value_first = bool(tokens) and tokens[0].role == Role.VALUE
    while place < len(tokens):
        token, last = tokens[place], run[-1]
        place += 1
        if token.role == Role.OPEN:
            inside = next(_split(tokens[place:], Role.CLOSE))
            place += len(inside) + 1
            for part in _read_list(inside, depth + 1):
                if part.words or last.parts:
                    last.parts.append(part)
                else:
                    last.values += part.values
        elif token.role == Role.VALUE:
            # In a row of values, a signed one belongs with the plain one before it.
            is_beside = last.values and last.values[0].text.isdigit() and token.text[0] in "+-"
            if is_value_first and last.values and (last.words or not is_beside):
                run.append(Phrase())
            run[-1].values.append(token)
        elif token.role != Role.CLOSE:
            if last.words and (last.parts or (last.values and not is_value_first)):
                run.append(Phrase())
            run[-1].words.append(token)
    phrases: list[Phrase] = []
    for phrase in (each for whole in run if whole.tokens for each in _split_names(whole)):
        # What trails after a value describes it, as in "Sword +5 slashing" and "+5 Stealth DEX".
        is_tail = phrases and not phrase.values and (is_value_first or not phrase.has_role(KNOWN))
        (phrases[-1].parts if is_tail else phrases).append(phrase)
    return phrases


def _split_names(phrase: Phrase) -> list[Phrase]:
    """Return a phrase for each name if all the words are known names, and it is clear whose the value is."""
    names = [Phrase([word]) for word in phrase.words]
    owners = [each for each in names if each.has_role(Role.RATED)] if phrase.values else names[-1:]
    is_value_first = phrase.values < phrase.words
    if is_value_first:
        owners = owners[:1]
    if len(owners) != 1 or not all(each.has_role(NAME) for each in names):
        return [phrase]
    owners[0].values, owners[0].parts = phrase.values, phrase.parts
    return names
