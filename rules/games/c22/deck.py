"""Steps that earn a card upgrade, and the one that spends it."""

from typing import Literal

from pydantic import Field

from rules.engine.refusals import Refusal
from rules.engine.step import Gate
from rules.games.c22.cards import (
    ACE,
    CARDS,
    JACK,
    QUEEN,
    RANK_NAMES,
    SUITS,
    Card,
    CardCode,
    card_values,
    rank_with_article,
    sorted_cards,
)
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.sheet import C22Step, Sheet


class GrantCardUpgrade(C22Step):
    title = "Grant a card upgrade"
    done_wording = "Earned a card upgrade"
    gm_only = True
    discount = True
    for_whole_party = False

    step: Literal["grant_card_upgrade"] = "grant_card_upgrade"

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        return sheet.replace(card_upgrades=sheet.card_upgrades + 1)


class DrawBlackJoker(C22Step):
    """Earns a card upgrade. The Dealer must approve it, since the card may be from a real deck."""

    title = "Draw the Black Joker"
    wording = "Gain a card upgrade for drawing the Black Joker"
    done_wording = "Earned a card upgrade for drawing the Black Joker"
    gate = Gate.ALWAYS

    step: Literal["draw_black_joker"] = "draw_black_joker"

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        return sheet.replace(card_upgrades=sheet.card_upgrades + 1)


class UpgradeCard(C22Step):
    """Spends an upgrade. It checks the price last, so that a player with none still sees the swap rule."""

    title = "Upgrade a card"

    step: Literal["upgrade_card"] = "upgrade_card"
    add: CardCode = Field(title="Card to add")
    remove: CardCode | None = Field(default=None, title="Card to remove")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        added, removed = CARDS[self.add], CARDS[self.remove] if self.remove else None
        if removed:
            _check_removable(removed, sheet)
        _check_addable(added, sheet)
        _check_swap(added, removed)
        deck = sorted_cards(code for code in (*sheet.deck, self.add) if code != self.remove)
        return sheet.pay(1, "card_upgrades", f"The {added.name}").replace(deck=deck)

    def describe(self) -> str:
        if self.remove:
            return f"Replace the {CARDS[self.remove].name} with the {CARDS[self.add].name}"
        return f"Add the {CARDS[self.add].name}"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        if self.remove:
            return f"Replaced the {CARDS[self.remove].name} with the {CARDS[self.add].name}"
        return f"Added the {CARDS[self.add].name} to the deck"


def _check_removable(card: Card, sheet: Sheet) -> None:
    if card.code not in sheet.deck:
        raise Refusal(f"The {card.name} isn't in your deck, so it can't be replaced.")
    if card.is_joker or card.value == ACE:
        raise Refusal(f"Aces and Jokers never leave a deck, so the {card.name} stays.")


def _check_addable(card: Card, sheet: Sheet) -> None:
    if card.is_joker or card.value == ACE:
        raise Refusal(f"No upgrade adds an Ace or a Joker, so the {card.name} is out of reach.")
    if card.code not in sheet.deck:
        return
    rank = RANK_NAMES[card.value]
    if card_values(sheet.deck).count(card.value) == len(SUITS):
        raise Refusal(
            f"All four {rank}s are in your deck, and no card can be there twice. Replace one of them first."
        )
    raise Refusal(
        f"The {card.name} is in your deck, and no card can be there twice. "
        f"Take {rank_with_article(card.value)} of another suit."
    )


def _check_swap(added: Card, removed: Card | None) -> None:
    below = added.value - 1
    if added.value >= QUEEN:
        fits, rule = (
            removed is not None and removed.value == below,
            f"must replace {rank_with_article(below)}",
        )
    elif added.value == JACK:
        fits, rule = removed is None or removed.value >= below, "joins on its own or replaces a 10 or higher"
    else:
        fits = removed is not None and removed.value >= below
        rule = "must replace a card" if below == ACE else f"must replace {rank_with_article(below)} or higher"
    if not fits:
        ending = f", not the {removed.name}." if removed else ", so choose the one to give up first."
        raise Refusal(f"The {added.name} {rule}{ending}")
