"""A Ron D6 character's sheet."""

from typing import Annotated, Self

from pydantic import Field, ValidationInfo, field_validator

from rules.engine.die_codes import NO_DICE, DieCode, WrittenDieCode
from rules.engine.model import ItemLabel, Json, Model, Suggest
from rules.engine.names import Name, NamedKeys, Names, find_name
from rules.engine.numbers import Count, WholeNumber
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.sheet import BaseSheet, Transient
from rules.engine.step import Step
from rules.engine.words import join_words
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.options import Advancement
from rules.games.ron_d6.ranks import RANKS, Rank

ATTRIBUTES = ("Agility", "Intellect", "Perception", "Presence", "Stamina", "Strength", "Willpower")
ATTRIBUTE_KEYS = NamedKeys(dict.fromkeys(ATTRIBUTES, "2D"), key_label="Attribute", value_label="Dice")
MAX_RANKS = 10
MAX_TALENT_POINTS = 5

AttributeName = Annotated[Name, Suggest("attributes", only=True)]
Lifting = Annotated[
    int, WholeNumber(-1000, 1000), Field(title="Lifting modifier (pips)", json_schema_extra={"x-rare": True})
]


class Skill(Model):
    attribute: AttributeName
    ranks: Count = 0
    specializations: Annotated[
        dict[str, Count], NamedKeys(key_label="Specialization", value_label="Ranks")
    ] = {}


class Trait(Model):
    points: Count
    lifting: Lifting = 0


class Sheet(BaseSheet[HouseRules]):
    BALANCES = {
        "advancements": ("advancement", "advancements"),
        "character_points": ("Character Point", "Character Points"),
    }
    DERIVED = ("strength_damage", "toughness")

    rank: Rank = RANKS[0]
    advancements: Count = Field(default=0, title="Advancements not yet taken")
    character_points: Count = Field(default=6, title="Character Points")
    attributes: Annotated[dict[str, WrittenDieCode], ATTRIBUTE_KEYS] = dict.fromkeys(
        ATTRIBUTES, NO_DICE.plus(dice=2)
    )
    class_attribute: AttributeName | None = Field(default=None, title="Class attribute")
    skills: Annotated[dict[str, Skill], NamedKeys(key_label="Skill"), Suggest("skills")] = {}
    powers: Annotated[Names, ItemLabel("Power")] = ()
    talents: Annotated[dict[str, Trait], NamedKeys(key_label="Talent")] = {}
    drawbacks: Annotated[dict[str, Trait], NamedKeys(key_label="Drawback")] = {}
    advancement: Transient[Advancement | None] = None

    @field_validator("class_attribute")
    @classmethod
    def _normalize_class_attribute(cls, name: str | None, info: ValidationInfo) -> str | None:
        return name and _normalize_attribute(name, info)

    @field_validator("skills")
    @classmethod
    def _normalize_skill_attributes(cls, skills: dict[str, Skill], info: ValidationInfo) -> dict[str, Skill]:
        return {
            name: skill.replace(attribute=_normalize_attribute(skill.attribute, info, name, "attribute"))
            for name, skill in skills.items()
        }

    def derived(self, house: HouseRules) -> Json:
        return {"strength_damage": str(self.strength_damage()), "toughness": self.toughness(house)}

    def strength_damage(self) -> DieCode:
        lifting = self.attributes["Strength"].plus(
            dice=self._lifting_ranks(),
            pips=sum(trait.lifting for trait in (*self.talents.values(), *self.drawbacks.values())),
        )
        return NO_DICE.plus(dice=(lifting.dice + 1) // 2)

    def _lifting_ranks(self) -> int:
        if not (name := find_name("Athletics", self.skills)):
            return 0
        athletics = self.skills[name]
        lifting = find_name("Lifting", athletics.specializations)
        return athletics.ranks + (athletics.specializations[lifting] if lifting else 0)

    def toughness(self, house: HouseRules) -> int:
        strength = self.attributes["Strength"]
        return house.toughness_base + house.toughness_per_die * strength.dice + strength.pips

    def score(self, skill: Skill, specialization_ranks: int = 0) -> DieCode:
        return self.attributes[skill.attribute].plus(dice=skill.ranks + specialization_ranks)

    def open_advancement(self) -> Advancement:
        if self.advancement is None:
            raise Refusal("This is part of an advancement. Advance to the next rank first.")
        return self.advancement

    def left_to_pick(self, house: HouseRules) -> list[str]:
        return self.advancement.left_to_pick() if self.advancement else []

    def without_transient_state(self) -> Self:
        return self.replace(advancement=None) if self.advancement else self


def _normalize_attribute(name: str, info: ValidationInfo, *at: str) -> str:
    attributes = info.data.get("attributes")
    if attributes is None:  # They failed validation, which is reported separately.
        return name
    if not (attribute := find_name(name, attributes)):
        raise InvalidValue(f"must be {join_words(attributes, 'or')}, not “{name}”", *at)
    return attribute


RonStep = Step[Sheet, HouseRules]
