"""Reading a class table from a PDF, where only spaces part the cells and a long cell wraps."""

import re
from collections.abc import Iterable
from itertools import takewhile
from statistics import mode

from campaigns.common.spreadsheets import NO_CONTENT
from campaigns.game_editor.class_tables.cells import (
    FEATURES_HEADING,
    LEVEL_HEADING,
    counts_up,
    is_value,
    read_level,
)
from campaigns.game_editor.class_tables.grid import MAX_CELLS_IN_A_LINE, MAX_COLUMNS, PastedTable
from rules.engine.refusals import Refusal

Words = list[str]

WORD = re.compile(r"^(?:level|lvl) [0-9]\S*|\S*[0-9] (?:ft\b\.?|feet\b|XP\b)|\S+", re.IGNORECASE)
OVER_THE_SLOTS = re.compile(
    r"[—–-]{0,40} ?(?:spell slots per (?:spell )?level|spells per day) ?[—–-]*", re.IGNORECASE
)
FOOTNOTE = re.compile(r"[*†‡].*|.{120,}")
# Words that end a heading of two.
LAST_WORD = re.compile(
    "arts|attack|bonus|damage|dice|die|divinity|enemy|invocations|known|level|mastery|movement|points|"
    "prepared|save|shape|slots|spells|uses|wind",
    re.IGNORECASE,
)


def read_spaced_text(text: list[str]) -> PastedTable:
    lines = [WORD.findall(line) for line in text if not NO_CONTENT.fullmatch(line)]
    if any(len(words) > MAX_CELLS_IN_A_LINE for words in lines):
        raise Refusal(f"A line has more than {MAX_CELLS_IN_A_LINE} words. Give each level a line of its own.")
    starts = [n for n, words in enumerate(lines) if read_level(words[0]) is not None]
    if starts[1:] and counts_up(lines[starts[0]]) and read_level(lines[starts[1]][0]) == 1:
        del starts[0]
    if not starts:
        return PastedTable("", [], {}, [])
    levels, skipped = _lines_by_level(lines[starts[0] :])
    rows = {level: _in_reading_order(wrapped) for level, wrapped in levels.items()}
    worded = {level: row for level, row in rows.items() if not all(map(is_value, row))}
    if worded:
        before = _usual_count({level: _values_in(row) for level, row in worded.items()}, "before")
        after = _usual_count({level: _values_in(row[::-1]) for level, row in worded.items()}, "after")
        cells = {level: _cells(row, before, after, level) for level, row in rows.items()}
    else:
        before, after = _usual_count({level: len(row) for level, row in rows.items()}, "", exactly=True), None
        cells = rows
    header = [" ".join(words) for words in lines[: starts[0]]]
    title, headings = _read_header(header, before, after)
    if header and not all(headings):
        skipped.insert(0, " ".join(header))
    return PastedTable(title, headings, cells, skipped)


def _lines_by_level(lines: list[Words]) -> tuple[dict[int, list[Words]], list[str]]:
    """Return each level's lines, without the level itself, and the lines that are no level's."""
    levels: dict[int, list[Words]] = {}
    skipped, last = [], -1
    for first, *rest in lines:
        level, line = read_level(first), " ".join([first, *rest])
        # A bare number may begin the cells that follow a wrapped one.
        is_bare = first.isdigit() and (
            not lines[0][0].isdigit() or (all(map(is_value, rest)) and level != last + 1)
        )
        if level is not None and not (is_bare and levels):
            if level <= last:
                raise Refusal(f"Level {level} comes after level {last}. Paste one table at a time.")
            levels[last := level] = [rest]
        elif FOOTNOTE.fullmatch(line) or LEVEL_HEADING.fullmatch(first):
            skipped.append(line)
        else:
            levels[last].append([first, *rest])
    return levels, skipped


def _values_in(words: Iterable[str]) -> int:
    return len(list(takewhile(is_value, words)))


