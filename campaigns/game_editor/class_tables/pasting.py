"""Splitting a pasted class table into its title, its headings and each level's cells."""

import re
import unicodedata
from itertools import zip_longest

from campaigns.common.spreadsheets import NO_CONTENT, Cells, NoHeader, read_spreadsheet
from campaigns.game_editor.class_tables.cells import DASH, LEVEL_HEADING, counts_up, is_value, read_level
from campaigns.game_editor.class_tables.grid import MAX_CELLS_IN_A_LINE, MAX_COLUMNS, MAX_LEVELS, PastedTable
from campaigns.game_editor.class_tables.spaced_text import read_spaced_text
from rules.engine.refusals import Refusal

MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
MARKDOWN_STRESS = re.compile(r"(\*\*|__|[*_`])(\S(?:[^*_`]*\S)?)\1")
LINE_BREAK = re.compile(r" ?(?:<br ?/?>|\n)")
TITLE = re.compile(
    r"[#*\s]*(?:table[^:]*: ?)?(?:the )?([^\W\d][\w' -]*?)(?: (?:class )?(?:features|table))?\W*", re.I
)


def read_pasted_table(text: str) -> PastedTable:
    """Return the table, or raise a Refusal that says what is in the way."""
    text = re.sub("[\ufeff\u200b\u00ad]", "", unicodedata.normalize("NFKC", text))
    try:
        table = _read_cells(read_spreadsheet(text, _shows_the_delimiter))
    except NoHeader:
        table = read_spaced_text([" ".join(_plain(line).split()) for line in text.splitlines()])
    if not table.rows:
        raise Refusal("No line begins with a level, such as 1 or 1st. Give each level a line of its own.")
    if not 1 <= min(table.rows) <= max(table.rows) <= MAX_LEVELS:
        raise Refusal(f"A table's levels must be from 1 to {MAX_LEVELS}.")
    if not 1 <= len(table.headings) <= MAX_COLUMNS:
        raise Refusal(f"A table must have from 1 to {MAX_COLUMNS} columns beside its levels.")
    title = TITLE.fullmatch(table.title[:200])
    return table._replace(title=title[1] if title else "", headings=_with_slots_named(table.headings))


def _plain(text: str) -> str:
    return MARKDOWN_STRESS.sub(r"\2", MARKDOWN_LINK.sub(r"\1", text)).strip()


def _shows_the_delimiter(cells: Cells) -> bool:
    """Return whether these are a table's headings, or its first level."""
    filled = [each for cell in cells if (each := _plain(cell).strip('"'))]
    return bool(filled[1:]) and (read_level(filled[0]) == 1 or any(map(LEVEL_HEADING.fullmatch, filled)))


def _read_cells(cells: list[Cells]) -> PastedTable:
    rows = [[_plain(cell) for cell in row] for row in cells if not all(map(NO_CONTENT.fullmatch, row))]
    if any(len(row) > MAX_CELLS_IN_A_LINE for row in rows):
        raise Refusal(f"A line has more than {MAX_CELLS_IN_A_LINE} cells. Give each level a line of its own.")
    first = next((row for row in rows if _shows_the_delimiter(row)), [""])
    at = next(
        (n for n, cell in enumerate(first) if LEVEL_HEADING.fullmatch(cell)),
        next((n for n, cell in enumerate(first) if cell), 0),
    )
    rows = [row + [""] * (at + 1 - len(row)) for row in rows]
    start = next((n for n, row in enumerate(rows) if read_level(row[at]) is not None), len(rows))
    if rows[start + 1 :] and counts_up(rows[start]) and read_level(rows[start + 1][at]) == 1 and start:
        # From a web page, the headings under a wide one come with nothing before them.
        rows[start] = [""] * (len(rows[start - 1]) - 1) + rows[start]
        start += 1
    for row in rows[1:start]:
        numbers = [cell for cell in row if is_value(cell) and not DASH.fullmatch(cell)]
        if numbers and not counts_up(numbers) and not LEVEL_HEADING.fullmatch(row[at]):
            raise Refusal(f"The line “{' '.join(filter(None, row))[:80]}” has no level, such as 1 or 1st.")
    title, headings = _read_header(rows[:start], at)
    levels, skipped = _read_levels(rows[start:], at, len(headings))
    columns = list(zip_longest(headings, *levels.values(), fillvalue=""))
    kept = [column for n, column in enumerate(columns) if n != at and any(column)]
    by_level = {level: [column[n] for column in kept] for n, level in enumerate(levels, 1)}
    return PastedTable(title, [column[0] for column in kept], by_level, skipped)


