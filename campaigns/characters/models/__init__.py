from campaigns.characters.models.characters import (
    Character,
    CharacterQuerySet,
    FormerNotes,
    Portrait,
    name_with_player,
)
from campaigns.characters.models.history import Entry, KeptRoll, LogLine, MendedSheets

__all__ = [
    "Character",
    "CharacterQuerySet",
    "Entry",
    "FormerNotes",
    "KeptRoll",
    "LogLine",
    "MendedSheets",
    "Portrait",
    "name_with_player",
]
