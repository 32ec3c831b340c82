"""Reading the cells of a class's table as a rulebook writes them: 1st, +2, —, 10 ft., 2d6."""

import re

from rules.engine.numbers import LARGEST, whole_number_or_none

LEVEL_HEADING = re.compile(r"(?:\w+ )?(?:level|lvl|lv)\.?", re.IGNORECASE)
FEATURES_HEADING = re.compile(r"(?:.+ )?(?:features?|specials?|abilities|benefits)", re.IGNORECASE)
LEVEL_CELL = re.compile(
    r"(?:(?:level|lvl|lv)\.? ?)?([0-9]{1,3})(?:st|nd|rd|th|\.0)?(?: level)?[.:]?", re.IGNORECASE
)
DASH = re.compile(r"[-\u2010-\u2015−]+|none|n/a", re.IGNORECASE)
# What follows the number is an ordinal's ending, a unit, the later attacks of +6/+1, or a footnote's mark.
NUMBER = re.compile(
    r"\+?([-–−]?[0-9]{1,3}(?:[, ][0-9]{3})+|[-–−]?[0-9]{1,7})(?:\.0+(?<!\.000))?"
    r"(?:st|nd|rd|th| ?(?:ft\.?|feet|m|xp|%|')|(?:/\+[0-9]+)*)[*†‡]*",
    re.IGNORECASE,
)
DICE = re.compile(r"\+?([0-9]{0,3})d([0-9]{1,4})[*†‡]*", re.IGNORECASE)
SIDES = "die size"


def read_level(cell: str) -> int | None:
    match = LEVEL_CELL.fullmatch(cell)
    return int(match[1]) if match else None


def read_number(cell: str) -> int | None:
    """Return a cell's number, which is 0 for a dash, or None if it has none."""
    if DASH.fullmatch(cell):
        return 0
    match = NUMBER.fullmatch(cell)
    number = whole_number_or_none(re.sub("[–−]", "-", match[1])) if match else None
    return None if number is None or abs(number) > LARGEST else number


def is_value(cell: str) -> bool:
    """Return whether a cell belongs in a column of numbers, and not among features."""
    return read_number(cell) is not None or bool(DICE.fullmatch(cell)) or cell.lower() == "unlimited"


def read_numbers(cells: list[str]) -> tuple[list[int | None], str]:
    """Return each cell's number or None, and for a column of dice what is counted: "d6", or SIDES."""
    dice = {cell: match for cell in cells if (match := DICE.fullmatch(cell))}
    counts, sides = ({int(match[part] or 1) for match in dice.values()} for part in (1, 2))
    numbers: dict[str, int] = {}
    meaning = ""
    if len(sides) == 1 and len(counts) > 1:
        numbers, meaning = {cell: int(each[1] or 1) for cell, each in dice.items()}, f"d{min(sides)}"
    elif counts == {1}:
        numbers, meaning = {cell: int(each[2]) for cell, each in dice.items()}, SIDES
    return [numbers.get(cell, read_number(cell)) for cell in cells], meaning


def counts_up(cells: list[str]) -> bool:
    """Return whether the cells are 1st, 2nd and so on, as the headings of spell slots are."""
    return bool(cells[1:]) and [read_level(each) for each in cells] == list(range(1, len(cells) + 1))
