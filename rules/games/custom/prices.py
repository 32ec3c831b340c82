"""The common ways to price a rule: the formula that each writes, and how each is said."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.engine.formulas.nodes import Number
from rules.games.custom.price_tables import ratings_in_words, read_price_table

NUMBER = "[0-9]{1,7}"


class PriceStyle(NamedTuple):
    # For a menu.
    label: str
    # The formula, with {} for the amount.
    template: str
    # What follows the amount in a sentence.
    words: str = ""

    def amount_in(self, formula: str) -> str | None:
        """Return the amount, if this style wrote the formula."""
        before, _, after = map(re.escape, self.template.partition("{}"))
        match = re.fullmatch(f"{before}({NUMBER}){after}", formula)
        return match[1] if match else None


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
    found = ((key, style.amount_in(formula)) for key, style in PRICE_STYLES.items())
    return next(((key, amount) for key, amount in found if amount), (OWN_FORMULA, formula))


def price_in_words(formula: str, balance: str, count: Callable[[int], str]) -> str:
    """Return such as "2 XP times the new rating". `count` says a number of the balance."""
    if table := read_price_table(formula):
        prices = ", ".join(map(str, table.values()))
        return f"{prices} {balance}, for ratings {ratings_in_words(table)}"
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
