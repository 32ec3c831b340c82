"""The two ways to say a game's formulas: in a player's words, and as its GM wrote them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import shorten
from typing import Self

from rules.engine.formulas.nodes import Constant, Node, Operation, Reference
from rules.engine.formulas.parsing import Formula
from rules.engine.words import join_words
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.rule import times_in_words
from rules.games.custom.prices import price_in_words, read_price_table
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.wording.conditions import Condition, having, joined
from rules.games.custom.wording.numbers import is_product, signed_terms
from rules.games.custom.wording.quantities import QuantityWords, rounding_note
from rules.games.custom.wording.terms import NoWords, conjuncts, constant_of, function_name

# In characters. Longer words are harder to follow than none.
LONGEST = 200
LONGEST_QUOTATION = 70
MAX_INPUTS_NAMED = 6
# Goes before a sentence of the GM's that stands for a requirement.
QUOTED_RULE = "has this rule: "
# Stands in a phrase for a formula that has no words.
DEPENDS = "that depends on"
ALLOWED = "is allowed only"
USUAL_PERIODS = {"sessions": "a game session", "level": "a level"}


def in_words(say: Callable[[], str]) -> str:
    """Return what `say` returns, or "" if it has no words or too many."""
    try:
        text = say()
    except NoWords:
        return ""
    return text if len(text) <= LONGEST else ""


def as_requirement(condition: Condition) -> str:
    return f"needs {condition.possession}" if condition.possession else f"{ALLOWED} if {condition.clause}"


def is_involved(phrase: str) -> bool:
    """Return whether a phrase would be hard to follow in the middle of a list."""
    return any(mark in phrase for mark in (", ", "; ", ": ", " if ", " depends ", " in all "))


def join_phrases(phrases: Iterable[str]) -> str:
    """Return the phrases as a list in a sentence, with semicolons if any has a comma or a proviso."""
    *leading, last = listed = list(phrases) or [""]
    if leading and any(map(is_involved, listed)):
        return f"{'; '.join(leading)}; and {last}"
    return join_words(listed)


@dataclass(frozen=True)
class WrittenWords:
    """Says each formula as it is written. Only a GM reads this, and any change to a formula changes it."""

    book: Rulebook
    group: Group | None = None

    @cached_property
    def plain(self) -> QuantityWords:
        return QuantityWords(self.book, self.group)

    def about(self, names: Iterable[str]) -> Self:
        groups = {self.book.group_of(name, name) for name in names}
        return replace(self, group=groups.pop() if len(groups) == 1 else None)

    def number(self, formula: Formula) -> str:
        return formula.text

    def exact_number(self, formula: Formula) -> str:
        return formula.text

    def cases(self, formula: Formula) -> list[tuple[Formula, str]]:
        return [(formula, "")]

    def amount(self, formula: Formula, name: str) -> str:
        if isinstance(balance := self.book.find(name), Balance):
            return price_in_words(formula.text, name, balance.amount)
        return f"{formula.text} to {name}"

    def amounts(self, amounts: Mapping[str, Formula]) -> str:
        return join_words(self.amount(formula, name) for name, formula in amounts.items()) or "nothing"

    def quantity(self, formula: Formula, count: Callable[[int], str], noun: str) -> str:
        return f"{noun} equal to {formula.text}"

    def condition(self, formula: Formula) -> str:
        return f"if {formula.text}"

    def requirement(self, requires: Formula, otherwise: str | None) -> str:
        return f"needs {requires.text}" + (f" (“{otherwise}”)" if otherwise else "")

    def check(self, requires: Formula) -> str:
        return f"this must still hold: {requires.text}"

    def how_often(self, times: Formula, per: Formula | None, is_for_each: bool) -> str:
        return f"{times_in_words(times.text)} {self.period(per)}{' for each one' if is_for_each else ''}"

    def quotation(self, text: str) -> str:
        return f"“{text}”"

    def period(self, per: Formula | None) -> str:
        if per is None:
            return "in all"
        return USUAL_PERIODS.get(per.text.lower(), f"until {self._renewer(per)} changes")

    def _renewer(self, per: Formula) -> str:
        return per.text


class PlayerWords(WrittenWords):
    """Says each formula plainly. Where it can't, it quotes the GM, or names what the result depends on."""

    def inputs(self, *nodes: Node, conjunction: str = "and") -> str:
        """Return what a formula's result depends on: "Level and its rating"."""
        inputs = self.plain.inputs(nodes)
        if inputs[MAX_INPUTS_NAMED:]:
            inputs[MAX_INPUTS_NAMED - 1 :] = ["more"]
        return join_words(inputs, conjunction)

    def _vaguely(self, what: str, node: Node) -> str:
        inputs = self.inputs(node)
        return f"{what} {DEPENDS} {inputs}" if inputs else f"{what} that the game works out"

    def exact_number(self, formula: Formula) -> str:
        """Return a formula in words, or "" if it has none."""
        return in_words(lambda: self.plain.number(formula.root).text + rounding_note(formula.root))

    def number(self, formula: Formula) -> str:
        what = "a set of dice" if formula.has_dice else "a number"
        return self.exact_number(formula) or self._vaguely(what, formula.root)

    def cases(self, formula: Formula) -> list[tuple[Formula, str]]:
        cases = []
        for sign, term in signed_terms(formula.root):
            if sign != "+" or (case := self._amount_and_test(term)) is None:
                return super().cases(formula)
            amount, test = case
            cases.append((Formula("", amount), self.condition(Formula("", test))))
        return cases

    def _amount_and_test(self, node: Node) -> tuple[Node, Node] | None:
        """Split a term that is 0 unless a test holds. A thing with no ratings is a test of having it."""
        if function_name(node) == "IF" and constant_of(node.parts[2]) == 0:
            return node.parts[1], node.parts[0]
        named = self.book.by_key.get(node.key) if isinstance(node, Reference) and not node.kind else None
        is_unrated = isinstance(named, Stat) and not (named.has_ratings or named.score)
        return (Constant(1), node) if is_unrated or self.plain.is_test(node) else None

    def amount(self, formula: Formula, name: str) -> str:
        if isinstance(balance := self.book.find(name), Balance):
            if read_price_table(formula.text):
                return super().amount(formula, name)
            return self.quantity(formula, balance.amount, name)
        return self.quantity(formula, lambda number: f"{number:+} {name}", name)

    def amounts(self, amounts: Mapping[str, Formula]) -> str:
        return join_phrases(self.amount(formula, name) for name, formula in amounts.items()) or "nothing"

    def quantity(self, formula: Formula, count: Callable[[int], str], noun: str) -> str:
        """Return such as "2 XP times the new rating". `count` says a whole number of the noun."""
        root = formula.root
        vaguely = self._vaguely(f"{'a roll for' if formula.has_dice else 'an amount of'} {noun}", root)
        return (
            in_words(lambda: self.plain.counted(root, count))
            or in_words(lambda: f"{noun} equal to {self.plain.number(root).text}{rounding_note(root)}")
            or vaguely
        )

    def condition(self, formula: Formula) -> str:
        clause = in_words(lambda: self.plain.condition(formula.root).clause)
        inputs = self.inputs(formula.root)
        if clause:
            return f"if {clause}"
        return f"in some cases, which depend on {inputs}" if inputs else "in some cases"

    def requirement(self, requires: Formula, otherwise: str | None) -> str:
        def say() -> str:
            condition = joined([self._required(each) for each in conjuncts(requires.root)], "and")
            is_clumsy = condition.conjunction and not condition.possession
            return "" if is_clumsy and otherwise else as_requirement(condition)

        if said := in_words(say):
            return said
        if otherwise:
            return f"{QUOTED_RULE}“{otherwise}”"
        if requires.constant is not None:
            return "has no requirement" if requires.constant else "isn't allowed"
        return f"{ALLOWED} {self.condition(requires)}"

    def _required(self, node: Node) -> Condition:
        """Return one condition of a requirement. An amount from a table is left to the page's table."""
        match node:
            case Operation([Reference(key=key), amount], [">=" | ">"]) if constant_of(amount) is None and (
                isinstance(balance := self.book.by_key.get(key), Balance)
                and not in_words(lambda: self.plain.operand(amount))
            ):
                return having(f"enough {balance.name}")
        return self.plain.condition(node)

    def check(self, requires: Formula) -> str:
        clause = in_words(lambda: self.plain.condition(requires.root).clause)
        inputs = self.inputs(requires.root) or "the sheet"
        return f"it must still be true that {clause}" if clause else f"a rule about {inputs} must still hold"

    def how_often(self, times: Formula, per: Formula | None, is_for_each: bool) -> str:
        period = self.period(per) + (" for each one" if is_for_each else "")
        if times.constant is not None:
            return f"{times_in_words(times.constant)} {period}"
        return f"a number of times {period}: {self.number(times)}"

    def quotation(self, text: str) -> str:
        return f"“{shorten(text, LONGEST_QUOTATION, placeholder='…')}”"

    def _renewer(self, per: Formula) -> str:
        is_short = not is_product(per.root) and self.exact_number(per)
        return is_short or self.inputs(per.root, conjunction="or") or "the game"
