"""C22's house rules: other fair readings of its text, and what a new character gets."""

from typing import Annotated

from pydantic import Field

from rules.engine.house_rules import BaseHouseRules
from rules.engine.numbers import WholeNumber


class HouseRules(BaseHouseRules):
    upgrades_per_level: Annotated[int, WholeNumber(0, 5)] = Field(
        default=1,
        title="Card upgrades per level",
        description="The rules give 1 in their prose, their formula and their example, and 2 in one list. "
        "We go with the majority.",
    )
    potentials_per_raise: Annotated[int, WholeNumber(1, 8)] = Field(
        default=3,
        title="Potentials that rise every third level",
        description="The rules twice say that 3 rise, though their closing formula adds only 1.",
    )
    specific_max: Annotated[int, WholeNumber(1, 10)] = Field(
        default=4,
        title="Most ranks in a Specific Skill",
        description="The rules price three ranks, yet make 3 the limit only for Weapon and Resist skills. "
        "The game's own skill trees reach 4.",
    )

    # What a new character gets
    starting_potentials: Annotated[int, WholeNumber(8, 100)] = Field(
        default=24,
        title="Total of Potentials",
        description="All eight together. The game's own total is 24.",
    )
    starting_skill_points: Annotated[int, WholeNumber(0, 200)] = Field(
        default=16,
        title="Skill points",
        description="The game gives 16. Those that a new character doesn't spend are kept for later.",
    )
    starting_card_upgrades: Annotated[int, WholeNumber(0, 50)] = Field(
        default=0,
        title="Card upgrades",
        description="The game gives none at level 1. Each card that the starting deck lacks counts as one.",
    )
