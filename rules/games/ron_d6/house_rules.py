"""Ron D6's house rules: the places where its text can fairly be read another way."""

from typing import Annotated

from pydantic import Field

from rules.engine.house_rules import BaseHouseRules
from rules.engine.model import ItemLabel
from rules.engine.names import Names, OneOf
from rules.engine.numbers import WholeNumber


class HouseRules(BaseHouseRules):
    attribute_pips: Annotated[int, WholeNumber(1, 6)] = Field(
        default=3,
        title="Attribute pips per advancement",
        description="The rules give 3 where they list the options, and 2 further on. We follow the list.",
    )
    one_rank_each: bool = Field(
        default=False,
        title="Only one rank per skill in an advancement",
        description="The rules allow three ranks in one skill, yet elsewhere only one step at a time. "
        "With this on, an advancement raises no skill or specialization twice.",
    )
    cap_specializations: bool = Field(
        default=False,
        title="Cap specializations",
        description="Only skills are said to stop at their attribute's dice. "
        "With this on, a specialization's own ranks stop there too.",
    )
    powers_per_advancement: Annotated[int, WholeNumber(0, 10)] = Field(
        default=2,
        title="Powers learned per advancement",
        description="Version 2.0 gives no number; an earlier one gave 2. "
        "With 0, an advancement can't be spent on powers.",
    )
    class_skill_ranks: Annotated[int, WholeNumber(0, 10)] = Field(
        default=0,
        title="Class Skill ranks for a new class",
        description="The rules mention Class Skill increases but never grant one. "
        "These come with each new class, for skills of the class attribute.",
    )
    creation_only_talents: Annotated[Names, ItemLabel("Talent")] = Field(
        default=(),
        title="Talents for new characters only",
        description="The rules ask the GM to say which talents can't be gained by advancing.",
    )
    drawback_trade: Annotated[str, OneOf("points", "one_for_one")] = Field(
        default="points",
        title="Trading talents for a drawback",
        description="The rules want an equal amount of talents given up, without saying how to count. "
        "We count points. One for one takes a single talent of any value.",
    )
    toughness_base: Annotated[int, WholeNumber(0, 100)] = Field(
        default=0,
        title="Base Toughness",
        description="Toughness follows Strength, but the rules have no formula. Ours starts here.",
    )
    toughness_per_die: Annotated[int, WholeNumber(0, 100)] = Field(
        default=3,
        title="Toughness per die of Strength",
        description="A pip adds 1, so with 3 for a die every pip of Strength counts alike.",
    )
