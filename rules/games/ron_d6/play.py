"""Ron D6 during play: closing out a game session, and marks."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.engine.close_out import CloseOut
from rules.engine.marks import Mark
from rules.engine.model import Json, Model
from rules.engine.numbers import WholeNumber
from rules.engine.step import AnyStep
from rules.engine.words import pluralize
from rules.games.ron_d6.advancement import GrantAdvancement
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.points import AwardPoints
from rules.games.ron_d6.sheet import Sheet


class PartyAwards(Model):
    advancements: Annotated[int, WholeNumber(0, 5)] = 0
    points: Annotated[int, WholeNumber(0, 500)] = Field(default=0, title="Character Points")


class CharacterAwards(Model):
    extra_points: Annotated[int, WholeNumber(0, 500)] = 0


def _award_steps(party: PartyAwards, character: CharacterAwards) -> list[AnyStep]:
    points = party.points + character.extra_points
    return [*[GrantAdvancement()] * party.advancements, *([AwardPoints(points=points)] if points else [])]


def _own_answers(party: PartyAwards, steps: Sequence[AnyStep]) -> Json:
    points = sum(step.points for step in steps if isinstance(step, AwardPoints))
    return {"extra_points": max(0, points - party.points)}


CLOSE_OUT = CloseOut(
    party=PartyAwards, character=CharacterAwards, steps=_award_steps, own_answers=_own_answers
)


def marks(sheet: Sheet, house: HouseRules) -> list[Mark]:
    return [Mark("fate_points", "Fate Points")]


def proposal_advice(played: int) -> str:
    sessions = pluralize(played, "game session")
    return f"Has played {sessions}. The rules want several adventures before traits change."
