"""The rule that only living characters change, and the base class of the GM's steps."""

from abc import abstractmethod

from rules.engine.refusals import Refusal
from rules.engine.step import Step
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet


def require_alive(sheet: Sheet) -> None:
    if not sheet.alive:
        raise Refusal("The dead can't change: all that is left is to move their points to the soul.")


class LivingCharacterStep(Step[Sheet, HouseRules]):
    gm_only = True

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        require_alive(sheet)
        return self.apply_to_living(sheet)

    @abstractmethod
    def apply_to_living(self, sheet: Sheet) -> Sheet:
        """Return a living character's sheet after this step, or raise Refusal."""

    @classmethod
    def is_meant_for(cls, sheet: Sheet) -> bool:
        return sheet.alive
