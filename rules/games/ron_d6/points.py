"""Steps that move Character Points."""

from typing import Literal

from pydantic import Field

from rules.engine.numbers import Amount
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.sheet import RonStep, Sheet


class AwardPoints(RonStep):
    title = "Award Character Points"
    gm_only = True
    discount = True

    step: Literal["award_points"] = "award_points"
    points: Amount = Field(title="Character Points")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        return sheet.replace(character_points=sheet.character_points + self.points)

    def describe(self) -> str:
        return f"Award {Sheet.amount(self.points, 'character_points')}"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Earned {Sheet.amount(self.points, 'character_points')}"


class SpendPoints(RonStep):
    title = "Spend Character Points in play"

    step: Literal["spend_points"] = "spend_points"
    points: Amount

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        return sheet.pay(self.points, "character_points", "That")

    def describe(self) -> str:
        return f"Spend {Sheet.amount(self.points, 'character_points')} in play"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Spent {Sheet.amount(self.points, 'character_points')} in play"