def _in_reading_order(lines: list[Words]) -> Words:
    """Return a level's words, with the features that wrapped put back before the numbers that follow them."""
    first, more = lines[0], [word for line in lines[1:] for word in line]
    if all(map(is_value, first)) or not more or is_value(more[-1]):
        return first + more
    end = len(first) - _values_in(first[::-1])
    return first[:end] + more + first[end:]


def _usual_count(counts: dict[int, int], side: str, *, exactly: bool = False) -> int:
    """Return how many numbers a level has on one side of its features. A few features may end in one."""
    usual = mode(sorted(counts.values()))
    odd = [level for level, count in counts.items() if count != usual]
    if odd and (exactly or min(counts.values()) < usual or 3 * len(odd) > len(counts)):
        where = f" {side} its features" if side else ""
        raise Refusal(
            f"Level {odd[0]} has {counts[odd[0]]} numbers{where}, and other levels have {usual}. "
            "Put a dash in each empty cell."
        )
    return usual


def _cells(words: Words, before: int, after: int, level: int) -> list[str]:
    end = len(words) - after
    if end < before or (end > before + 1 and all(map(is_value, words))):
        raise Refusal(f"Level {level} hasn't as many cells as the others. Put a dash in each empty cell.")
    return [*words[:before], " ".join(words[before:end]), *words[end:]]


def _read_header(lines: list[str], before: int, after: int | None) -> tuple[str, list[str]]:
    """Return the title and the headings, which are blank where the words can't be shared out."""
    count = before if after is None else before + 1 + after
    has_slots = any(map(OVER_THE_SLOTS.search, lines))
    header = [words for line in lines if (words := OVER_THE_SLOTS.sub(" ", line).split())]
    main = next((n for n, line in enumerate(header) if any(map(LEVEL_HEADING.fullmatch, line[:2]))), None)
    if main is None:
        return " ".join(header[0]) if header else "", [""] * count
    words = [word for line in header[main:] for word in line]
    words = words[1 if LEVEL_HEADING.fullmatch(words[0]) else 2 :]
    if main and (stacked := _stacked(header[main - 1], words, count)):
        headings, main = stacked, main - 1
    elif after is None:
        headings = _shared_out(words, count)
    else:
        headings = _round_the_features(words, before, after)
    if has_slots:
        headings = [f"Level {read_level(each)} slots" if read_level(each) else each for each in headings]
    return " ".join(header[0]) if main else "", headings


def _stacked(upper: Words, lower: Words, count: int) -> list[str]:
    """Return the headings if the upper line has the first words of some, such as Proficiency over Bonus."""
    places = [n for n, word in enumerate(lower) if LAST_WORD.fullmatch(word)]
    if len(lower) != count or len(places) != len(upper) or upper[0].lower() == "the":
        return []
    over = dict(zip(places, upper, strict=True))
    return [f"{over.get(n, '')} {word}".strip() for n, word in enumerate(lower)]


def _round_the_features(words: Words, before: int, after: int) -> list[str]:
    at = next((n for n, word in enumerate(words) if FEATURES_HEADING.fullmatch(word)), None)
    if at is None:
        return _shared_out(words, before + 1 + after)
    first = [word for word in words[:at] if word.lower() != "class"]
    return [*_shared_out(first, before), words[at], *_shared_out(words[at + 1 :], after)]


def _shared_out(words: Words, count: int) -> list[str]:
    if 1 < count <= MAX_COLUMNS and words and read_level(words[-1]) is not None:
        return [*_shared_out(words[:-1], count - 1), words[-1]]
    if count == 1:
        return [" ".join(words)]
    if len(words) == 2 * count:
        return [" ".join(words[n : n + 2]) for n in range(0, len(words), 2)]
    headings = list(words)
    for n in range(len(words) - 1, 0, -1):
        if len(headings) > count and LAST_WORD.fullmatch(headings[n]):
            headings[n - 1 : n + 1] = [f"{headings[n - 1]} {headings[n]}"]
    return headings if len(headings) == count else [""] * count
