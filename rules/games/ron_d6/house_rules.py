"""Ron D6's house rules: other fair readings of its text, and what a new character gets."""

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

    # What a new character gets
    starting_attribute_dice: Annotated[int, WholeNumber(1, 100)] | None = Field(
        default=None,
        title="Attribute dice",
        description="All attributes together, in whole dice. Seven attributes at 3D come to 21.",
    )
    starting_attribute_max: Annotated[int, WholeNumber(1, 20)] | None = Field(
        default=None,
        title="Most dice in one attribute",
        description="With 4, a new character can have 4D and not 4D+1.",
    )
    starting_skill_ranks: Annotated[int, WholeNumber(0, 100)] | None = Field(
        default=None,
        title="Skill ranks",
        description="All skills together, without their specializations.",
    )
    starting_specialization_ranks: Annotated[int, WholeNumber(0, 100)] | None = Field(
        default=None,
        title="Specialization ranks",
        description="All specializations together. In an advancement, three cost as much as one skill rank.",
    )
    starting_powers: Annotated[int, WholeNumber(0, 100)] | None = Field(
        default=None,
        title="Powers",
        description="How many a new character knows.",
    )
    starting_talent_points: Annotated[int, WholeNumber(0, 100)] | None = Field(
        default=None,
        title="Talent points",
        description="Each point of drawbacks pays for one more. With 0, every talent needs a drawback.",
    )
