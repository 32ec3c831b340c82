"""Find the fewest upgrades that turn one deck into another.

Each missing card has an origin: a card that must go, or a newly added Jack. Upgrades lead from the origin to
the missing card along a path of ranks. A rank with all four cards in the deck costs nothing extra, because
one of them moves on and the card behind takes its place. So the cheapest matching of origins to missing
cards, which is a lower bound, is always achievable.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from rules.engine.planning import Impossible
from rules.engine.words import pluralize
from rules.games.c22.cards import ACE, CARDS, JOKERS, RANKS, SUITS
from rules.games.c22.deck import UpgradeCard
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.planner.matching import cheapest_matching
from rules.games.c22.sheet import Sheet

# The code of the card to replace, or None for a Jack that is added without replacing one.
Origin = str | None


def upgrades(deck: Sequence[str], wanted: Sequence[str]) -> Iterator[UpgradeCard]:
    """Yield the upgrades in a legal order, starting with the cards that take the fewest."""
    _check_reachable(deck, wanted)
    missing = [code for code in wanted if code not in deck]
    origins: list[Origin] = [code for code in deck if code not in wanted]
    origins += [None] * (len(wanted) - len(deck))
    lengths = [[upgrade_count(origin, code) for code in missing] for origin in origins]
    pairs = [(origins[row], missing[column]) for row, column in cheapest_matching(lengths)]

    held = set(deck)
    for origin, code in sorted(pairs, key=lambda pair: upgrade_count(*pair)):
        path = [_intermediate_card(rank, code, held) for rank in _rank_path(origin, code)[:-1]]
        yield from _upgrades_along(origin, [*path, code], held)
        held = {card for card in held if card != origin} | {code}


def upgrade_count(origin: Origin, code: str) -> int:
    """Return how many upgrades lead from `origin` to the card."""
    return len(_rank_path(origin, code))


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


def _intermediate_card(rank: str, goal: str, held: set[str]) -> str:
    """Return the card of this rank to pass through. Prefer one not in the deck, then the goal's suit."""
    codes = (rank + suit for suit in SUITS)
    return min(codes, key=lambda code: (code in held, CARDS[code].symbol != CARDS[goal].symbol))


def _upgrades_along(origin: Origin, path: Sequence[str], held: set[str]) -> Iterator[UpgradeCard]:
    """Return an upgrade to each card of `path`. The net effect is to swap `origin` for the last card."""
    segments: list[list[UpgradeCard]] = [[]]
    for below, card in zip([origin, *path], path, strict=False):
        segments[-1].append(UpgradeCard(add=card, remove=below))
        if card in held:
            segments.append([])
    # Later segments go first, so that a held card has moved up before the one below needs its place.
    return chain.from_iterable(reversed(segments))


def _rank_path(origin: Origin, code: str) -> Sequence[str]:
    return _shortest_rank_paths(CARDS[origin].rank if origin else None)[CARDS[code].rank]


@cache
def _shortest_rank_paths(origin: str | None) -> dict[str, tuple[str, ...]]:
    """Return the shortest path of ranks from `origin` to each rank, ending with that rank."""
    paths: dict[str, tuple[str, ...]] = {rank: (rank,) for rank in _replacements(origin)}
    queue = list(paths)
    for below in queue:
        for rank in _replacements(below):
            if rank not in paths:
                paths[rank] = (*paths[below], rank)
                queue.append(rank)
    return paths


@cache
def _replacements(rank: str | None) -> Sequence[str]:
    """Return the ranks that one upgrade can turn this rank into. Suits don't matter, so any two are used."""
    remove = f"{rank}C" if rank else None
    sheet = Sheet(card_upgrades=1, deck=(*JOKERS, remove) if remove else JOKERS)
    steps = {other: UpgradeCard(add=f"{other}D", remove=remove) for other in RANKS.values()}
    return [other for other, step in steps.items() if step.try_on(sheet, HouseRules())]
