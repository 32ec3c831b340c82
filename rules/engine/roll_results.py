"""The result of a roll in play. It is stored whole, so that it reads the same whatever changes later."""

from typing import NamedTuple

from rules.engine.model import Model


class RolledDie(NamedTuple):
    sides: int
    # One face, or more if it exploded. A Fudge die's is from -1 to 1.
    faces: tuple[int, ...]
    is_fudge: bool = False
    # False for one that was dropped, or that missed the target.
    counts: bool = True
    # Dice with a label, such as "Wild Die", are drawn apart.
    label: str = ""

    @property
    def size(self) -> str:
        return "dF" if self.is_fudge else f"d{self.sides}"

    @property
    def total(self) -> int:
        return sum(self.faces)


class PlayingCard(NamedTuple):
    code: str
    name: str
    # The rank printed in its corner, such as "Q".
    rank: str
    symbol: str
    is_red: bool


class RollResult(Model):
    # None if the action has no total, as for a shuffle.
    total: int | None = None
    dice: tuple[RolledDie, ...] = ()
    cards: tuple[PlayingCard, ...] = ()
    # What was added to the dice or the card, such as pips and a modifier.
    bonus: int = 0
    # What was rolled, such as "8D+1" or "under STR 12, with Advantage".
    rating: str = ""
    # Such as "Partial success". Empty if the game's rules name no outcomes.
    outcome: str = ""
    notes: tuple[str, ...] = ()

    @property
    def faces(self) -> list[int] | list[str]:
        """The codes of the cards drawn, or else every face of every die."""
        return [card.code for card in self.cards] or [face for die in self.dice for face in die.faces]

    def with_note(self, note: str) -> "RollResult":
        return self.replace(notes=(*self.notes, note))