def _read_header(rows: list[Cells], at: int) -> tuple[str, list[str]]:
    """Return the title, and each column's heading from the one or two lines that have them."""
    main = next((n for n, row in enumerate(rows) if LEVEL_HEADING.fullmatch(row[at])), len(rows) - 1)
    begins = main - 1 if main > 0 and any(rows[main - 1][at + 1 :]) and not rows[main + 1 :] else max(main, 0)
    if rows and not any(rows[begins][at + 1 :]) and not any(rows[begins][:at]):
        begins += 1
    title = next((cell for row in rows[:begins] for cell in row if cell), "")
    columns = zip_longest(*rows[begins:], fillvalue="")
    return title, [" ".join(LINE_BREAK.sub(" ", " ".join(column)).split()) for column in columns]


def _read_levels(rows: list[Cells], at: int, width: int) -> tuple[dict[int, Cells], list[str]]:
    """Return each level's cells, and the lines that are no level's. A line with no level goes on the last."""
    levels: dict[int, Cells] = {}
    skipped = []
    for row in rows:
        cells = [" ".join(re.sub(f",?{LINE_BREAK.pattern}", ", ", cell).split()) for cell in row]
        if (level := read_level(row[at])) in levels:
            raise Refusal(f"Level {level} is there twice. Paste one table at a time.")
        if level is not None:
            levels[level] = _fitted(cells, width, level)
        elif not row[at] and not any(is_value(cell) and not DASH.fullmatch(cell) for cell in cells):
            last = next(reversed(levels))
            pairs = zip_longest(levels[last], cells, fillvalue="")
            levels[last] = [", ".join(filter(None, pair)) for pair in pairs]
        elif not LEVEL_HEADING.fullmatch(row[at]):
            skipped.append(" ".join(filter(None, cells)))
    return levels, skipped


def _fitted(cells: Cells, width: int, level: int) -> Cells:
    """Return a row with no more cells than headings. The commas between features may have split them."""
    cells = list(cells)
    while len(cells) > width:
        are_words = [bool(cell) and not is_value(cell) and read_level(cell) is None for cell in cells]
        split = next((n for n in range(len(cells) - 1) if are_words[n] and are_words[n + 1]), None)
        if split is not None:
            cells[split : split + 2] = [f"{cells[split]}, {cells[split + 1]}"]
        elif not width:
            break
        elif cells.pop():
            raise Refusal(f"Level {level} has more cells than there are headings. Look for a stray comma.")
    return cells


def _with_slots_named(headings: list[str]) -> list[str]:
    """Return the headings with a name for each of a run such as 1st, 2nd, 3rd, and for each blank one."""
    named, over = [], ""
    for place, heading in enumerate(headings, 2):
        wide, _, last = heading.rpartition(" ")
        number, goes_on = read_level(last), read_level("".join(headings[place - 1 : place])) is not None
        if number is not None and (goes_on or not wide):
            over = wide.strip("—–- ") or over
            is_magic = re.search("spell|slot|cantrip", over or " ".join(headings), re.IGNORECASE)
            heading = f"Level {number} slots" if is_magic else f"{over or 'Rank'} {number}"
        named.append(heading or f"Column {place}")
    return named
