"""The table that prices nearly everything: 1, 3, 6, 10, 15."""

from rules.engine.refusals import Refusal
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet

LAST_ROW = 5


def price_of(advance: int) -> int:
    return advance * (advance + 1) // 2


def price_of_first(advances: int) -> int:
    """All of them together. It is a formula and not a loop, since a paper sheet may have any number."""
    return advances * (advances + 1) * (advances + 2) // 6


def is_off_the_table(advance: int, house: HouseRules) -> bool:
    return advance > LAST_ROW and not house.beyond_five


def pay_for(advance: int, what: str, sheet: Sheet, house: HouseRules) -> Sheet:
    """Pay for the nth advance of one thing. `what` begins a refusal, as in "Your second trait"."""
    if is_off_the_table(advance, house):
        raise Refusal(f"{what} can't be bought: by house rule, nothing advances more than {LAST_ROW} times.")
    return sheet.pay(price_of(advance), "points", what)
