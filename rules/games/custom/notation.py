"""Writing and reading a number in one of the notations: 3, +2, d8 or 3D+1."""

import re
import unicodedata

from rules.engine.die_codes import DieCode, read_die_code
from rules.engine.numbers import whole_number_or_none

NOTATIONS = ("number", "dots", "bonus", "die", "die code")
DIE = re.compile(r"1?d([0-9]{1,7})")


def write_number(notation: str, number: int) -> str:
    if notation == "bonus":
        return f"{number:+}"
    if notation == "die" and number > 0:
        return f"d{number}"
    if notation == "die code" and number > 0:
        return str(DieCode(number))
    return str(number)


def read_number(notation: str, text: str) -> int | None:
    """Return the number, or None. A bare 3 is no die code, since it could be dice or pips."""
    text = "".join(unicodedata.normalize("NFKC", text).replace("−", "-").lower().split())
    if notation == "die code" and (code := read_die_code(text)):
        return code.total_pips
    if notation == "die" and (match := DIE.fullmatch(text)):
        return int(match[1])
    number = whole_number_or_none(text)
    return None if number and number > 0 and notation == "die code" else number
