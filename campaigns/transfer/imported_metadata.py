"""The names, times and prose in a character file. They can't be verified, so they are kept only as text."""

from base64 import b64decode
from datetime import UTC, date, datetime
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from campaigns.campaign.earlier_game_sessions import MAX_EARLIER
from campaigns.characters.log_lines import MAX_LOG_LINES, YEARS
from campaigns.characters.models import Character, Entry
from campaigns.common.forms import MAX_NOTES, MAX_STORY
from campaigns.library.write_ins import MAX_LINE as MAX_OWN_LINE
from campaigns.play.gear import MAX_GEAR
from campaigns.play.models import MAX_GEAR_FORMULA, MAX_GEAR_NOTE, MAX_GEAR_ROLLS, GearItem, GearRoll
from campaigns.transfer.exporting import FIRST_FORMAT
from rules.character_file import normalize_keys
from rules.engine.library.rows import MAX_DESCRIPTION
from rules.engine.model import Json, Model
from rules.engine.names import Name, OneOf, check_length, clean_line
from rules.engine.numbers import LARGEST, Count, WholeNumber
from rules.engine.refusals import InvalidValue
from rules.engine.stored_marks import StoredMark

MAX_LINE = 200
MAX_MARKS = 1000
MAX_TEXTS = 200


def _prose(max_length: int) -> BeforeValidator:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise InvalidValue("must be text")
        text = value.replace("\r\n", "\n")
        check_length(text, max_length)
        return text

    return BeforeValidator(read)


def _time(value: object) -> str:
    try:
        time = datetime.fromisoformat(clean_line(value).upper())
    except ValueError:
        time = None
    if time is None or time.year not in YEARS:
        raise InvalidValue("must be a time such as 2025-03-14T19:30:00Z")
    return time.replace(tzinfo=time.tzinfo or UTC).isoformat()


def _date(value: object) -> date:
    try:
        return date.fromisoformat(clean_line(value))
    except ValueError:
        raise InvalidValue("must be a date such as 2025-03-14") from None


def _base64(value: object) -> bytes:
    try:
        return b64decode(str(value), validate=True)
    except ValueError:
        raise InvalidValue("must be a picture in Base64") from None


Line = Annotated[str, BeforeValidator(lambda value: clean_line(value, MAX_LINE))]
EarlierNumber = Annotated[int, WholeNumber(0, MAX_EARLIER)]


class ImportedMetadata(Model):
    model_config = ConfigDict(extra="ignore")

    @classmethod
    def from_file(cls, given: Json, subject: str) -> Self:
        keys = normalize_keys(given, cls.model_fields)
        return cls.read({key: value for key, value in keys.items() if value not in (None, "")}, subject)


class ItemMetadata(ImportedMetadata):
    kind: Name
    name: Name
    description: Annotated[str, _prose(MAX_DESCRIPTION)] = ""
    line: Annotated[str, _prose(MAX_OWN_LINE)] = ""
    line_by_gm: bool = False


def _gear_formula(value: object) -> str:
    if "#" in (formula := clean_line(value, MAX_GEAR_FORMULA)):
        raise InvalidValue("can't have a #. Give its label as `label`")
    return formula


class GearRollMetadata(ImportedMetadata):
    formula: Annotated[str, BeforeValidator(_gear_formula)]
    label: Name = ""


class GearMetadata(ImportedMetadata):
    name: Name
    count: Count = 1
    note: Annotated[str, _prose(MAX_GEAR_NOTE), AfterValidator(lambda text: " ".join(text.split()))] = ""
    rolls: Annotated[tuple[GearRollMetadata, ...], Field(max_length=MAX_GEAR_ROLLS)] = ()

    def as_item(self, character: Character) -> GearItem:
        rolls_text = "\n".join(str(GearRoll(each.formula, each.label)) for each in self.rolls)
        return GearItem(
            character=character, name=self.name, count=self.count, note=self.note, rolls_text=rolls_text
        )


class LogLineMetadata(ImportedMetadata):
    game_session_number: EarlierNumber | None = Field(default=None, alias="game_session")
    played_on: Annotated[date, BeforeValidator(_date)] | None = Field(default=None, alias="date")
    points: Annotated[int, WholeNumber(-LARGEST)] | None = None
    text: Annotated[str, _prose(MAX_STORY)] = ""


class CharacterMetadata(ImportedMetadata):
    format_version: Count = FIRST_FORMAT
    name: Name = ""
    shared: Name = ""
    description: Annotated[str, _prose(MAX_STORY)] = ""
    notes: Annotated[str, _prose(MAX_NOTES)] = ""
    private: bool = False
    marks: Annotated[dict[str, StoredMark], Field(max_length=MAX_MARKS)] = {}
    texts: Annotated[dict[Name, Annotated[str, _prose(MAX_STORY)]], Field(max_length=MAX_TEXTS)] = {}
    items: tuple[ItemMetadata, ...] = ()
    gear: Annotated[tuple[GearMetadata, ...], Field(max_length=MAX_GEAR)] = ()
    earlier_game_sessions: EarlierNumber = 0
    log: Annotated[tuple[LogLineMetadata, ...], Field(max_length=MAX_LOG_LINES)] = ()
    goal: Json = {}
    portrait: Annotated[bytes, BeforeValidator(_base64)] = b""


class EntryMetadata(ImportedMetadata):
    at: Annotated[str, BeforeValidator(_time)] = ""
    by: Line = ""
    as_gm: bool = False
    approved_by: Line = ""
    game_session: Line = ""
    close_out: bool = False
    dice: Annotated[str, OneOf(*Entry.Dice.values)] = ""
    story: Annotated[str, _prose(MAX_NOTES)] = ""
    story_edited: bool = False

    def entry_fields(self) -> Json:
        metadata = self.model_dump(exclude_defaults=True, exclude={"story", "story_edited"})
        return {"imported_metadata": metadata, "story": self.story, "story_edited": self.story_edited}
