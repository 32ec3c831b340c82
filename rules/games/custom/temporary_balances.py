"""Balances that are held only for a while. No close-out asks for one, and no sheet shows one at 0."""

from collections.abc import Iterable, Iterator

from rules.engine.formulas.nodes import Constant, Operation, Reference
from rules.engine.formulas.parsing import Formula
from rules.engine.names import normalize_name
from rules.games.custom.caching import cached_by_game
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.wording.terms import conjuncts


@cached_by_game(lambda game: len(game.json_text))
def temporary_balances(game: Game) -> frozenset[str]:
    """Return the names of the balances that a check keeps at 0, and of those that only make a character."""
    kept_at_zero = set(_required_to_be_zero(check.requires for check in game.checks))
    return frozenset(
        name
        for name, balance in game.points.items()
        if normalize_name(name) in kept_at_zero or _is_for_creation(balance, game)
    )


def spent_balances(sheet: Sheet, game: Game) -> set[str]:
    """Return the names of the temporary balances that this sheet has none of."""
    return {name for name in temporary_balances(game) if not sheet.values(game).points[name]}


def _is_for_creation(balance: Balance, game: Game) -> bool:
    """Return whether a character starts with some, is never given more, and is meant to use it up.

    A stage of creation may require that. Or every price may ask whether any is left, as in
    `IF([Starting dots] > 0, 1, 0)`. XP that a character starts with has neither.
    """
    name, key = balance.name, normalize_name(balance.name)
    gifts = [*(award.gives for award in game.awards.values()), *(rule.gives for rule in game.rules)]
    if not balance.start or any(name in each for each in gifts):
        return False
    prices = [rule.cost[name] for rule in game.rules if name in rule.cost]
    is_paid_while_it_lasts = bool(prices) and all(
        key in (each.key for each in price.names) for price in prices
    )
    return is_paid_while_it_lasts or key in _required_to_be_zero(stage.requires for stage in game.creation)


def _required_to_be_zero(requirements: Iterable[Formula | None]) -> Iterator[str]:
    """Yield the normalized name of each number that one of these requires to be 0."""
    for condition in (each for formula in requirements if formula for each in conjuncts(formula.root)):
        match condition:
            case Operation([Reference(key=key), Constant(0)], ["=" | "<="]):
                yield key
            case Operation([Constant(0), Reference(key=key)], ["=" | ">="]):
                yield key
