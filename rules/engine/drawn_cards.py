"""The cards that are out of a character's pile.

The pile has no stored order: each draw takes one of the other cards at random, which is like taking
the top card of a shuffled pile. So nobody can look ahead, and the pile follows any change to the deck.
"""

from collections.abc import Collection, Sequence

from rules.engine.model import Model
from rules.engine.refusals import Refusal


class DrawnCards(Model):
    held: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()

    def within(self, deck: Collection[str]) -> "DrawnCards":
        """Return a copy without the cards that have left the deck."""
        return DrawnCards(
            held=tuple(code for code in self.held if code in deck),
            discards=tuple(code for code in self.discards if code in deck),
        )

    def pile(self, deck: Sequence[str]) -> list[str]:
        return [code for code in deck if code not in self.held and code not in self.discards]

    def shuffled(self) -> "DrawnCards":
        """Return a copy with the discards back in the pile. Held cards stay out."""
        return DrawnCards(held=self.held)

    def discarding(self, code: str) -> "DrawnCards":
        if code not in self.held:
            raise Refusal("That card is no longer held.")
        return DrawnCards(
            held=tuple(each for each in self.held if each != code), discards=(*self.discards, code)
        )
