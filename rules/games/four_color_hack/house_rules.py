"""The Four Color Hack's house rules: the places where its text can fairly be read another way."""

from pydantic import Field

from rules.engine.house_rules import BaseHouseRules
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
