"""Rolling a formula in play: one that someone typed, such as 2d6+1, or a game's own."""

from typing import NoReturn

from rules.engine.formulas.functions import FUNCTIONS
from rules.engine.formulas.nodes import Call, Node, Operation, has_dice
from rules.engine.formulas.parsing import Formula, FormulaError, parse_formula
from rules.engine.play_dice import Attempt, PlayRoller
from rules.engine.refusals import Refusal
from rules.engine.roll_results import RollResult


class _DiceOnly(PlayRoller):
    """The scope of a formula that has no names."""

    def number(self, name: str) -> NoReturn:
        raise KeyError(name)

    scores = count = number


def roll_formula(text: str, attempt: Attempt) -> RollResult:
    formula = parse_formula(text)
    if formula.references:
        raise FormulaError(f"A roll can't use a name, such as {formula.references[0].name}. Type its number.")
    if attempt.mode:
        raise Refusal("A formula is rolled as it is written. For the higher of two dice, type 2d20kh1.")
    attempt.modifier.require_no_dice()
    roller = _DiceOnly(attempt.next_face)
    total = formula.value(roller) + attempt.modifier.plus
    if not roller.dice:
        raise FormulaError("This has no dice to roll. Type some, as in 2d6+1.")
    return result_of(formula, roller, total, attempt.modifier.applied_to(""))


def result_of(formula: Formula, roller: PlayRoller, total: int, rating: str) -> RollResult:
    """Return a formula's roll. What was added to the dice is shown beside them, if that is all it does."""
    targets = dict.fromkeys(pool.target for pool, _ in roller.pools if pool.target is not None)
    return RollResult(
        total=total,
        dice=tuple(roller.dice),
        bonus=total - sum(value for _, value in roller.pools) if only_adds_dice(formula.root) else 0,
        rating=rating,
        notes=tuple(f"Each die of {target} or more counts one." for target in targets),
    )


def only_adds_dice(node: Node) -> bool:
    """Return whether this comes to its dice's results plus a number."""
    match node:
        case Operation() if set(node.operators) <= {"+", "-"}:
            added = [
                each for sign, each in zip(["+", *node.operators], node.parts, strict=True) if sign == "+"
            ]
        case Call() if node.function is FUNCTIONS["IF"]:
            added = list(node.parts[1:])
        case _:
            added = []
    return all(
        only_adds_dice(part) if any(part is each for each in added) else not has_dice(part)
        for part in node.parts
    )
