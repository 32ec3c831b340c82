from typing import Annotated, Self

from pydantic import BeforeValidator, Field

from rules.engine.model import ItemLabel, Model, Suggest
from rules.engine.names import Name, NamedKeys, Names, clean_line, require_name
from rules.engine.numbers import Count
from rules.engine.refusals import Refusal
from rules.engine.sheet import BaseSheet
from rules.engine.step import Step
from rules.games.four_color_hack.abilities import ABILITIES, Ability
from rules.games.four_color_hack.hero_dice import (
    SIZES,
    LooseDice,
    Size,
    count_in_words,
    dice_in_words,
    largest_first,
    worth,
)
from rules.games.four_color_hack.house_rules import HouseRules

MAX_LIMITATION = 200
LEVEL_PRICE_BASE = 4


def _clean_limitation(value: object) -> str:
    """Return the cleaned limitation. A starting sheet's may be blank, but AddPower requires one."""
    return "" if isinstance(value, str) and not value.strip() else clean_line(value, MAX_LIMITATION)


Limitation = Annotated[str, BeforeValidator(_clean_limitation)]
Powers = Annotated[dict[str, Size], NamedKeys(key_label="Power", value_label="Die")]
ContainerName = Annotated[Name, Suggest("containers")]


class Container(Model):
    limitation: Limitation = ""
    powers: Powers = {}


class Sheet(BaseSheet[HouseRules]):
    # A balance for each size, so that splitting a die that a proposal needs is seen as spending it.
    BALANCES = {"xp": ("XP", "XP")} | {die: (die, f"{die}s") for die in reversed(SIZES)}

    level: Count = 1
    xp: Count = Field(default=0, title="Unspent XP")
    issues: Count = Field(default=0, title="Issues ended")
    abilities: Annotated[dict[str, Count], NamedKeys(dict.fromkeys(ABILITIES, 10))] = dict.fromkeys(
        ABILITIES, 10
    )
    body: Count = 10
    spirit: Count = 10
    skills: Annotated[dict[str, Ability], NamedKeys(key_label="Skill", value_label="Ability")] = Field(
        default={}, description="Narrow specialties, each tied to an ability."
    )
    idioms: Annotated[Names, ItemLabel("Idiom")] = Field(
        default=(), description="Short phrases that sum up the hero, such as “Busy as a bee”."
    )
    containers: Annotated[dict[str, Container], NamedKeys(key_label="Container")] = {}
    improvement_die: Size | None = Field(default=None, title="Improvement Die")
    hero_dice: LooseDice = Field(default=(), title="Hero Dice left from splitting")
    may_rename_idiom: bool = Field(default=False, title="May rename an idiom")
    may_rearrange: bool = Field(default=False, title="May rearrange a container")
    may_spend_dice: bool = Field(default=False, title="May spend dice")

    @property
    def level_price(self) -> int:
        return LEVEL_PRICE_BASE + self.level

    @property
    def hand(self) -> tuple[str, ...]:
        """Every die that isn't in a power."""
        return (self.improvement_die, *self.hero_dice) if self.improvement_die else self.hero_dice

    def balances(self) -> dict[str, int]:
        return {"xp": self.xp} | {die: self.hand.count(die) for die in SIZES}

    def with_empty_balances(self) -> Self:
        return self.replace(xp=0, improvement_die=None, hero_dice=())

    @classmethod
    def amount(cls, number: int, balance: str) -> str:
        return count_in_words(number, balance) if balance in SIZES else super().amount(number, balance)

    def why_cannot_spend(self, house: HouseRules) -> str:
        """Return why no die can be spent now, or "" if dice can be spent."""
        if self.may_spend_dice or house.dice_any_time:
            return ""
        return (
            "Dice are spent between a level-up and the end of the next game session. "
            f"Reach level {self.level + 1} first."
        )

    def spend(self, die: str, house: HouseRules, what: str) -> Self:
        """Return a copy without the die, or raise Refusal with a message that begins with `what`."""
        if reason := self.why_cannot_spend(house):
            raise Refusal(reason)
        # A loose die is spent before the Improvement Die, which may still grow.
        if die in self.hero_dice:
            index = self.hero_dice.index(die)
            return self.replace(hero_dice=self.hero_dice[:index] + self.hero_dice[index + 1 :])
        if die == self.improvement_die:
            return self.replace(improvement_die=None)
        big_enough = [held for held in self.hand if worth(held) > worth(die)]
        advice = f"Split a {min(big_enough, key=worth)} first." if big_enough else "Dice come with Issues."
        raise Refusal(f"{what} takes a {die}, and you hold {dice_in_words(self.hand) or 'no dice'}. {advice}")

    def with_loose_dice(self, *dice: str) -> Self:
        return self.replace(hero_dice=largest_first((*self.hero_dice, *dice)))

    def container(self, name: str) -> tuple[str, Container]:
        """Return the sheet's spelling of the name, and the container. Raise Refusal if there is none."""
        name = require_name(name, self.containers, "container")
        return name, self.containers[name]

    def with_powers(self, container: str, powers: dict[str, str]) -> Self:
        changed = self.containers[container].replace(powers=powers)
        return self.replace(containers={**self.containers, container: changed})


HeroStep = Step[Sheet, HouseRules]
