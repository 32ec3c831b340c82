"""What a new character pays for the first few steps in each group, as the rules page lists it."""

from rules.engine.words import join_words
from rules.games.custom.constructs.base import Construct
from rules.games.custom.constructs.group import STEPS_PRICED, Group
from rules.games.custom.constructs.rule import Rule
from rules.games.custom.notation import write_number
from rules.games.custom.prices import price_fault
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.values import SheetValues


def step_prices(book: Rulebook) -> dict[Construct, list[str]]:
    values = SheetValues.at_start(book)
    return {
        group: _prices_in(values, group, group.raise_rule)
        for group in book.groups.values()
        if group.raise_rule and group.raise_rule.cost and group.has_ratings
    }


def _prices_in(values: SheetValues, group: Group, rule: Rule) -> list[str]:
    book = values.book
    parents = book.groups[group.under].stats if group.under else []
    stat = group.new_stat("", parents[0].name if parents else "")
    cap = group.max.constant if group.max else None
    steps: list[tuple[str, str]] = []
    old = group.start
    while (
        len(steps) < STEPS_PRICED
        and (new := group.value_above(old)) is not None
        and (cap is None or new <= cap)
    ):
        prices = {name: values.work_out(each, stat, old=old, new=new) for name, each in rule.cost.items()}
        price = join_words(book.points[name].amount(number) for name, number in prices.items() if number > 0)
        faults = (price_fault(values.exactly(each, stat, old=old, new=new)) for each in rule.cost.values())
        if fault := next(filter(None, faults), ""):
            price = f"refused, since it {fault}"
        before, after = (write_number(group.show, values.score_at(stat, each)) for each in (old, new))
        steps.append((f"{before}→{after}", price or "free"))
        old = new
    if steps[1:] and all(each.constant is not None for each in rule.cost.values()):
        return [f"Each step: {steps[0][1]}"]
    return [f"{step}: {price}" for step, price in steps]
