"""Fallen Empire at the table: closing out a game session, and the marks of play."""

from typing import Annotated

from pydantic import Field

from rules.engine.close_out import CloseOut, NoQuestions
from rules.engine.marks import Mark
from rules.engine.model import Model
from rules.engine.names import OneOf
from rules.engine.numbers import Amount
from rules.engine.step import AnyStep
from rules.engine.words import label_for_key
from rules.games.fallen_empire.awards import OUTCOME_POINTS, AwardAdventure
from rules.games.fallen_empire.house_rules import HouseRules
from rules.games.fallen_empire.sheet import Sheet

GOES_ON = "not_over_yet"


class Adventure(Model):
    outcome: Annotated[str, OneOf(GOES_ON, *OUTCOME_POINTS)] = Field(
        default=GOES_ON,
        title="The adventure's outcome",
        description="Points come only when an adventure ends.",
    )
    sessions: Amount = Field(default=1, title="Its length in game sessions")
    milestone: bool = Field(default=False, title="It reached a milestone of the campaign")


def _steps(adventure: Adventure, own: NoQuestions) -> list[AnyStep]:
    if adventure.outcome == GOES_ON:
        return []
    return [
        AwardAdventure(sessions=adventure.sessions, outcome=adventure.outcome, milestone=adventure.milestone)
    ]


CLOSE_OUT = CloseOut(
    party=Adventure,
    steps=_steps,
    reaches_absent=True,
    paced_by=AwardAdventure.type_name(),
    initial=lambda since: {"sessions": since + 1},
)


def marks(sheet: Sheet, house: HouseRules) -> list[Mark]:
    return [
        *(Mark(track, label_for_key(track), boxes, boxes=True) for track, boxes in sheet.boxes.items()),
        *(Mark(kind, f"{label_for_key(kind)} harm", boxes, boxes=True) for kind, boxes in sheet.harm.items()),
        Mark("coins", "Coins"),
    ]
