"""What each step up costs: favoured or not, and for a new character or a later one, where those differ."""

from dataclasses import dataclass
from functools import cached_property

from rules.engine.formulas.nodes import Constant, Node
from rules.engine.formulas.parsing import Formula
from rules.engine.names import normalize_name
from rules.engine.words import join_words
from rules.games.custom.constructs.group import STEPS_PRICED, Stat
from rules.games.custom.constructs.rule import Rule
from rules.games.custom.notation import write_number
from rules.games.custom.prices import price_fault
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.values import SheetValues
from rules.games.custom.wording.tables import NOTHING, RulesTable, steps_up, trial_sheet
from rules.games.custom.wording.terms import conjuncts, function_name, substituted
from rules.games.custom.wording.words import WrittenWords

# A rule with longer formulas than this has only its first steps priced.
MAX_NODES_FOR_EVERY_STEP = 100
FAVOURS = {"favoured": True, "not favoured": False}


def price_table(book: Rulebook, stat: Stat) -> RulesTable | None:
    """Return the table of a stat's prices, or None if nothing is paid to raise it."""
    if not (stat.raise_rule and stat.raise_rule.cost):
        return None
    prices = _Prices(book, stat, stat.raise_rule)
    return prices.table() if prices.steps else None


def if_telling(prices: RulesTable | None, stat: Stat, words: WrittenWords) -> RulesTable | None:
    """Return a table of prices, unless the sentence about them leaves nothing to work out."""
    cost = stat.raise_rule.cost.values() if stat.raise_rule else ()
    return None if prices and prices.is_flat and all(map(words.exact_number, cost)) else prices


@dataclass(frozen=True)
class _Prices:
    book: Rulebook
    stat: Stat
    rule: Rule

    @cached_property
    def steps(self) -> list[tuple[int, int]]:
        steps = list(steps_up(self.stat, STEPS_PRICED))
        is_long = sum(len(each.nodes) for each in self.rule.formulas if each) > MAX_NODES_FOR_EVERY_STEP
        return steps[:STEPS_PRICED] if is_long else steps

    @cached_property
    def _named(self) -> set[str]:
        return {each.key for formula in self.rule.cost.values() for each in formula.references}

    @cached_property
    def _starting_balances(self) -> dict[str, str]:
        """The balances that a new character has and the price names, by their normalized names."""
        names = {normalize_name(name): name for name, each in self.book.points.items() if each.start}
        return {key: name for key, name in names.items() if key in self._named}

    def table(self) -> RulesTable:
        is_by_favour = any("FAVOURED" in each.asked for each in self.rule.cost.values())
        columns = {}
        for time, values in self._sheets().items():
            for favour, is_favoured in (FAVOURS if is_by_favour else {"": False}).items():
                heading = ", ".join(filter(None, [time, favour])) or "Price"
                columns[heading[0].upper() + heading[1:]] = [
                    NOTHING
                    if time and self._is_ruled_out(values, is_favoured, *step)
                    else self._price(values, is_favoured, *step)
                    for step in self.steps
                ]
        start, show = trial_sheet(self.book), self.stat.group.show
        labels = [
            "→".join(write_number(show, start.score_at(self.stat, each)) for each in step)
            for step in self.steps
        ]
        others = self._named - self._starting_balances.keys() - {"old", "new", "sessions"}
        caption = "What each step costs" + (", with the rest of the sheet as it starts" if others else "")
        rows = list(zip(labels, *columns.values(), strict=True))
        reaches_cap = bool(self.stat.max and self.stat.max.constant == self.steps[-1][1])
        is_complete = reaches_cap and self._named <= {"old", "new"} and not self._asks_if_ticked
        return RulesTable(caption, ["Step", *columns], rows, is_complete=is_complete)

    @property
    def _asks_if_ticked(self) -> bool:
        return any("TICKED" in each.asked for each in self.rule.cost.values())

    def _sheets(self) -> dict[str, SheetValues]:
        """Return a new character's sheet and a later one, by their headings, or one if they pay alike."""
        spent = self._starting_balances.values()
        new = trial_sheet(self.book, is_creating=bool(self.book.creation))
        later = trial_sheet(self.book, points=dict.fromkeys(spent, 0), sessions=1)
        purchases = [(is_favoured, *step) for is_favoured in FAVOURS.values() for step in self.steps]
        if all(self._price(new, *each) == self._price(later, *each) for each in purchases):
            return {"": new}
        first = "Before play" if "sessions" in self._named else "At creation"
        return {f"With {join_words(spent)}" if spent else first: new, "Afterwards": later}

    def _is_ruled_out(self, values: SheetValues, is_favoured: bool, old: int, new: int) -> bool:
        """Return whether a step fails a condition that depends on nothing but the table's row and column."""
        known = {"old", "new", "sessions", *self._starting_balances}
        parts = conjuncts(self.rule.requires.root) if self.rule.requires else []
        return any(
            all(each.key in known for each in formula.names)
            and "TICKED" not in formula.asked
            and not values.work_out(formula, self.stat, old=old, new=new)
            for formula in (_with_favour(each, is_favoured) for each in parts)
        )

    def _price(self, values: SheetValues, is_favoured: bool, old: int, new: int) -> str:
        amounts = []
        for name, each in self.rule.cost.items():
            formula = _with_favour(each.root, is_favoured)
            if fault := price_fault(values.exactly(formula, self.stat, old=old, new=new)):
                return f"refused, since it {fault}"
            if number := values.work_out(formula, self.stat, old=old, new=new):
                amounts.append(self.book.amount(name, number))
        return join_words(amounts) or "free"


def _with_favour(node: Node, is_favoured: bool) -> Formula:
    favour = Constant(int(is_favoured))
    return Formula("", substituted(node, lambda each: favour if function_name(each) == "FAVOURED" else None))
