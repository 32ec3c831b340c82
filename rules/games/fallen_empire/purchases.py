"""The seven things that a player can buy."""

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.model import Json
from rules.engine.names import Name, OneOf, require_new_name
from rules.engine.refusals import Refusal
from rules.engine.step import Gate, Step
from rules.engine.words import humanize_key, label_for_key, ordinal, pluralize
from rules.games.fallen_empire.alive import require_alive
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.prices import pay_for
from rules.games.fallen_empire.sheet import (
    FREE_ABILITIES,
    FREE_BOXES,
    FREE_HARM,
    MAX_ABILITY,
    MAX_ALLIES,
    MAX_PATHS,
    MUNDANE_ABILITIES,
    Detail,
    Enemy,
    Sheet,
)
from rules.games.fallen_empire.suggestions import UNKNOWN_ENEMY, enemy_in_words


class Purchase(Step[Sheet, HouseRules]):
    """A living character can buy at any time except during a roll. Each purchase is a reveal."""

    reveals = True

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        require_alive(sheet)
        if sheet.rolling:
            raise Refusal("The dice are rolling, so the sheet stays as it is until the GM resolves the roll.")
        return self.buy(sheet, house)

    @abstractmethod
    def buy(self, sheet: Sheet, house: HouseRules) -> Sheet:
        """Return the sheet with this bought and paid for, or raise Refusal."""


class RaiseAbility(Purchase):
    title = "Raise an ability"
    line_fields = ("ability",)

    step: Literal["raise_ability"] = "raise_ability"
    ability: Annotated[str, OneOf(*FREE_ABILITIES)]

    def buy(self, sheet: Sheet, house: HouseRules) -> Sheet:
        name, value = label_for_key(self.ability), sheet.abilities[self.ability]
        if value >= MAX_ABILITY:
            raise Refusal(f"{name} is at {value}, and no ability rises past {MAX_ABILITY}.")
        advance = sheet.ability_advances(self.ability, house) + 1
        sheet = pay_for(advance, f"Raising {name} to {value + 1}", sheet, house)
        return sheet.replace(abilities={**sheet.abilities, self.ability: value + 1})

    def describe(self) -> str:
        return f"Raise {label_for_key(self.ability)} by one"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Raised {label_for_key(self.ability)} to {after.abilities[self.ability]}"


class AddDetail(Purchase):
    title = "Add a detail"
    wording = "Add the {step.ability} detail {step.name}"
    done_wording = "Revealed the {step.ability} detail {step.name}"
    name_fields = (NameField("detail", adds=True, under="ability", within="ability"),)

    step: Literal["add_detail"] = "add_detail"
    ability: Annotated[str, OneOf(*MUNDANE_ABILITIES)]
    name: Detail = Field(title="Detail")

    def buy(self, sheet: Sheet, house: HouseRules) -> Sheet:
        details, noun = sheet.details[self.ability], f"{self.ability} detail"
        require_new_name(self.name, details, noun)
        if len(details) >= house.details_per_ability:
            raise Refusal(
                f"{label_for_key(self.ability)} has {pluralize(len(details), 'detail')}, "
                f"and the house rules allow {house.details_per_ability} for each ability."
            )
        nth = len(details) + 1
        sheet = pay_for(nth, f"Your {ordinal(nth)} {noun}", sheet, house)
        return sheet.replace(details={**sheet.details, self.ability: (*details, self.name)})

    @classmethod
    def stand_ins(cls, sheet: Sheet) -> Json:
        return {"ability": MUNDANE_ABILITIES[0]}


class LearnPath(Purchase):
    """The nth Magic Path costs n points."""

    title = "Learn a Magic Path"
    wording = "Learn the Magic Path {step.name}"
    done_wording = "Learned the Magic Path {step.name}"
    name_fields = (NameField("path", adds=True),)

    step: Literal["learn_path"] = "learn_path"
    name: Name = Field(title="Path")

    def buy(self, sheet: Sheet, house: HouseRules) -> Sheet:
        require_new_name(self.name, sheet.paths, "path")
        if len(sheet.paths) >= MAX_PATHS:
            raise Refusal(f"You know {len(sheet.paths)} paths, and nobody can learn more than {MAX_PATHS}.")
        nth = len(sheet.paths) + 1
        return sheet.pay(nth, "points", f"Your {ordinal(nth)} path").replace(paths=(*sheet.paths, self.name))


class AddTrait(Purchase):
    title = "Add a trait"
    wording = "Add the trait {step.name}"
    done_wording = "Revealed the trait {step.name}"
    gate = Gate.ALWAYS
    name_fields = (NameField("trait", adds=True),)

    step: Literal["add_trait"] = "add_trait"
    name: Name = Field(title="Trait")

    def buy(self, sheet: Sheet, house: HouseRules) -> Sheet:
        require_new_name(self.name, sheet.traits, "trait")
        nth = len(sheet.traits) + 1
        sheet = pay_for(nth, f"Your {ordinal(nth)} trait", sheet, house)
        return sheet.replace(traits=(*sheet.traits, self.name))


class AddBox(Purchase):
    title = "Add a box"
    line_fields = ("track",)

    step: Literal["add_box"] = "add_box"
    track: Annotated[str, OneOf(*FREE_BOXES)]

    def buy(self, sheet: Sheet, house: HouseRules) -> Sheet:
        nth = sheet.bought_boxes(self.track) + 1
        sheet = pay_for(nth, f"Your {ordinal(nth)} extra {humanize_key(self.track)} box", sheet, house)
        return sheet.replace(boxes={**sheet.boxes, self.track: sheet.boxes[self.track] + 1})

    def describe(self) -> str:
        return f"Add a box to {label_for_key(self.track)}"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Extended {label_for_key(self.track)} to {after.boxes[self.track]} boxes"


class SplitHarm(Purchase):
    """Splits a harm box. It is priced by the number of splits so far in all three severities."""

    title = "Split a harm box"
    wording = "Split a {step.severity} harm box"
    done_wording = "Split a {step.severity} harm box in two"

    step: Literal["split_harm"] = "split_harm"
    severity: Annotated[str, OneOf(*FREE_HARM)]

    def buy(self, sheet: Sheet, house: HouseRules) -> Sheet:
        nth = sheet.harm_splits() + 1
        sheet = pay_for(nth, f"Your {ordinal(nth)} split of a harm box", sheet, house)
        return sheet.replace(harm={**sheet.harm, self.severity: sheet.harm[self.severity] + 1})


class AddAlly(Purchase):
    """An ally costs no points. The price is the enemy."""

    title = "Add an ally"
    wording = "Gain {step.name} as an ally, and {step.enemy_in_words}"
    done_wording = "Gained {step.name} as an ally, and {step.enemy_in_words}"
    gate = Gate.ALWAYS
    name_fields = (NameField("ally", adds=True),)

    step: Literal["add_ally"] = "add_ally"
    name: Name = Field(title="Ally")
    enemy: Enemy = Field(description=f"With “{UNKNOWN_ENEMY}”, the GM names them later.")

    def buy(self, sheet: Sheet, house: HouseRules) -> Sheet:
        require_new_name(self.name, sheet.allies, "ally")
        if len(sheet.allies) >= MAX_ALLIES:
            raise Refusal(f"You have {len(sheet.allies)} allies, and nobody can add more than {MAX_ALLIES}.")
        return sheet.replace(allies={**sheet.allies, self.name: self.enemy})

    @property
    def enemy_in_words(self) -> str:
        return enemy_in_words(self.enemy)
