"""Only the living change: the rule, and the base of the GM's steps."""

from abc import abstractmethod

from rules.engine.refusals import Refusal
from rules.engine.step import Step
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet


def require_alive(sheet: Sheet) -> None:
    if not sheet.alive:
        raise Refusal("The dead can't change: all that is left is to move their points to the soul.")


class ForTheLiving(Step[Sheet, HouseRules]):
    gm_only = True

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        require_alive(sheet)
        return self.befall(sheet)

    @abstractmethod
    def befall(self, sheet: Sheet) -> Sheet:
        """A living character's sheet after this step, or a Refusal."""

    @classmethod
    def is_meant_for(cls, sheet: Sheet) -> bool:
        return sheet.alive
