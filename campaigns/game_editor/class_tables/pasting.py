"""Making a sheet from a pasted class table. It may be Markdown, or a PDF's with only spaces between cells."""

import re
import unicodedata
from itertools import takewhile
from statistics import mode

from campaigns.common.spreadsheets import Cells
from campaigns.game_editor.class_tables.cells import (
    LEVEL_CELL,
    LEVEL_HEADING,
    counts_up,
    is_value,
    read_level,
)
from campaigns.transfer.tables.sheets import Sheet, read_sheets
from rules.engine.refusals import Refusal

MARKDOWN = re.compile(r"\[([^\[\]]*)\]\([^()]*\)|(\*\*|__|[*_`])(\w[^*_`\t\n|]*)\2|[\ufeff\u200b\u00ad]")
FIRST_LEVEL = re.compile(rf"^ *{LEVEL_CELL.pattern}(?P<then> *[,;|]| )", re.IGNORECASE | re.MULTILINE)
WORD = re.compile(rf"^{LEVEL_CELL.pattern}(?!\S)|\S*[0-9] (?:ft\b\.?|feet\b|XP\b)|\S+", re.IGNORECASE)
# Words among the headings that are no column's own.
FILLER = re.compile(r"(?i)[—–-]{0,40}(spell slots per (spell )?level|spells per day)[—–-]*|class(?= feat)")
# Words that end a heading of two.
LAST_WORD = re.compile(
    "arts|attack|bonus|damage|dice|die|divinity|enemy|invocations|known|level|mastery|movement|points|"
    "prepared|save|shape|slots|spells|uses|wind",
    re.IGNORECASE,
)
UNEVEN = (
    "Level {} has more or fewer numbers than the others. "
    "Put a dash in each empty cell, and brackets round a number that ends a feature."
)
STRAY = "“{:.20}” is alone on its line. Delete it if it is a page number, or else put it in its level's line."


def read_pasted(text: str) -> list[Sheet]:
    text = MARKDOWN.sub(lambda mark: mark[1] or mark[3] or "", unicodedata.normalize("NFKC", text))
    if "\t" not in text and (first := FIRST_LEVEL.search(text)) and first["then"] == " ":
        lines = [" ".join(line.split()) for line in text.splitlines() if re.search(r"[^\s`=-]", line)]
        return [Sheet("", _split_at_spaces(lines))]
    rows = read_sheets(text)[0].rows
    if not any(read_level(cell.strip()) for row in rows for cell in row):
        raise Refusal("No line begins with a level, such as 1 or 1st. Give each level a line of its own.")
    return [Sheet("", _with_breaks_mended(rows) if "\t" in text else rows)]


def _with_breaks_mended(lines: list[Cells]) -> list[Cells]:
    """Return whole rows. A browser copies a line break in a cell as if the row ended there."""
    rows, width = lines[:1], max(map(len, lines))
    last = max((n for n, line in enumerate(lines) if line[1:]), default=0)
    for n, line in enumerate(lines[1:], 1):
        row, first = rows[-1], "".join(line[:1]).strip()
        begins_row = not first or read_level(first) or LEVEL_HEADING.fullmatch(first)
        if begins_row or n > last or not row[1:] or is_value(row[-1]) or len(row + line[1:]) > width:
            rows.append(line)
        else:
            row[-1:] = [f"{row[-1]}\n{first}", *line[1:]]
    return rows


def _split_at_spaces(text: list[str]) -> list[Cells]:
    """Return a row for each level, whose features are the words between its two runs of numbers."""
    lines = [[word[0] for word in WORD.finditer(line)] for line in text]
    start, *later = (n for n, words in enumerate(lines) if read_level(words[0]) is not None)
    if later and counts_up(lines[start]) and read_level(lines[later[0]][0]) == 1:
        start = later[0]
    rows, notes = _unwrapped(lines[start:])
    at = 0
    if worded := [row for row in rows if not all(map(is_value, row[1:]))]:
        at, after = 1 + mode(_numbers(row[1:]) for row in worded), mode(_numbers(row[::-1]) for row in worded)
        rows = [_with_features_joined(row, at, len(row) - after) for row in rows]
    width = mode([len(row) for row in rows if row[1:]] or [0])
    if uneven := [row for row in rows if len(row) != width]:
        alone = [line for line in text[start:] if line.isdigit()]
        raise Refusal(STRAY.format(*alone) if len(alone) == 1 else UNEVEN.format(read_level(uneven[0][0])))
    return [*_header(text[:start], width, at), *rows, *notes]


def _unwrapped(lines: list[Cells]) -> tuple[list[Cells], list[Cells]]:
    """Return each level's words, with the lines that wrapped put back, and then the footnotes."""
    rows, notes = lines[:1], []
    for words in lines[1:]:
        level, row = read_level(words[0]), rows[-1]
        # Bare numbers may be the cells that follow a wrapped one.
        is_next = row[0].isdigit() and (level == int(row[0]) + 1 or not all(map(is_value, words)))
        if level is not None and (is_next or not words[0].isdigit()):
            rows.append(words)
        elif words[0][0] in "*†‡" or len(words) > 20 or LEVEL_HEADING.fullmatch(words[0]):
            notes.append([" ".join(words)])
        elif is_value(words[-1]) or all(map(is_value, row[1:])):
            row += words
        else:
            end = len(row) - _numbers(row[::-1])
            row[end:end] = words
    return rows, notes


def _numbers(words: Cells) -> int:
    return len(list(takewhile(is_value, words)))


def _with_features_joined(row: Cells, start: int, end: int) -> Cells:
    """Return a level's cells, or only its level if a number may be in either of two columns."""
    has_more = end > start + 1 and (row[end - 1].isdigit() or is_value(row[start]))
    if end <= start or has_more or not all(map(is_value, row[1:start] + row[end:])):
        return row[:1]
    return [*row[:start], " ".join(row[start:end]), *row[end:]]


def _header(text: list[str], width: int, features_at: int) -> list[Cells]:
    """Return the lines above the levels as rows. Words that can't be shared out stay in one cell."""
    lines = [words for line in text if (words := FILLER.sub(" ", line).split())]
    main = next((n for n, line in enumerate(lines) if any(map(LEVEL_HEADING.fullmatch, line[:2]))), 0)
    words, upper = [word for line in lines[main:] for word in line], lines[main - 1] if main else []
    ends = [n for n, word in enumerate(words) if n and LAST_WORD.fullmatch(word)]
    if len(words) == width and 0 < len(upper) == len(ends) and upper[0].lower() != "the":
        # The line above has their first words, such as Proficiency over Bonus.
        main, over = main - 1, dict(zip(ends, upper, strict=True))
        words = [f"{over.get(n, '')} {word}" for n, word in enumerate(words)]
    for n in reversed(ends) if len(words) - len(ends) == width else ():
        words[n - 1 : n + 1] = [f"{words[n - 1]} {words[n]}"]
    fits = len(words) == width and all(n == features_at for n, each in enumerate(words) if "Features" in each)
    return [*([" ".join(line)] for line in lines[:main]), words if fits else [" ".join(words)]]
