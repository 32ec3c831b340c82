"""Drawing in play, from the character's own deck."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.engine.drawn_cards import DrawnCards
from rules.engine.formulas.rolling import FaceSource
from rules.engine.play_dice import Attempt, Deck, Rollable, Rolled, Rolling
from rules.engine.roll_results import PlayingCard, RollResult
from rules.engine.words import pluralize
from rules.games.c22.cards import CARDS, JACK, Card
from rules.games.c22.deck import DrawBlackJoker
from rules.games.c22.display import trees
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.sheet import Sheet

BLACK_JOKER = "BJ"
JOKER_NUMBERS = {"RJ": 14, BLACK_JOKER: 0}


def rollables(sheet: Sheet, house: HouseRules) -> Iterator[Rollable]:
    def rollable(kind: str, name: str, rating: str, within: str = "") -> Rollable:
        return Rollable(kind, name, rating, partial(_draw_for_stat, sheet, rating), within)

    for tree in trees(sheet, house):
        yield rollable("potential", tree.potential, f"Potential {tree.score}")
        for branch in tree.branches:
            general = branch.general
            yield rollable("skill", general.name, general.ranks_in_words)
            for line in branch.specifics:
                rating = f"{line.ranks_in_words}, and {general.ranks} in {general.name}"
                yield rollable("specific", line.name, rating, general.name)


def _draw_for_stat(sheet: Sheet, rating: str, attempt: Attempt) -> Rolled:
    """Draw until a number card or a Joker turns up. The Jokers never leave the pile, so this ends."""
    drawn = attempt.drawn.within(sheet.deck)
    cards: list[Card] = []
    while not cards or _is_face_card(cards[-1]):
        card, drawn = _draw(sheet, drawn, attempt.next_face)
        cards.append(card)
    return _read(sheet, cards, drawn, attempt.modifier.plus, attempt.modifier.applied_to(rating))


def _draw_one(sheet: Sheet, attempt: Attempt) -> Rolled:
    attempt.modifier.require_no_dice()
    card, drawn = _draw(sheet, attempt.drawn.within(sheet.deck), attempt.next_face)
    return _read(sheet, [card], drawn, attempt.modifier.plus, attempt.modifier.applied_to(""))


def _draw(sheet: Sheet, drawn: DrawnCards, next_face: FaceSource) -> tuple[Card, DrawnCards]:
    pile = drawn.pile(sheet.deck)
    card = CARDS[pile[next_face(len(pile)) - 1]]
    if card.is_joker:
        return card, drawn.shuffled()
    if _is_face_card(card):
        return card, drawn.replace(held=(*drawn.held, card.code))
    return card, drawn.replace(discards=(*drawn.discards, card.code))


def _read(sheet: Sheet, cards: Sequence[Card], drawn: DrawnCards, bonus: int, rating: str) -> Rolled:
    last, left = cards[-1], pluralize(len(drawn.pile(sheet.deck)), "card")
    result = RollResult(
        total=None if _is_face_card(last) else JOKER_NUMBERS.get(last.code, last.value) + bonus,
        cards=tuple(map(_as_shown, cards)),
        bonus=0 if _is_face_card(last) else bonus,
        rating=rating,
        outcome=last.name if last.is_joker else "",
        notes=(f"Shuffled: the pile has {left} again." if last.is_joker else f"{left} left in the pile.",),
    )
    return Rolled(result, drawn, DrawBlackJoker() if last.code == BLACK_JOKER else None)


def _is_face_card(card: Card) -> bool:
    return card.value >= JACK


def _as_shown(card: Card) -> PlayingCard:
    return PlayingCard(card.code, card.name, card.rank, card.symbol, card.is_red)


ROLLING = Rolling(
    rollables=rollables,
    verb="Draw for",
    deck=Deck(lambda sheet: [_as_shown(CARDS[code]) for code in sheet.deck], _draw_one),
)
