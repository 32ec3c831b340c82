"""A price for each rating that a stat can reach, and the formula that holds such a table."""

import re
from collections.abc import Mapping

from rules.engine.words import join_words

# By the rating that is reached. One that isn't there costs what the one below does, or else the first.
PriceTable = Mapping[int, int]

TABLE = re.compile(r"CHOOSE\((?P<index>[^,]+)(?P<prices>(?:, [0-9]{1,7})+)\)")
SHIFTED_INDEX = re.compile(r"new(?: ([+-]) ([0-9]{1,7}))?")
THRESHOLD = re.compile(r"\(new >= (-?[0-9]{1,7})\)")


def write_price_table(table: PriceTable) -> str:
    """Return the formula, such as CHOOSE(new - 1, 5, 7) for ratings 2 and 3."""
    ratings = sorted(table)
    if not _is_unbroken(ratings):
        index = " + ".join(f"(new >= {rating})" for rating in ratings)
    elif shift := 1 - ratings[0]:
        index = f"new {'+' if shift > 0 else '-'} {abs(shift)}"
    else:
        index = "new"
    return f"CHOOSE({index}, {', '.join(str(table[rating]) for rating in ratings)})"


def read_price_table(formula: str) -> PriceTable | None:
    """Return the table, if `write_price_table` would write this formula for one."""
    if not (match := TABLE.fullmatch(formula)):
        return None
    prices = [int(each) for each in match["prices"].split(", ")[1:]]
    if shifted := SHIFTED_INDEX.fullmatch(match["index"]):
        table = dict(enumerate(prices, 1 - int("".join(shifted.groups("0")))))
    else:
        table = dict(zip(map(int, THRESHOLD.findall(match["index"])), prices, strict=False))
    return table if table and write_price_table(table) == formula else None


def ratings_in_words(table: PriceTable) -> str:
    ratings = sorted(table)
    if _is_unbroken(ratings):
        return f"{ratings[0]}, {ratings[0] + 1} and so on"
    return join_words(map(str, ratings))


def _is_unbroken(ratings: list[int]) -> bool:
    return ratings[-1] - ratings[0] == len(ratings) - 1
