"""The GM's steps that give points, and the one that names an ally's enemy."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.model import Suggest
from rules.engine.names import Name, OneOf, require_name
from rules.engine.numbers import Amount
from rules.engine.refusals import Refusal
from rules.engine.words import pluralize
from rules.games.fallen_empire.alive import LivingCharacterStep
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet

OUTCOME_POINTS = {"success": 2, "partial": 1, "failure": 0}
MILESTONE_POINTS = 1


class AwardAdventure(LivingCharacterStep):
    title = "Award points for an adventure"
    wording = "Award {step.points_in_words}"
    done_wording = "Earned {step.points_in_words}"

    step: Literal["award_adventure"] = "award_adventure"
    sessions: Amount = Field(title="Game sessions", description="A point for each that it lasted.")
    outcome: Annotated[str, OneOf(*OUTCOME_POINTS)] = Field(
        description="2 more points for a success, and 1 for a partial one."
    )
    milestone: bool = Field(default=False, title="A milestone of the campaign", description="1 more point.")

    @property
    def points(self) -> int:
        return self.sessions + OUTCOME_POINTS[self.outcome] + (MILESTONE_POINTS if self.milestone else 0)

    def apply_to_living(self, sheet: Sheet) -> Sheet:
        return sheet.replace(points=sheet.points + self.points)

    @property
    def points_in_words(self) -> str:
        outcome = "partial success" if self.outcome == "partial" else self.outcome
        points, sessions = pluralize(self.points, "point"), pluralize(self.sessions, "game session")
        line = f"{points} for a {outcome} in {sessions}"
        return f"{line}, with a milestone" if self.milestone else line


class AwardPoints(LivingCharacterStep):
    title = "Award points"
    discount = True

    step: Literal["award_points"] = "award_points"
    points: Amount

    def apply_to_living(self, sheet: Sheet) -> Sheet:
        return sheet.replace(points=sheet.points + self.points)

    def describe(self) -> str:
        return f"Award {pluralize(self.points, 'point')}"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Earned {pluralize(self.points, 'point')}"


class NameEnemy(LivingCharacterStep):
    title = "Name an enemy"
    wording = "Name {step.enemy} as the enemy that came with {step.ally}"
    done_wording = "Found out that {step.enemy} is the enemy who came with {step.ally}"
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
