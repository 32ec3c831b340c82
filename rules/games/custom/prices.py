"""The common ways to price a rule, such as a table: the formula that each writes, and how each is said."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.engine.formulas.nodes import Number
from rules.engine.words import join_words

# By the rating that is reached. One that isn't there costs what the one below does, or else the first.
PriceTable = Mapping[int, int]

TABLE = re.compile(r"CHOOSE\((?P<index>[^,]+)(?P<prices>(?:, [0-9]{1,7})+)\)")
SHIFTED_INDEX = re.compile(r"new(?: ([+-]) ([0-9]{1,7}))?")
THRESHOLD = re.compile(r"\(new >= (-?[0-9]{1,7})\)")


class PriceStyle(NamedTuple):
    # For a menu.
    label: str
    # The formula, with {} for the amount.
    template: str
    # What follows the amount in a sentence.
    words: str = ""


PRICE_STYLES = {
    "flat": PriceStyle("A flat price", "{}"),
    "times_new": PriceStyle("So many times the new rating", "{} * new", " times the new rating"),
    "times_old": PriceStyle("So many times the present rating", "{} * old", " times the present rating"),
    "point_gained": PriceStyle("So many for each point gained", "{} * (new - old)", " for each point"),
    "point_lost": PriceStyle("So many for each point lost", "{} * (old - new)", " for each point"),
}
OWN_FORMULA = "formula"


def style_of(formula: str) -> tuple[str, str]:
    """Return the key of the style that wrote a formula and its amount, or OWN_FORMULA and the formula."""
    for key, style in PRICE_STYLES.items():
        before, _, after = map(re.escape, style.template.partition("{}"))
        if match := re.fullmatch(before + "([0-9]{1,7})" + after, formula):
            return key, match[1]
    return OWN_FORMULA, formula


def price_in_words(formula: str, balance: str, count: Callable[[int], str]) -> str:
    """Return such as "2 XP times the new rating". `count` says a number of the balance."""
    if table := read_price_table(formula):
        prices = ", ".join(map(str, table.values()))
        return f"{prices} {balance}, for ratings {_ratings_in_words(table)}"
    key, amount = style_of(formula)
    if key == OWN_FORMULA:
        return f"{balance} equal to {formula}"
    return count(int(amount)) + PRICE_STYLES[key].words


def price_fault(exact: Number | None) -> str:
    """Return why a formula's result can't be a price, or "". None stands for a division by 0."""
    if exact is None:
        return "divides by zero"
    if exact < 0:
        return "comes to less than nothing"
    return "rounds down to nothing" if 0 < exact < 1 else ""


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


def _ratings_in_words(table: PriceTable) -> str:
    ratings = sorted(table)
    if _is_unbroken(ratings):
        return f"{ratings[0]}, {ratings[0] + 1} and so on"
    return join_words(map(str, ratings))


def _is_unbroken(ratings: list[int]) -> bool:
    return ratings[-1] - ratings[0] == len(ratings) - 1
