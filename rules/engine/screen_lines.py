"""A sheet as lines for the GM's screen, where the party's sheets stand side by side."""

from typing import NamedTuple


class ScreenLine(NamedTuple):
    # Such as "Skills". Empty for a number that belongs to no group.
    section: str
    name: str
    text: str = ""
    # If set, the screen highlights the party's highest score.
    score: int | None = None
    # The section and name of the line to fall back on for a character who lacks this one, as an untrained
    # skill falls back on its attribute.
    untrained: tuple[str, str] | None = None
    # If true, it goes in one list with the rest of the character's section, instead of having its own row.
    is_listed: bool = False
    # The kind of library row in which to look up its description.
    kind: str = ""


def listed(section: str, name: str, text: str = "", kind: str = "") -> ScreenLine:
    return ScreenLine(section, name, text, is_listed=True, kind=kind)


def scored(section: str, name: str, score: int) -> ScreenLine:
    return ScreenLine(section, name, str(score), score)
