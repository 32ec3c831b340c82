"""A three-way merge of two people's edits to one text, by its lines and sentences."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

# What ends a sentence before a space: Latin, Devanagari, Arabic, Urdu, Armenian, Ethiopic, Burmese and Khmer.
STOP = "[.!?…।॥؟\u06d4\u0589።။។]"
# What ends one in Chinese and Japanese, which have no spaces.
WIDE_STOP = "[。｡\uff01\uff1f]"
CLOSER = "[\"'”’»)」』\uff09]"
# A piece begins with the line break or the space before it, so adding to the end of a text changes no piece.
BETWEEN_PIECES = re.compile(
    rf"(?=\n)|(?:(?<={STOP})|(?<={STOP}{CLOSER}))(?= )"
    rf"|(?:(?<={WIDE_STOP})|(?<={WIDE_STOP}{CLOSER}))(?!{WIDE_STOP}|{CLOSER})"
)
# A piece that keeps this share of its letters was reworded, and not replaced by another.
MIN_LIKENESS = 0.5


class Change(NamedTuple):
    """Replaces the pieces from `start` up to `end`. If those are equal, it only inserts."""

    start: int
    end: int
    pieces: tuple[str, ...]

    @property
    def adds_lines(self) -> bool:
        return self.start == self.end and self.pieces[0].startswith("\n")


class Passage(NamedTuple):
    """A part of a text, before and after someone changed it. Either may be empty."""

    before: str
    after: str


class Merge(NamedTuple):
    # Has all my changes, and those of theirs that don't clash with mine.
    text: str
    # Their other changes.
    clashes: list[Passage]


def merge_texts(before: str, theirs: str, mine: str) -> Merge:
    """Merge two edits of a text. Lines that both added in one place are all kept, theirs first."""
    if not before:
        return Merge(mine, [Passage("", theirs)])
    pieces = _pieces(before)
    my_changes = set(_changes(pieces, _pieces(mine)))
    their_changes = set(_changes(pieces, _pieces(theirs)))
    clashing = set(_clashing(their_changes - my_changes, my_changes - their_changes))
    clashes = [_passage(pieces, each) for each in sorted(clashing)]
    changes = [*(their_changes - clashing), *(my_changes - their_changes)]
    changes.sort(key=lambda each: (each.start, each.end, each.adds_lines))
    for change in reversed(changes):
        pieces[change.start : change.end] = change.pieces
    return Merge("".join(pieces).strip(), [each for each in clashes if any(each)])


def changed_passages(before: str, after: str) -> list[Passage]:
    """Return the parts of a text whose words were changed, in order."""
    pieces = _pieces(before)
    passages = (_passage(pieces, each) for each in _changes(pieces, _pieces(after)))
    return [each for each in passages if each.before != each.after]


def _pieces(text: str) -> list[str]:
    return [piece for piece in BETWEEN_PIECES.split(f"\n{text}") if piece]


def _passage(pieces: list[str], change: Change) -> Passage:
    return Passage("".join(pieces[change.start : change.end]).strip(), "".join(change.pieces).strip())


def _changes(before: list[str], after: list[str]) -> Iterator[Change]:
    # difflib would take many seconds, under the campaign's lock, over a text of many similar lines.
    for is_equal, group in groupby(LCSseq.opcodes(before, after), key=lambda opcode: opcode.tag == "equal"):
        if not is_equal:
            run = list(group)
            start, end = run[0].src_start, run[-1].src_end
            yield from _split(start, before[start:end], after[run[0].dest_start : run[-1].dest_end])


def _split(start: int, old: list[str], new: list[str]) -> Iterator[Change]:
    """Yield each reworded piece at either end of a change apart, so that a clash spares its neighbours."""
    first = _count_reworded(old, new)
    last = _count_reworded(reversed(old[first:]), reversed(new[first:]))
    middle = Change(start + first, start + len(old) - last, tuple(new[first : len(new) - last]))
    for place, piece in enumerate(new[:first], start):
        yield Change(place, place + 1, (piece,))
    if middle.pieces or middle.start < middle.end:
        yield middle
    for place, piece in enumerate(new[len(new) - last :], middle.end):
        yield Change(place, place + 1, (piece,))


def _count_reworded(old: Iterable[str], new: Iterable[str]) -> int:
    likenesses = map(LCSseq.normalized_similarity, map(str.strip, old), map(str.strip, new))
    return len(list(takewhile(lambda likeness: likeness >= MIN_LIKENESS, likenesses)))


def _clashing(theirs: set[Change], mine: set[Change]) -> Iterator[Change]:
    """Yield their changes that overlap one of mine, or that would double a sentence which I added too."""
    replaced = {place for each in mine for place in range(each.start, each.end)}
    spanned = {place for each in mine for place in range(each.start + 1, each.end)}
    insertions = {each.start: each for each in mine if each.start == each.end}
    added = {piece.strip() for each in mine for piece in each.pieces} - {""}
    for change in theirs:
        places = range(change.start, change.end)
        if places:
            overlaps = not replaced.isdisjoint(places) or any(place in insertions for place in places[1:])
        elif rival := insertions.get(change.start):
            overlaps = not (change.adds_lines or rival.adds_lines)
        else:
            overlaps = change.start in spanned
        if overlaps or not added.isdisjoint(map(str.strip, change.pieces)):
            yield change
