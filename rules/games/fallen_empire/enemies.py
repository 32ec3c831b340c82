"""The GM's step that says who an ally's enemy is."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.model import Suggest
from rules.engine.names import Name, require_name
from rules.engine.refusals import Refusal
from rules.games.fallen_empire.alive import LivingCharacterStep
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet


class NameEnemy(LivingCharacterStep):
    title = "Name an enemy"
    for_whole_party = False
    only_on_sheets = True
    reveals = True
    name_fields = (NameField("ally", "ally"),)

    step: Literal["name_enemy"] = "name_enemy"
    ally: Annotated[Name, Suggest("allies", only=True)]
    enemy: Name = Field(title="The enemy that came with them")

    def apply_to_living(self, sheet: Sheet) -> Sheet:
        ally = require_name(self.ally, sheet.allies, "ally")
        if sheet.allies[ally] == self.enemy:
            raise Refusal(f"The enemy that came with {ally} is {self.enemy} already.")
        return sheet.replace(allies={**sheet.allies, ally: self.enemy})

    @classmethod
    def is_meant_for(cls, sheet: Sheet) -> bool:
        return sheet.alive and bool(sheet.allies)

    def describe(self) -> str:
        return f"Name {self.enemy} as the enemy that came with {self.ally}"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Found out that {self.enemy} is the enemy who came with {self.ally}"
