"""Reading one cell of a log. Each reader returns None for an empty cell, or raises InvalidValue."""

import re
from datetime import date

from campaigns.campaign.earlier_game_sessions import MAX_EARLIER
from campaigns.characters.log_lines import YEARS
from campaigns.common.json_checks import UNSTORABLE
from rules.engine.numbers import LARGEST, parse_whole_number
from rules.engine.refusals import InvalidValue

MAX_DATE = 60
EMPTY = re.compile(r"[-–—]*|n/a", re.IGNORECASE)
ABSENT = re.compile(r"\(?(absent|away|missed|none|no[ -]show|not (t?here|present))\)?", re.IGNORECASE)
GAME_SESSION = re.compile(r"^((game )?session|s)?[ #]*", re.IGNORECASE)
# Such as "4 XP", and "(3)" as accountants write -3.
POINTS = re.compile(r"(\()?(.*?)(?: ?(?:xp|cp|pts?|points?))?(?(1)\))", re.IGNORECASE | re.DOTALL)


def find_date(text: str, order: str) -> date | None:
    """Return the whole date that the text is when its parts are in an order such as "DMY", if it is one."""
    import dateparser

    strictly = {"STRICT_PARSING": True, "STRICT_DATE_ORDER": "all", "PARSERS": ["absolute-time"]}
    found = dateparser.parse(text[:MAX_DATE], languages=["en"], settings={"DATE_ORDER": order, **strictly})
    return found.date() if found and found.year in YEARS and len(text) <= MAX_DATE else None


def read_date(text: str, order: str) -> date | None:
    if (found := find_date(text, order)) or EMPTY.fullmatch(text):
        return found
    raise InvalidValue("must be a date with its year, in the same order as the others, or as 2026-09-17")


def read_game_session(text: str) -> int | None:
    if EMPTY.fullmatch(text):
        return None
    if not 0 <= (number := parse_whole_number(GAME_SESSION.sub("", text).rstrip("."))) <= MAX_EARLIER:
        raise InvalidValue(f"must be from 0 to {MAX_EARLIER:,}")
    return number


def read_points(text: str) -> int | None:
    if EMPTY.fullmatch(text) or ABSENT.fullmatch(text):
        return None
    bracket, digits = match.groups() if (match := POINTS.fullmatch(text)) else ("", "")
    if abs(number := parse_whole_number(digits.replace("–", "-"))) > LARGEST:
        raise InvalidValue(f"must be within ±{LARGEST:,}")
    return -abs(number) if bracket else number


def read_text(text: str) -> str:
    if UNSTORABLE.search(text):
        raise InvalidValue("has a character that can't be shown")
    return "" if EMPTY.fullmatch(text) else text
