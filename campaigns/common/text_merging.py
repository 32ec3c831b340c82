"""A three-way merge of two people's edits to one text, by its lines and sentences."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

# A piece begins with the line break or the space before it, so adding to the end of a text changes no piece.
BETWEEN_PIECES = re.compile(r"(?=\n)|(?<=[.!?])(?= )")


class Change(NamedTuple):
    """Replaces the pieces from `start` up to `end`. If those are equal, it only inserts."""

    start: int
    end: int
    pieces: tuple[str, ...]

    @property
    def adds_lines(self) -> bool:
        return self.start == self.end and self.pieces[0].startswith("\n")


def merge_texts(before: str, theirs: str, mine: str) -> str | None:
    """Return the text with both people's changes, or None if they changed the same part of it.

    Lines that both added in one place are all kept, theirs first.
    """
    if not before:
        return None
    pieces = _pieces(before)
    their_changes = _changes(pieces, _pieces(theirs))
    my_changes = [each for each in _changes(pieces, _pieces(mine)) if each not in their_changes]
    changes = sorted([*their_changes, *my_changes], key=lambda change: (change.start, change.end))
    # A sentence that both added, though not in quite the same way, would be there twice.
    is_doubled = _added(their_changes) & _added(my_changes)
    if is_doubled or any(_overlap(*pair) for pair in pairwise(changes)):
        return None
    for change in reversed(changes):
        pieces[change.start : change.end] = change.pieces
    return "".join(pieces).strip()


def _pieces(text: str) -> list[str]:
    return [piece for piece in BETWEEN_PIECES.split(f"\n{text}") if piece]


def _changes(before: list[str], after: list[str]) -> list[Change]:
    # difflib would take many seconds, under the campaign's lock, over a text of many similar lines.
    opcodes, changes = LCSseq.opcodes(before, after), []
    for is_equal, group in groupby(opcodes, key=lambda opcode: opcode.tag == "equal"):
        if not is_equal:
            run = list(group)
            added = after[run[0].dest_start : run[-1].dest_end]
            changes.append(Change(run[0].src_start, run[-1].src_end, tuple(added)))
    return changes


def _added(changes: list[Change]) -> set[str]:
    return {piece.strip() for change in changes for piece in change.pieces} - {""}


def _overlap(first: Change, second: Change) -> bool:
    if (first.start, first.end) == (second.start, second.end):
        return not (first.adds_lines and second.adds_lines)
    return second.start < first.end
