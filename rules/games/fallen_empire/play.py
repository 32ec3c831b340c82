"""Fallen Empire during play: closing out a game session, and marks."""

from collections.abc import Iterator, Sequence
from itertools import chain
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
from rules.games.fallen_empire.layout import split_boxes
from rules.games.fallen_empire.sheet import FREE_HARM, Sheet

NOT_OVER_YET = "not_over_yet"


class Adventure(Model):
    outcome: Annotated[str, OneOf(NOT_OVER_YET, *OUTCOME_POINTS)] = Field(
        default=NOT_OVER_YET,
        title="The adventure's outcome",
        description="Points come only when an adventure ends.",
    )
    sessions: Amount = Field(default=1, title="Its length in game sessions")
    milestone: bool = Field(default=False, title="It reached a milestone of the campaign")


def _award_steps(adventure: Adventure, character: NoQuestions) -> list[AnyStep]:
    if adventure.outcome == NOT_OVER_YET:
        return []
    return [
        AwardAdventure(sessions=adventure.sessions, outcome=adventure.outcome, milestone=adventure.milestone)
    ]


CLOSE_OUT = CloseOut(
    party=Adventure,
    steps=_award_steps,
    includes_absent=True,
    pacing_step=AwardAdventure.type_name(),
    initial=lambda since: {"sessions": since + 1},
)


def marks(sheet: Sheet, house: HouseRules) -> Iterator[Mark]:
    for track, boxes in sheet.boxes.items():
        yield Mark(track, label_for_key(track), boxes, boxes=True, has_own_place=True)
    for severity, boxes in sheet.harm.items():
        yield Mark(
            severity,
            f"{label_for_key(severity)} harm",
            boxes,
            boxes=True,
            joined_boxes=_later_parts(split_boxes(FREE_HARM[severity], boxes)),
            has_own_place=True,
        )
    yield Mark("coins", "Coins", has_own_place=True)


def _later_parts(boxes: Sequence[range]) -> list[int]:
    """Return the positions, from 1, of the parts of split boxes that are drawn joined to the one before."""
    return [number for number, part in enumerate(chain(*boxes), 1) if part]
