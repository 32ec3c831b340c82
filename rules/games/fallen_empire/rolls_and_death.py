"""The two times when nothing can be bought: during a roll, and after death."""

from typing import Literal

from pydantic import Field

from rules.engine.numbers import Amount
from rules.engine.refusals import Refusal
from rules.engine.step import Step
from rules.engine.words import pluralize
from rules.games.fallen_empire.alive import LivingCharacterStep
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet


class StartRoll(LivingCharacterStep):
    title = "Hold spending for a roll"
    done_wording = "Started a roll"
    one_tap = True
    quiet = True

    step: Literal["start_roll"] = "start_roll"

    def apply_to_living(self, sheet: Sheet) -> Sheet:
        if sheet.rolling:
            raise Refusal("The sheet is held for a roll already. Resolve that one first.")
        return sheet.replace(rolling=True)

    @classmethod
    def is_meant_for(cls, sheet: Sheet) -> bool:
        return sheet.alive and not sheet.rolling


class ResolveRoll(LivingCharacterStep):
    title = "Resolve the roll"
    done_wording = "Finished the roll"
    one_tap = True
    quiet = True

    step: Literal["resolve_roll"] = "resolve_roll"

    def apply_to_living(self, sheet: Sheet) -> Sheet:
        if not sheet.rolling:
            raise Refusal("The sheet isn't held for a roll, so there is none to resolve.")
        return sheet.replace(rolling=False)

    @classmethod
    def is_meant_for(cls, sheet: Sheet) -> bool:
        return sheet.alive and sheet.rolling


class Die(LivingCharacterStep):
    title = "Mark as dead"
    done_wording = "Died"
    for_whole_party = False

    step: Literal["die"] = "die"

    def apply_to_living(self, sheet: Sheet) -> Sheet:
        return sheet.replace(alive=False, rolling=False)


class TransferToSoul(Step[Sheet, HouseRules]):
    title = "Move points to the soul"

    step: Literal["transfer_to_soul"] = "transfer_to_soul"
    points: Amount = Field(title="Points to move")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        if sheet.alive:
            raise Refusal("Points move to the soul only after death. Until then, spend them on the sheet.")
        return sheet.pay(self.points, "points", "That").replace(soul=sheet.soul + self.points)

    def describe(self) -> str:
        return f"Move {pluralize(self.points, 'point')} to the soul"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Moved {pluralize(self.points, 'point')} to the soul"
