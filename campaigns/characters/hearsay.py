"""What a character file says beside the rules. Nothing can check it, so it is only ever kept as text."""

import math
import re
from datetime import UTC, datetime
from typing import Annotated, Self

from pydantic import BeforeValidator, ConfigDict

from campaigns.characters.exporting import FORMAT_VERSION
from campaigns.characters.models import Entry
from campaigns.widgets.plain import MAX_NOTES, MAX_STORY
from rules.character_file import normalize_keys
from rules.engine.model import Json, Model
from rules.engine.names import Name, OneOf, clean_line
from rules.engine.numbers import Count
from rules.engine.refusals import InvalidValue, Path, Refusal

# No database or page can hold a null character, or half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
MAX_LINE = 200
YEARS = range(1900, 3000)


def _prose(longest: int) -> BeforeValidator:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise InvalidValue("must be text")
        text = value.replace("\r\n", "\n")
        if len(text) > longest:
            raise InvalidValue(f"has {len(text):,} characters, and {longest:,} is the most")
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


Line = Annotated[str, BeforeValidator(lambda value: clean_line(value, MAX_LINE))]


class Hearsay(Model):
    model_config = ConfigDict(extra="ignore")

    @classmethod
    def among(cls, given: Json, subject: str) -> Self:
        keys = normalize_keys(given, cls.model_fields)
        return cls.read({key: value for key, value in keys.items() if value not in (None, "")}, subject)


class AboutCharacter(Hearsay):
    format_version: Count = FORMAT_VERSION
    name: Name = ""
    description: Annotated[str, _prose(MAX_STORY)] = ""
    notes: Annotated[str, _prose(MAX_NOTES)] = ""
    private: bool = False
    marks: dict[str, Count] = {}


class AboutEntry(Hearsay):
    at: Annotated[str, BeforeValidator(_time)] = ""
    by: Line = ""
    as_gm: bool = False
    approved_by: Line = ""
    game_session: Line = ""
    close_out: bool = False
    dice: Annotated[str, OneOf(*Entry.Dice.values)] = ""
    story: Annotated[str, _prose(MAX_NOTES)] = ""
    story_edited: bool = False

    def fields(self) -> Json:
        """For its entry."""
        hearsay = self.model_dump(exclude_defaults=True, exclude={"story", "story_edited"})
        return {"hearsay": hearsay, "story": self.story, "story_edited": self.story_edited}


def check_storable(value: object, path: Path = ()) -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            check_storable(key, path)
            check_storable(item, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            check_storable(item, (*path, index))
    elif isinstance(value, str) and UNSTORABLE.search(value):
        raise Refusal(f"The file has a character that can't be shown, {_place(path)}.")
    elif isinstance(value, float) and not math.isfinite(value):
        raise Refusal(f"The file has a number that isn't finite, {_place(path)}.")


def _place(path: Path) -> str:
    return f"in {'.'.join(map(str, path))}" if path else "in a key"
