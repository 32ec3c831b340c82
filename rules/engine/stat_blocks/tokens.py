"""Cutting a stat block into words, values and punctuation. A name that the game knows is one token."""

import re
import unicodedata
from collections.abc import Mapping
from enum import Flag, auto
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rules.engine.spelling import plain_words

UNIT = r" ?(?:ranks?|points?|pts?|dots?|turns?|ft\.?|feet|to hit|%)"
DIE_CODE = r"[0-9]+ ?d6?(?: ?\+ ?[0-9]+)?"
DIGITS = r"(?:[0-9]{1,3}(?:[,. ][0-9]{3}){1,4}|[0-9]+)"
NUMBER = rf"[+-]?{DIGITS}(?:(?:\.| ?/ ?| to ){DIGITS})?"
VALUE = rf"(?:{DIE_CODE}|[0-9]*d[0-9]+|[●○]+|{NUMBER})(?:{UNIT})?(?=\.?(?:[\s,;:·•()\[\]]|/[^0-9]|$))"
# The groups are named after roles. The P of "P +5 Stealth" is a printed tick.
TOKEN = re.compile(
    rf"(?P<SEPARATOR>[,;·•\t]|(?<=[0-9]) ?/|^ *[a-z●○](?= [+-][0-9]+ [a-z]{{3}}))|(?P<VALUE>{VALUE})"
    r"|(?P<COLON>[:=]|(?<= )[-–—](?= ))|(?P<OPEN>[(\[])|(?P<CLOSE>[)\]])"
    r"|(?P<WORD>[\"“][^\"”\n]{1,200}[\"”]|\w[^\s,;:=·•()\[\]+]*(?=\+[0-9])|[^\s,;:=·•()\[\]]+)",
    re.IGNORECASE | re.MULTILINE,
)
# Each pattern, with what replaces it. A bullet becomes an indent, and a heading keeps a #.
MARKUP = (
    (r"\x1b\[[0-9;]*m|[\u00ad\u200b\ufeff]|(?<!\\)(?:\*\*|__|`)", ""),
    (r"^[ \t~:=|_*-]+$|^\| *|(?<![\\ ]) *\|$", ""),
    (r"(?<![\\ ]) *\| *", "\t"),
    (r"^( *)[-*•>] (?:\[[ xX]\] )?", r"\1  "),
    (r"^(?:#+|==+) (.*?)(?: =+)?$", r"# \1"),
    (r"\\(?=\W|_)|(?<=[a-z])-\n(?=[a-z])|(?<=^\+)\n(?=[0-9])|(?<=[^\s.])\.$", ""),
    (r"•(?=•*(?:○|,|$))", "●"),
    (r'(?<![^\n,;\t])"([^",;\n]*)"(?![^\n,;\t])', r"\1"),
    (r"(?<=\S) {2,}", " "),
)
MAX_TOKENS_IN_A_NAME = 12


class Role(Flag):
    """What a token is. A known name can have several of the last three roles."""

    SEPARATOR = auto()
    COLON = auto()
    OPEN = auto()
    CLOSE = auto()
    VALUE = auto()
    WORD = auto()
    HEADING = auto()
    # The name of something that has a rating, and of something that one simply has.
    RATED = auto()
    UNRATED = auto()


NAME = Role.RATED | Role.UNRATED
KNOWN = NAME | Role.HEADING
# The roles of the names that a game knows, by `name_key`.
Vocabulary = Mapping[str, Role]


class Token(NamedTuple):
    start: int
    end: int
    text: str
    role: Role


def plain_text(text: str) -> str:
    """Return the text without its Markdown, and with a tab between the cells of a table."""
    lines = unicodedata.normalize("NFKC", text).replace("−", "-").splitlines()
    text = re.sub(r"^-\n(?=[0-9])", "-", "\n".join(line.rstrip() for line in lines), flags=re.MULTILINE)
    for pattern, replacement in MARKUP:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Return a key that ignores case, accents and spacing, but not commas, colons or brackets."""
    parts = re.split(r"([,;:\t()])", name)
    return "".join(part if place % 2 else "".join(plain_words(part)) for place, part in enumerate(parts))


def read_tokens(text: str, start: int, end: int, vocabulary: Vocabulary) -> list[Token]:
    """Return the tokens of a stretch of the text. Where several known names begin, the longest wins."""
    found = [each for each in TOKEN.finditer(text, start, end) if each[0] != "#"]
    keys, tokens, place = [name_key(each[0]) for each in found], [], 0
    while place < len(found):
        last, role = _longest_name(keys, place, vocabulary) or (place, Role[str(found[place].lastgroup)])
        first, after = found[place].start(), found[last].end()
        tokens.append(Token(first, after, text[first:after].replace("\n", " "), role))
        place = last + 1
    return tokens


def _longest_name(keys: list[str], first: int, vocabulary: Vocabulary) -> tuple[int, Role] | None:
    """Return the last index and the role of the longest known name that begins at `keys[first]`."""
    names = enumerate(accumulate(keys[first : first + MAX_TOKENS_IN_A_NAME]), first)
    known = [(last, vocabulary[key]) for last, key in names if key in vocabulary and keys[last]]
    return known[-1] if known and keys[first] else None


def numbers_in(value: str) -> list[str]:
    """Return a value's numbers without their unit: "3 ranks" and "●●●○" give 3, and "3/8" gives 3 and 8."""
    plain = str(value.count("●")) if value[:1] in ("●", "○") else re.sub(rf"(?i)(?<=\d){UNIT}$", "", value)
    return re.split(" ?/ ?", plain)


def split_final_value(text: str) -> tuple[str, str]:
    """Return "Dodge" and "5D" for "Dodge 5D". The value is "" if the text doesn't end in one."""
    found = list(TOKEN.finditer(text))
    if found and (value := found[-1]["VALUE"]):
        return text[: found[-1].start()].strip(), value
    return text, ""
