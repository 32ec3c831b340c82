"""Steps that grant and open an advancement, and its two simplest options: pips and powers."""

from typing import Literal

from pydantic import Field

from rules.engine.catalog import NameField
from rules.engine.names import Name, require_name, require_new_name
from rules.engine.refusals import Refusal
from rules.engine.words import pluralize
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.options import SKILL_RANK_COST, Advancement, Option
from rules.games.ron_d6.ranks import begins_a_class, ranks_above
from rules.games.ron_d6.sheet import AttributeName, RonStep, Sheet

AT_LEGEND = "Legend is the last rank, so there is no further to advance."


class GrantAdvancement(RonStep):
    title = "Grant an advancement"
    done_wording = "Earned an advancement"
    gm_only = True

    step: Literal["grant_advancement"] = "grant_advancement"

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        above = len(ranks_above(sheet.rank))
        if not above:
            raise Refusal(AT_LEGEND)
        if sheet.advancements >= above:
            granted = pluralize(sheet.advancements, "advancement")
            raise Refusal(f"With {granted} granted, {sheet.rank} can reach Legend already, the last rank.")
        return sheet.replace(advancements=sheet.advancements + 1)

    @classmethod
    def is_meant_for(cls, sheet: Sheet) -> bool:
        return sheet.advancements < len(ranks_above(sheet.rank))


class Advance(RonStep):
    """Moves up one rank, and opens an advancement for the steps that follow."""

    title = "Advance a rank"
    wording = "Advance one rank"
    done_wording = "Advanced to {after.rank}"

    step: Literal["advance"] = "advance"

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        if not (above := ranks_above(sheet.rank)):
            raise Refusal(AT_LEGEND)
        if not sheet.advancements:
            raise Refusal(f"Reaching {above[0]} takes an advancement, and you have none. The GM grants them.")
        has_class_skills = begins_a_class(above[0]) and sheet.class_attribute is not None
        advancement = Advancement(house.class_skill_ranks * SKILL_RANK_COST if has_class_skills else 0)
        return sheet.finish_entry(house).replace(
            rank=above[0], advancements=sheet.advancements - 1, advancement=advancement
        )


class AddPip(RonStep):
    title = "Add a pip to an attribute"
    wording = "Add a pip to {step.attribute}"
    line_fields = ("attribute",)
    name_fields = (NameField("attribute", "attribute"),)

    step: Literal["add_pip"] = "add_pip"
    attribute: AttributeName

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        name = require_name(self.attribute, sheet.attributes, "attribute")
        return sheet.replace(
            advancement=sheet.open_advancement().use(Option.ATTRIBUTES, house),
            attributes={**sheet.attributes, name: sheet.attributes[name].plus(pips=1)},
        )

    def describe_done(self, before: Sheet, after: Sheet, house: HouseRules) -> str:
        name = require_name(self.attribute, after.attributes, "attribute")
        return f"Raised {name} to {after.attributes[name]}"


class LearnPower(RonStep):
    title = "Learn a power"
    wording = "Learn the power {step.name}"
    done_wording = "Learned the power {step.name}"
    name_fields = (NameField("power", adds=True),)

    step: Literal["learn_power"] = "learn_power"
    name: Name = Field(title="Power")

    def apply(self, sheet: Sheet, house: HouseRules) -> Sheet:
        advancement = sheet.open_advancement().use(Option.POWERS, house)
        require_new_name(self.name, sheet.powers, "power")
        return sheet.replace(advancement=advancement, powers=(*sheet.powers, self.name))
