"""Fallen Empire's house rules: other fair readings of its text, and what a new character gets."""

from typing import Annotated

from pydantic import Field

from rules.engine.house_rules import BaseHouseRules
from rules.engine.numbers import WholeNumber


class HouseRules(BaseHouseRules):
    free_point_counts: bool = Field(
        default=False,
        title="An ability's free point counts as an advance",
        description="The rules' example raises an ability from 1 to 2 for 1 point, yet a later aside counts "
        "the free point as an advance. We follow the example. With this on, 1 to 2 costs 3 and 4 to 5 "
        "costs 15.",
    )
    beyond_five: bool = Field(
        default=True,
        title="Allow advances beyond the fifth",
        description="The table of prices ends at the fifth advance, but no rule forbids a sixth trait or "
        "box. We carry it on: 21, 28 and so on. With this off, a sixth is refused.",
    )
    details_per_ability: Annotated[int, WholeNumber(0, 10)] = Field(
        default=3,
        title="Most details per ability",
        description="The rules set no limit, and the game's own character sheet has lines for 3.",
    )

    # What a new character gets
    starting_points: Annotated[int, WholeNumber(0, 1000)] = Field(
        default=10,
        title="Points",
        description="The game gives 10, to spend before play or during it.",
    )
