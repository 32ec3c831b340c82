"""The table that prices nearly every advance: 1, 3, 6, 10, 15."""

from rules.engine.refusals import Refusal
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet

MAX_ADVANCES = 5


def price_of(advance: int) -> int:
    return advance * (advance + 1) // 2


def price_of_first(advances: int) -> int:
    """Return the total price of the first n advances, by formula, since n may be huge."""
    return advances * (advances + 1) * (advances + 2) // 6


def is_past_limit(advance: int, house: HouseRules) -> bool:
    return advance > MAX_ADVANCES and not house.beyond_five


def pay_for(advance: int, what: str, sheet: Sheet, house: HouseRules) -> Sheet:
    """Return the sheet after paying for the nth advance. `what` begins a refusal: "Your second trait"."""
    if is_past_limit(advance, house):
        raise Refusal(
            f"{what} can't be bought: by house rule, nothing advances more than {MAX_ADVANCES} times."
        )
    return sheet.pay(price_of(advance), "points", what)
