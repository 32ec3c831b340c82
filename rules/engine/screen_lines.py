"""A sheet as lines for the GM's screen, where the party's sheets stand side by side."""

from typing import NamedTuple


class ScreenLine(NamedTuple):
    # Such as "Skills". Lone numbers have none.
    section: str
    name: str
    text: str = ""
    # With one, the party's highest is marked.
    score: int | None = None
    # The section and name of the line that is used by someone who lacks this one, as an attribute is.
    untrained: tuple[str, str] | None = None
    # Whether it is listed with the character's others of its section, and has no row of its own.
    is_listed: bool = False
    # The library's kind, for its description.
    kind: str = ""


def listed(section: str, name: str, text: str = "", kind: str = "") -> ScreenLine:
    return ScreenLine(section, name, text, is_listed=True, kind=kind)


def scored(section: str, name: str, score: int) -> ScreenLine:
    return ScreenLine(section, name, str(score), score)
