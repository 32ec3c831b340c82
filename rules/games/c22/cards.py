"""The 54 playing cards: how they are written, read and counted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from rules.engine.names import OneOf, normalize_name

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANKS = dict(enumerate(("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"), start=ACE))
RANK_NAMES = RANKS | {ACE: "Ace", JACK: "Jack", QUEEN: "Queen", KING: "King"}
# Each suit's name and symbol, by its letter.
SUITS = {"C": ("clubs", "♣"), "D": ("diamonds", "♦"), "H": ("hearts", "♥"), "S": ("spades", "♠")}
JOKERS = ("BJ", "RJ")


@dataclass(frozen=True)
class Card:
    code: str
    name: str
    # From 1 for an Ace to 13 for a King. A Joker has 0.
    value: int
    # The rank printed in its corner, such as "Q".
    rank: str
    symbol: str
    is_red: bool

    @property
    def is_joker(self) -> bool:
        return self.code in JOKERS


_PACK = (
    *(
        Card(rank + letter, f"{RANK_NAMES[value]} of {suit}", value, rank, symbol, letter in "DH")
        for value, rank in RANKS.items()
        for letter, (suit, symbol) in SUITS.items()
    ),
    Card("BJ", "Black Joker", 0, "Joker", "★", is_red=False),
    Card("RJ", "Red Joker", 0, "Joker", "★", is_red=True),
)
# Every card by its code, in order of rank, with the Jokers last.
CARDS = {card.code: card for card in _PACK}

_ABBREVIATIONS = {
    **{normalize_name(RANK_NAMES[value]): normalize_name(rank) for value, rank in RANKS.items()},
    **{spelling: normalize_name(letter) for letter, spellings in SUITS.items() for spelling in spellings},
    **dict(zip("♧♢♡♤", "cdhs", strict=True)),
    "black": "b",
    "red": "r",
    "joker": "j",
    "of": "",
    # A phone's keyboard puts a variation selector after a suit's symbol.
    "\N{VARIATION SELECTOR-15}": "",
    "\N{VARIATION SELECTOR-16}": "",
}


def _abbreviate(written: str) -> str:
    """Return a card's short form: "10H", "10♥" and "10 of hearts" all give "10h"."""
    return "".join(
        _ABBREVIATIONS.get(part, part) for part in re.findall(r"[a-z]+|\S", normalize_name(written))
    )


ANY_CARD = OneOf(*CARDS, normalize=_abbreviate, expected="a card, such as 10H or Queen of clubs")
CardCode = Annotated[str, ANY_CARD]


def sorted_cards(codes: Iterable[str]) -> tuple[str, ...]:
    """Return the cards in standard order, so that decks with the same cards compare equal."""
    held = set(codes)
    return tuple(code for code in CARDS if code in held)


def card_values(codes: Iterable[str]) -> list[int]:
    """Return the cards' values, leaving out Jokers, which have none."""
    return [CARDS[code].value for code in codes if code not in JOKERS]


def rank_with_article(value: int) -> str:
    return f"{'an' if value in (ACE, 8) else 'a'} {RANK_NAMES[value]}"
