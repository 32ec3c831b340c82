"""The Four Color Hack's house rules: other fair readings of its text, and what a new character gets."""

from typing import Annotated

from pydantic import Field

from rules.engine.house_rules import BaseHouseRules
from rules.engine.numbers import WholeNumber
from rules.games.four_color_hack.abilities import Abilities


class HouseRules(BaseHouseRules):
    issue_adds_to_session: bool = Field(
        default=False,
        title="Ending an Issue earns the game session's XP too",
        description="The rules don't say whether the game session that ends an Issue earns both awards. "
        "With this on it does: 3 XP, and the bonus twice.",
    )
    improvement_die_restarts: bool = Field(
        default=True,
        title="A spent Improvement Die starts again at d4",
        description="The rules don't say what follows a spent die. With this off, a hero who holds none "
        "earns a d4 for their first Issue, a d6 for their second, and so on up to a d20.",
    )
    dice_any_time: bool = Field(
        default=False,
        title="Spend dice at any time",
        description="The rules list spending dice under levelling up, so we allow it from a level-up "
        "until the next game session ends. With this on, it is always allowed.",
    )
    body_from: Abilities = Field(
        default=("STR", "DEX", "CON"),
        title="Abilities that raise Body",
        description="Higher scores are said to change Body, but there is no formula. "
        "Each rise in one of these adds 1.",
    )
    spirit_from: Abilities = Field(
        default=("INT", "WIS", "CHA"),
        title="Abilities that raise Spirit",
        description="Spirit has no formula either. Each rise in one of these adds 1. "
        "An ability may be in both lists, or in neither.",
    )

    # What a new character gets
    starting_ability_total: Annotated[int, WholeNumber(6, 120)] | None = Field(
        default=None,
        title="Total of ability scores",
        description="All six together. Rolling 3d6 for each gives 63 on average.",
    )
    starting_ability_max: Annotated[int, WholeNumber(1, 20)] | None = Field(
        default=None,
        title="Highest ability score",
        description="The most that a new hero has in one ability.",
    )
    starting_body_and_spirit: Annotated[int, WholeNumber(2, 200)] | None = Field(
        default=None,
        title="Body and Spirit together",
        description="A blank sheet has 10 of each.",
    )
    starting_power_worth: Annotated[int, WholeNumber(0, 1000)] | None = Field(
        default=None,
        title="Worth of powers, in d4s",
        description="Each die is worth two of the one before: a d6 is 2, a d8 is 4, a d10 is 8 and a d12 "
        "is 16.",
    )
    starting_idioms: Annotated[int, WholeNumber(0, 20)] | None = Field(
        default=None,
        title="Idioms",
        description="How many a new hero has.",
    )
    starting_skills: Annotated[int, WholeNumber(0, 20)] | None = Field(
        default=None,
        title="Skills",
        description="How many a new hero has. A level-up can add one.",
    )
