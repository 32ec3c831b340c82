"""A formula that gives so many of something, in a player's words: "2 XP times the new rating"."""

from collections.abc import Callable, Iterable, Sequence

from rules.engine.formulas.nodes import Constant, Node, Operation, Reference, has_dice
from rules.engine.words import join_words
from rules.games.custom.wording.numbers import Grip, NumberWords, points_moved, signed_terms
from rules.games.custom.wording.terms import NoWords, constant_of, function_name, is_word

# Says a whole number of the thing: "2 XP".
Count = Callable[[int], str]


class QuantityWords(NumberWords):
    def counted(self, node: Node, count: Count) -> str:
        """Return a formula in words, with the noun after each number of it that stands alone."""
        if isinstance(number := constant_of(node), int):
            return count(number)
        if self.is_test(node) or (function_name(node) == "MOD" and constant_of(node.parts[1]) == 2):
            return f"{count(1)} if {self.condition(node).clause}"
        if function_name(node) == "IF":
            return self._counted_cases(node, count)
        if function_name(node) == "CHOOSE":
            return self._counted_table(node.parts[0], node.parts[1:], count)
        if is_word(node, "value") or points_moved(node):
            return self._multiple(1, node, count)
        terms = signed_terms(node)
        if terms[1:] and all(sign == "+" for sign, _ in terms):
            return self._thresholds([term for _, term in terms], count) or ", plus ".join(
                self.counted(term, count) for _, term in terms
            ).replace(", plus +", ", plus ")
        match node:
            case Operation([Constant(0), other], ["-"]):
                return self._multiple(-1, other, count)
            case Operation([Constant(int(times)), other] | [other, Constant(int(times))], ["*"]):
                return self._multiple(times, other, count)
        raise NoWords

    def _thresholds(self, terms: Iterable[Node], count: Count) -> str:
        """Return such as "1 pick each time XP reaches one of 300 and 900", or "" for other terms."""
        keys, numbers = set(), []
        for term in terms:
            match term:
                case Operation([Reference() as name, Constant(int(number))], [">="]):
                    keys.add(name.key)
                    numbers.append(str(number))
                case _:
                    return ""
        if len(keys) > 1:
            return ""
        return f"{count(1)} each time {self.name(name)} reaches one of {join_words(numbers)}"

    def _counted_table(self, index: Node, cases: Sequence[Node], count: Count) -> str:
        """Return such as "300 XP at Level 1 and 900 XP at 2". A row that comes to 0 is left out."""
        numbers = [number for each in cases if isinstance(number := constant_of(each), int)]
        if len(numbers) < len(cases) or not (numbers[1:] and any(numbers) and self._named(index)):
            raise NoWords
        rows = [
            (number, f"{row}{' or more' if row == len(cases) else ''}")
            for row, number in enumerate(numbers, 1)
        ]
        (first, first_row), *later = (each for each in rows if each[0])
        opening = f"{count(first)} at {self.operand(index)} {first_row}"
        return join_words([opening, *(f"{count(number)} at {row}" for number, row in later)])

    def _counted_cases(self, call: Node, count: Count) -> str:
        test, then, otherwise = call.parts
        holds = constant_of(then) != 0
        then, otherwise = (then, otherwise) if holds else (otherwise, then)
        if self.number(then).grip < Grip.SUM:
            raise NoWords
        first = f"{self.counted(then, count)} if {self.condition(test, holds=holds).clause}"
        return first if constant_of(otherwise) == 0 else f"{first}, or else {self.counted(otherwise, count)}"

    def _multiple(self, times: int, node: Node, count: Count) -> str:
        if self.is_test(node):
            return f"{count(times)} if {self.condition(node).clause}"
        if points_moved(node):
            return f"{count(times)} for each point"
        if is_word(node, "value"):
            return f"{count(times)} for each {self.unit}"
        if is_word(node, "level"):
            return f"{count(times)} for each level"
        if function_name(node) == "COUNT":
            return f"{count(times)} for each of {self.operand(node).removeprefix('the number of ')}"
        if rounding_note(node):
            raise NoWords
        return f"{count(times)} times {self.factor(node)}"


def rounding_note(node: Node) -> str:
    """Return a note that the result is rounded down, if the formula itself can leave a fraction."""
    return " (rounded down)" if _has_fractions(node) and not has_dice(node) else ""


def _has_fractions(node: Node) -> bool:
    if isinstance(node, Constant):
        return node.number.denominator != 1
    if isinstance(node, Operation):
        return "/" in node.operators or (node.operators[0] in "+-*^" and any(map(_has_fractions, node.parts)))
    return function_name(node) in ("IF", "MAX", "MIN", "SUM") and any(map(_has_fractions, node.parts))
