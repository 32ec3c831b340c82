"""Steps that grant a level, and raise Potentials with it."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.names import Distinct
from rules.engine.refusals import Refusal
from rules.engine.words import join_words, pluralize
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.sheet import C22Step, Potential, Sheet

SKILL_POINTS_PER_LEVEL = 4
LEVELS_PER_RAISE = 3


class GrantLevel(C22Step):
    title = "Grant a level"
    done_wording = "Reached level {after.level}"
    line_fields = ("step",)
    gm_only = True

    step: Literal["grant_level"] = "grant_level"

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        level = sheet.level + 1
        return sheet.replace(
            level=level,
            skill_points=sheet.skill_points + SKILL_POINTS_PER_LEVEL,
            card_upgrades=sheet.card_upgrades + house.upgrades_per_level,
            potential_raises=sheet.potential_raises + (0 if level % LEVELS_PER_RAISE else 1),
        )


class RaisePotentials(C22Step):
    title = "Raise Potentials"

    step: Literal["raise_potentials"] = "raise_potentials"
    names: Annotated[tuple[Potential, ...], Distinct] = Field(title="Potentials")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        sheet = sheet.pay(1, "potential_raises", "Raising Potentials")
        if len(self.names) != house.potentials_per_raise:
            wanted = pluralize(house.potentials_per_raise, "Potential", "different Potentials")
            raise Refusal(f"A raise lifts exactly {wanted}, and you chose {len(self.names)}.")
        raised = {name: sheet.potentials[name] + 1 for name in self.names}
        return sheet.replace(potentials=sheet.potentials | raised)

    def describe(self) -> str:
        return f"Raise {join_words(self.names) or 'Potentials'} by 1"

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        return f"Raised {join_words(f'{name} to {after.potentials[name]}' for name in self.names)}"
