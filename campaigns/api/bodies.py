"""The API's request schemas. A game's own models validate the steps and goals inside them."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from campaigns.approvals.drafts import MAX_PICKS
from campaigns.common.forms import MAX_STORY, MultilineField
from rules.engine.model import Json

MAX_PARTY = 200


def _clean_multiline(value: object) -> object:
    return MultilineField().to_python(value) if isinstance(value, str) else value


Story = Annotated[str, Field(max_length=MAX_STORY), BeforeValidator(_clean_multiline)]
Steps = Annotated[list[Json], Field(max_length=MAX_PICKS, description="Steps of the game, in order.")]
Version = Annotated[str, Field(description="The character's `version` when you last read it.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Picks(Body):
    steps: Steps


class Submission(Body):
    steps: Steps
    version: Version
    story: Story = Field(default="", description="How it came about. Some games need one for a proposal.")


class Roll(Body):
    step: Json = Field(description="A step that needs dice, with its choices and without `rolls`.")
    version: Version
    story: Story = ""


class Award(Body):
    characters: list[int] = Field(min_length=1, max_length=MAX_PARTY, description="Their ids.")
    step: Json = Field(description="One of the game's steps for the GM.")
    story: Story = ""
    break_proposals: bool = Field(
        default=False, description="Record it even if a waiting proposal would no longer apply."
    )


class Goal(Body):
    goal: Json = Field(description="Part of a sheet: each number is a least value, and each name is wanted.")


class Approval(Body):
    revision: int = Field(description="The proposal's `revision` when you last read it.")


class Rejection(Body):
    reason: Story = Field(description="For the player. It can't be blank.")
    revision: int | None = Field(
        default=None,
        description="The proposal's `revision` when you last read it. Without it, any is rejected.",
    )
