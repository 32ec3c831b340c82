"""The API's request schemas. A game's own models validate the steps and goals inside them."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

from campaigns.approvals.drafts import MAX_PICKS
from campaigns.campaign.seats import MAX_SEATS
from campaigns.common.forms import MAX_STORY, LineField, MultilineField
from campaigns.library.write_ins import MAX_LINE
from campaigns.library.write_ins import WriteIn as LibraryWriteIn
from campaigns.play.forms.rolls import MAX_MODIFIER
from campaigns.play.recording import RollOptions
from campaigns.schedule.models import MAX_PLACE
from campaigns.wiki.operations import MAX_TEXT
from rules.engine.formulas.parsing import MAX_LENGTH as MAX_FORMULA
from rules.engine.model import Json
from rules.engine.names import MAX_NAME
from rules.engine.play_dice import Modifier

MAX_PARTY = 200
MAX_ASKS = 50
MAX_ID = 2**63 - 1


def _clean_multiline(value: object) -> object:
    return MultilineField().to_python(value) if isinstance(value, str) else value


def _clean_line(value: object) -> object:
    return LineField().to_python(value) if isinstance(value, str) else value


def _read_time(value: object) -> object:
    """Read ISO 8601. pydantic's own lax reading would also take a number, such as 2027, for a time."""
    with suppress(ValueError):
        return datetime.fromisoformat(value) if isinstance(value, str) else value
    return value


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), BeforeValidator(_clean_line)]
Story = Annotated[str, Field(max_length=MAX_STORY), BeforeValidator(_clean_multiline)]
Steps = Annotated[list[Json], Field(max_length=MAX_PICKS, description="Steps of the game, in order.")]
Version = Annotated[str, Field(description="The character's `version` when you last read it.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class WriteIn(Body):
    kind: str = Field(max_length=MAX_NAME)
    name: str = Field(max_length=MAX_NAME)
    description: str = Field(max_length=MAX_LINE, description="A line on what it does.")


class WithWriteIns(Body):
    write_ins: list[WriteIn] = Field(
        default=[], max_length=MAX_PICKS, description="For things that are added, and that the library lacks."
    )

    def read_write_ins(self) -> list[LibraryWriteIn]:
        return [
            LibraryWriteIn(each.kind, each.name, " ".join(each.description.split()))
            for each in self.write_ins
        ]


class NewCampaign(Body):
    name: Name
    game: str | None = Field(
        default=None, max_length=MAX_NAME, description="The slug of a built-in game or of a starter."
    )
    game_file: str | None = Field(default=None, description="In place of `game`: the text of a game file.")


class NewPage(Body):
    title: Name
    text: Annotated[str, Field(max_length=MAX_TEXT), BeforeValidator(_clean_multiline)] = Field(
        default="", description="Markdown, in which `[[Old Marta]]` is a link."
    )
    secret: bool = Field(default=False, description="Only for a GM: players see no trace of the page.")


class NewCharacter(WithWriteIns):
    name: Name
    sheet: Json | None = Field(
        default=None, description="For a character from paper. Without it, the game's new character."
    )
    description: Story = Field(default="", description="Who they are, for the party to read.")
    for_guest: bool = Field(default=False, description="Only for a GM: it has no player.")
    shared_as: Name | None = Field(
        default=None, description="One of the campaign's `shared_kinds`, for a sheet that the party shares."
    )


class NewGameSession(Body):
    title: Name
    starts_at: Annotated[AwareDatetime, BeforeValidator(_read_time)] = Field(
        description="With its offset from UTC, such as `2031-01-09T19:00:00+01:00`."
    )
    place: Annotated[str, Field(max_length=MAX_PLACE), BeforeValidator(_clean_line)] = Field(
        default="", description="An address, a link, or both."
    )
    pitch: Story = Field(default="", description="Markdown, for the party.")
    places: int | None = Field(
        default=None, ge=1, le=MAX_SEATS, description="How many can come. Without it, everyone can."
    )


class Picks(Body):
    steps: Steps


class Submission(WithWriteIns):
    steps: Steps
    version: Version
    story: Story = Field(default="", description="How it came about. Some games need one for a proposal.")


class Roll(WithWriteIns):
    step: Json = Field(description="A step that needs dice, with its choices and without `rolls`.")
    version: Version
    story: Story = ""


class RollFirst(Body):
    step: Json = Field(description="The step that the dice are for, without its numbers.")
    after: Steps = Field(default=[], description="The steps that come before it in its entry.")


class Dice(Body):
    stat: str | None = Field(default=None, max_length=MAX_FORMULA, description="Its name on the sheet.")
    roll: str | None = Field(
        default=None, max_length=MAX_NAME, description="In place of `stat`: a roll with a button of its own."
    )
    asks: dict[Name, int | bool | Annotated[str, Field(max_length=MAX_NAME)]] = Field(
        default={}, max_length=MAX_ASKS, description="A number, a word or a stat's name for any of its asks."
    )
    formula: str | None = Field(
        default=None, max_length=MAX_FORMULA, description="In place of `stat`: `2d6+1`."
    )
    modifier: int | Annotated[str, Field(max_length=MAX_MODIFIER)] = Field(
        default=0, description="A number, or a text such as `-1D` in a game that takes dice."
    )
    mode: str = Field(default="", max_length=MAX_NAME, description="Such as `advantage`, if the game has it.")
    label: str = Field(default="", max_length=MAX_NAME)
    secret: bool = Field(default=False, description="Only for a GM.")

    def read_options(self) -> RollOptions:
        modifier, label = Modifier.read(str(self.modifier)), " ".join(self.label.split())
        return RollOptions(
            label=label, modifier=modifier, mode=self.mode, answers=self.asks, is_secret=self.secret
        )


class Taking(Body):
    roll_id: int | None = Field(default=None, ge=1, le=MAX_ID, description="A roll that has `earns`.")
    award: Name | None = Field(default=None, description="In place of `roll_id`: one that players can mark.")


class Award(WithWriteIns):
    characters: list[int] = Field(
        min_length=1, max_length=MAX_PARTY, description="Their ids. All must play by the same game."
    )
    step: Json = Field(description="One of the game's steps for the GM.")
    story: Story = ""
    break_proposals: bool = Field(
        default=False, description="Record it even if a waiting proposal would no longer apply."
    )


class Goal(Body):
    goal: Json = Field(description="Part of a sheet: each number is a least value, and each name is wanted.")


class Approval(Body):
    revision: int = Field(description="The proposal's `revision` when you last read it.")
    despite_library: bool = Field(default=False, description="Approve it even if the library objects.")


class Rejection(Body):
    reason: Story = Field(description="For the player. It can't be blank.")
    revision: int | None = Field(
        default=None,
        description="The proposal's `revision` when you last read it. "
        "Without it, the proposal must still be as it was first sent.",
    )
