"""The fewest upgrades that turn one deck into another.

Each missing card has an origin: a card that must go, or a Jack added from nothing. Upgrades lead from one
to the other along a ladder of ranks. A full rank on the way costs nothing more, because one of its cards
climbs on and the card behind takes its place. So the cheapest matching of origins to missing cards, which
no route can beat, is always a route.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from rules.engine.planning import Impossible
from rules.engine.refusals import Refusal
from rules.engine.words import pluralize
from rules.games.c22.cards import ACE, CARDS, JOKERS, RANKS, SUITS
from rules.games.c22.deck import UpgradeCard
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.planner.matching import cheapest_matching
from rules.games.c22.sheet import Sheet

# A card's code, or None for the nothing that a Jack can come from.
Origin = str | None


def upgrades(deck: Sequence[str], wanted: Sequence[str]) -> Iterator[UpgradeCard]:
    """In a legal order, with the cards that take the fewest upgrades first."""
    _check_reachable(deck, wanted)
    missing = [code for code in wanted if code not in deck]
    origins: list[Origin] = [code for code in deck if code not in wanted]
    origins += [None] * (len(wanted) - len(deck))
    lengths = [[len(_ladder(origin, code)) for code in missing] for origin in origins]
    pairs = [(origins[row], missing[column]) for row, column in cheapest_matching(lengths)]

    held = set(deck)
    for origin, code in sorted(pairs, key=lambda pair: len(_ladder(*pair))):
        rungs = [_rung(rank, code, held) for rank in _ladder(origin, code)[:-1]]
        yield from _climb(origin, [*rungs, code], held)
        held = {card for card in held if card != origin} | {code}


def _check_reachable(deck: Sequence[str], wanted: Sequence[str]) -> None:
    for card in CARDS.values():
        if card.value == ACE and card.code in wanted and card.code not in deck:
            raise Impossible(f"No upgrade adds an Ace, so the {card.name} is out of reach.")
        if card.value == ACE and card.code in deck and card.code not in wanted:
            raise Impossible(f"Aces never leave a deck, so the {card.name} must stay.")
    if len(wanted) < len(deck):
        raise Impossible(
            f"A deck never shrinks: yours has {pluralize(len(deck), 'card')}, and the goal has {len(wanted)}."
        )


def _rung(rank: str, goal: str, held: set[str]) -> str:
    """The card of this rank to pass through: one that the deck lacks, and of the goal's suit, if it can."""
    codes = (rank + suit for suit in SUITS)
    return min(codes, key=lambda code: (code in held, CARDS[code].symbol != CARDS[goal].symbol))


def _climb(origin: Origin, rungs: Sequence[str], held: set[str]) -> Iterator[UpgradeCard]:
    """One upgrade for each rung. The deck gains the last, loses the origin, and is otherwise as it was."""
    stretches: list[list[UpgradeCard]] = [[]]
    for below, rung in zip([origin, *rungs], rungs, strict=False):
        stretches[-1].append(UpgradeCard(add=rung, remove=below))
        if rung in held:
            stretches.append([])
    # A card that is in the way climbs its stretch before the one below needs its place.
    return chain.from_iterable(reversed(stretches))


def _ladder(origin: Origin, code: str) -> Sequence[str]:
    return _ladders(CARDS[origin].rank if origin else None)[CARDS[code].rank]


@cache
def _ladders(origin: str | None) -> dict[str, tuple[str, ...]]:
    """For each rank, the fewest ranks that a card passes through to become another of it, that one last."""
    ladders: dict[str, tuple[str, ...]] = {rank: (rank,) for rank in _replacements(origin)}
    queue = list(ladders)
    for below in queue:
        for rank in _replacements(below):
            if rank not in ladders:
                ladders[rank] = (*ladders[below], rank)
                queue.append(rank)
    return ladders


@cache
def _replacements(rank: str | None) -> Sequence[str]:
    """The ranks that one upgrade can put in the place of this one. Suits never matter, so any two serve."""
    remove = f"{rank}C" if rank else None
    sheet = Sheet(card_upgrades=1, deck=(*JOKERS, remove) if remove else JOKERS)
    return [
        other for other in RANKS.values() if _is_legal(UpgradeCard(add=f"{other}D", remove=remove), sheet)
    ]


def _is_legal(step: UpgradeCard, sheet: Sheet) -> bool:
    try:
        step.apply(sheet, HouseRules())
    except Refusal:
        return False
    return True
