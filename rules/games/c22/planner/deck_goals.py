"""A saved deck goal, stored as wanted and unwanted cards so that it stays valid as the deck changes.

The planner needs an exact deck, so each time it runs, the goal is converted to the nearest deck that meets
it.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Annotated

from pydantic import field_validator

from rules.engine.model import Json, Model
from rules.engine.names import Distinct
from rules.engine.refusals import InvalidValue
from rules.games.c22.cards import ACE, CARDS, JACK, KING, SUITS, Card, CardCode, card_values, sorted_cards
from rules.games.c22.planner.deck_upgrades import Origin, upgrade_count
from rules.games.c22.planner.matching import cheapest_matching
from rules.games.c22.sheet import Sheet

# The cost of a Jack that the goal didn't mean to add. It is more than any number of upgrades.
EXTRA_JACK = 1000


def to_lasting_goal(sheet: Sheet, goal: Json) -> Json:
    """Return the goal with its exact deck replaced by the cards to add to the sheet's, and to remove."""
    if "deck" not in goal:
        return goal
    deck = {
        "wanted": [code for code in goal["deck"] if code not in sheet.deck],
        "unwanted": [code for code in sheet.deck if code not in goal["deck"]],
        "began_with": list(sheet.deck),
    }
    return goal | {"deck": deck}


def to_exact_goal(sheet: Sheet, goal: Json) -> Json:
    if not isinstance(deck := goal.get("deck"), dict):
        return goal
    lasting = DeckGoal.read(deck, "The goal's deck isn't well-formed")
    return goal | {"deck": list(sorted_cards(lasting.nearest_deck(sheet.deck)))}


Cards = Annotated[tuple[CardCode, ...], Distinct]


class DeckGoal(Model):
    wanted: Cards
    unwanted: Cards
    # The deck when the goal was set.
    began_with: Cards

    @field_validator("wanted", "unwanted")
    @classmethod
    def _check_no_jokers(cls, cards: tuple[str, ...]) -> tuple[str, ...]:
        if any(CARDS[code].is_joker for code in cards):
            raise InvalidValue("can't have a Joker, which every deck keeps")
        return cards

    @property
    def growth(self) -> int:
        return len(self.wanted) - len(self.unwanted)

    def nearest_deck(self, deck: Sequence[str]) -> set[str]:
        """Return the deck that meets the goal and takes the fewest upgrades from this one.

        Each wanted card is upgraded from an unwanted card, a new Jack, or a card that was gained since the
        goal was set. All other cards stay.
        """
        missing = [code for code in self.wanted if code not in deck]
        to_remove = [code for code in self.unwanted if code in deck]
        if missing or to_remove:
            missing += self._cards_moved_on(deck)
        nearest = {*deck, *missing} - {*to_remove}
        if any(CARDS[code].value == ACE for code in (*missing, *to_remove)):
            # No upgrade adds or removes an Ace. The planner will report that.
            return nearest
        on_the_way = self._cards_on_the_way(deck)
        origins: list[Origin] = [*to_remove, *on_the_way, *[None] * len(missing)]
        # The Jacks that the goal itself adds to the deck. Any more are a last resort.
        jacks = max(
            len(self.began_with) + self.growth - len(deck), min(self.growth, len(missing) - len(to_remove)), 0
        )
        first_extra_jack = len(to_remove) + len(on_the_way) + jacks

        def cost(row: int, code: str | None) -> int:
            """Count two for each upgrade, and one for using a held card, so that a tie leaves it alone."""
            origin = origins[row]
            if code is None:
                return 2 if origin in to_remove else 0
            upgrades = 2 * upgrade_count(origin, code)
            if origin in on_the_way:
                return upgrades + 1 + self._cost_of_trading_down(CARDS[origin], CARDS[code])
            return upgrades + (EXTRA_JACK if row >= first_extra_jack else 0)

        rows = range(len(origins))
        targets = [*missing, *[None] * (len(origins) - len(missing))]
        for row, column in cheapest_matching([[cost(row, code) for code in targets] for row in rows]):
            if (origin := origins[row]) and targets[column]:
                nearest.discard(origin)
            elif origin in to_remove:
                nearest |= self._replacement(origin, taken={*deck, *nearest})
        return nearest

    def _cards_moved_on(self, deck: Sequence[str]) -> list[str]:
        """Return cards to put back: those upgraded out of a full rank so that a lower card could pass."""
        held = Counter(card_values(self.began_with))
        lowest = min(card_values(self.unwanted), default=KING)
        highest = min(
            max(card_values(cards), default=0) for cards in (self.wanted, {*deck} - {*self.began_with})
        )
        gone = (CARDS[code] for code in self.began_with if code not in {*deck, *self.unwanted})
        return [
            card.code for card in gone if lowest < card.value < highest and held[card.value] == len(SUITS)
        ]

    def _cards_on_the_way(self, deck: Sequence[str]) -> list[str]:
        """Return the cards gained since the goal was set, if the player seems to be following its route."""
        has_grown = self.growth > 0 and len(deck) > len(self.began_with)
        is_begun = has_grown or not {*self.unwanted} <= {*deck} or self._cards_moved_on(deck)
        known = {*self.began_with, *self.wanted}
        return [code for code in deck if is_begun and code not in known and CARDS[code].value > ACE]

    def _cost_of_trading_down(self, card: Card, wanted: Card) -> int:
        """Return the penalty for swapping a card for one that is no higher. A Jack's penalty is lower."""
        if card.value < wanted.value:
            return 0
        if card.value == JACK:
            return 0 if self.growth > 0 else EXTRA_JACK // 2
        return 2 * EXTRA_JACK

    def _replacement(self, origin: Origin, taken: Collection[str]) -> set[str]:
        """Return the cheapest free card, if any, to swap for an unwanted card that has no wanted match."""
        free = [
            code for code, card in CARDS.items() if card.value > ACE and code not in {*taken, *self.unwanted}
        ]
        free.sort(
            key=lambda code: (upgrade_count(origin, code), code not in self.began_with, -CARDS[code].value)
        )
        return set(free[:1])
