from campaigns.characters.models.characters import (
    Character,
    CharacterQuerySet,
    Portrait,
    is_played_by,
    shown_name_fields,
)
from campaigns.characters.models.former_notes import FormerNotes
from campaigns.characters.models.history import Entry, KeptRoll, LogLine, MendedSheets
from campaigns.characters.models.mend_requests import MendRequest

__all__ = [
    "Character",
    "CharacterQuerySet",
    "Entry",
    "FormerNotes",
    "KeptRoll",
    "LogLine",
    "MendRequest",
    "MendedSheets",
    "Portrait",
    "is_played_by",
    "shown_name_fields",
]
