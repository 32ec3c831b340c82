from typing import Annotated

from pydantic import Field, field_validator

from rules.engine.model import Json, Model, Suggest
from rules.engine.names import Distinct, NamedKeys, OneOf
from rules.engine.numbers import Count, WholeNumber
from rules.engine.refusals import InvalidValue
from rules.engine.sheet import BaseSheet
from rules.engine.step import Step
from rules.engine.words import join_words
from rules.games.c22.cards import CARDS, JOKERS, SUITS, CardCode, sorted_cards
from rules.games.c22.house_rules import HouseRules

POTENTIALS = (
    "Strength",
    "Finesse",
    "Fortitude",
    "Willpower",
    "Intelligence",
    "Ingenuity",
    "Presence",
    "Charisma",
)
STARTING_POTENTIALS = dict.fromkeys(POTENTIALS, 3)
STARTING_SKILL_POINTS = 16
STARTING_DECK = sorted_cards([*(rank + suit for rank in "24568" for suit in SUITS), *JOKERS])

Potential = Annotated[str, OneOf(*POTENTIALS)]


class Skill(Model):
    """A General Skill, with the ranks of the Specific Skills under it."""

    potential: Potential
    ranks: Count = 0
    specifics: Annotated[
        dict[str, Count], NamedKeys(key_label="Specific Skill", value_label="Ranks"), Suggest("specifics")
    ] = Field(default={}, title="Specific Skills")


class Effect(Model):
    influence: Count = 0
    duration: Count = Field(default=1, title="Turns")


Style = Annotated[dict[str, Effect], NamedKeys(key_label="Effect")]


class Sheet(BaseSheet[HouseRules]):
    BALANCES = {
        "skill_points": ("skill point", "skill points"),
        "card_upgrades": ("card upgrade", "card upgrades"),
        "potential_raises": ("Potential raise", "Potential raises"),
    }
    DERIVED = ("recovery",)

    level: Annotated[int, WholeNumber(1)] = 1
    skill_points: Count = STARTING_SKILL_POINTS
    card_upgrades: Count = 0
    potential_raises: Count = Field(default=0, title="Potential raises")
    potentials: Annotated[dict[str, Count], NamedKeys(STARTING_POTENTIALS)] = STARTING_POTENTIALS
    skills: Annotated[dict[str, Skill], NamedKeys(key_label="General Skill"), Suggest("skills")] = {}
    styles: Annotated[dict[str, Style], NamedKeys(key_label="Style", value_label="Effects")] = {}
    deck: Annotated[tuple[CardCode, ...], Distinct] = STARTING_DECK

    @field_validator("deck")
    @classmethod
    def _check_deck(cls, deck: tuple[str, ...]) -> tuple[str, ...]:
        if missing := [CARDS[joker].name for joker in JOKERS if joker not in deck]:
            raise InvalidValue(f"must hold the {join_words(missing)}")
        return sorted_cards(deck)

    @property
    def recovery(self) -> int:
        return self.level // 4 + 2

    def derived(self, house: HouseRules) -> Json:
        return {"recovery": self.recovery}


C22Step = Step[Sheet, HouseRules]
