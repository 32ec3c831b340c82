"""Splitting a stat block into lines and phrases, such as "ranged weapons 7D (blasters 8D)"."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.engine.names import MAX_NAME

UNIT = r" ?(?:ranks?|points?|pts?|dots?|turns?)"
# A die code, a die, a number or dots.
VALUE = (
    r"(?:(?:(?<![^ ])(?:[0-9]+ ?d6?(?: ?\+ ?[0-9]+)?|[0-9]*d[0-9]+|[●○]+)"
    r"|(?:(?<![^ ])|[+-])(?:[0-9]{1,3}(?:[,. ][0-9]{3})+|[0-9]+(?:(?:[./]| to )[0-9]+)?))"
    rf"(?:{UNIT})?(?![^ ]))"
)
LONE_VALUE = re.compile(VALUE, re.IGNORECASE)
NAME_THEN_VALUE = re.compile(rf"(?P<name>.*?) ?(?P<value>{VALUE})", re.IGNORECASE)
VALUE_THEN_NAME = re.compile(rf"(?P<value>{VALUE}) (?P<name>\D+)", re.IGNORECASE)
# The patterns below match text that has been through `_masked`.
ONE_OF_A_RUN = re.compile(rf"[^\W\d][^0-9(]*?{VALUE}(?: \(_*\))? ?", re.IGNORECASE)
SEPARATOR = re.compile(r"[;·•]|(?<![0-9]),|,(?![0-9]{3}\b)")
BEFORE_A_VALUE = re.compile(r" ?[:=\t][ \t]*| [-–—] ")
BRACKETS = re.compile(r"\((_*)\)")
LABEL_END = re.compile(r"[:\t]")

LINE_MARKUP = re.compile(r"^(?:[-*•>]|#+) +|(?<!\\)(?:\*\*|__|`)|\\(?=\W|_)")
RULE = re.compile(r"[\s`~:=|_*-]*")
BULLETS_AS_DOTS = re.compile(r"•+(?=○|,|$)")
CSV_CELLS = re.compile(r"([^,;:\t0-9]+)[,;] ?([^,;]+)")
NAME_LABELS = ("name", "character", "character name", "hero")
CLOSERS = {"(": ")", "“": "”", '"': '"'}
MAX_PHRASE = 6 * MAX_NAME


class Phrase(NamedTuple):
    # The whole phrase, as it was written.
    text: str
    name: str
    value: str = ""
    # The text inside its brackets.
    aside: str = ""

    @property
    def rating(self) -> str:
        """Its value, or the one in its brackets: both "Debt 1" and "Debt (1)" give "1"."""
        return self.value or (self.aside if is_value(self.aside) else "")

    @property
    def rest(self) -> str:
        """The text inside its brackets, or "" if that text is its rating."""
        return "" if self.aside == self.rating and not self.value else self.aside


class Line(NamedTuple):
    text: str
    indent: int
    # What comes before its first colon or tab, if it has one.
    label: str
    body: str


def read_lines(text: str) -> Iterator[Line]:
    """Yield each line without its Markdown. A horizontal rule counts as an empty line."""
    for written in unicodedata.normalize("NFKC", text).replace("−", "-").splitlines():
        cells = _with_tabs(written)
        plain = "" if RULE.fullmatch(cells) else re.sub(" +", " ", LINE_MARKUP.sub("", cells.strip()))
        plain = BULLETS_AS_DOTS.sub(lambda match: "●" * len(match[0]), plain)
        end = LABEL_END.search(_masked(plain))
        label, body = (plain[: end.start()], plain[end.end() :]) if end else ("", plain)
        yield Line(plain, len(cells) - len(cells.lstrip()), label.strip(), body.strip())


def _with_tabs(line: str) -> str:
    """Return the line with a tab between its cells, if it is from a Markdown table or from a CSV file."""
    if (cells := CSV_CELLS.fullmatch(line.rstrip())) and (
        is_value(cells[2]) or cells[1].lower() in NAME_LABELS
    ):
        return f"{cells[1]}\t{cells[2]}"
    return re.sub(r" *(?<!\\)\| *", "\t", re.sub(r"^\| *", "", line))


def is_value(text: str) -> bool:
    return LONE_VALUE.fullmatch(text) is not None


def starts_with_value(text: str) -> bool:
    return LONE_VALUE.match(re.sub(r"[,;\t(]", " ", text[:MAX_NAME])) is not None


def plain_number(value: str) -> str:
    """Return a value as a bare number: "3 ranks" and "●●●○" both give "3". Other text is unchanged."""
    if not is_value(value):
        return value
    return str(value.count("●")) if value[:1] in ("●", "○") else re.sub(f"(?i){UNIT}$", "", value)


def split_final_value(text: str) -> tuple[str, str]:
    """Return "Dodge" and "5D" for "Dodge 5D". The value is "" if the text doesn't end in one."""
    match = NAME_THEN_VALUE.fullmatch(text) if len(text) <= MAX_PHRASE else None
    return (match["name"], match["value"]) if match else (text, "")


def read_phrases(text: str) -> list[Phrase]:
    """Split the text into phrases at commas, and between the pairs of a run such as "STR 12 DEX 14"."""
    text = _replace(
        text, BEFORE_A_VALUE, lambda match: " " if starts_with_value(text[match.end() :]) else match[0]
    )
    pieces = (piece.strip() for piece in _replace(text, SEPARATOR, lambda match: "\t").split("\t"))
    return [read_phrase(each) for piece in pieces if piece for each in _split_run(piece)]


def read_phrase(text: str) -> Phrase:
    brackets = list(BRACKETS.finditer(_masked(text)))
    aside = ", ".join(text[each.start(1) : each.end(1)].strip() for each in brackets)
    outside = " ".join(_replace(text, BRACKETS, lambda match: " ").split())
    name, value = split_final_value(outside)
    if not value and (match := VALUE_THEN_NAME.fullmatch(outside[:MAX_PHRASE])):
        name, value = outside[match.start("name") :], match["value"]
    return Phrase(text, name, value, aside)


def split_after_value(phrase: Phrase) -> tuple[Phrase, Phrase] | None:
    """Return "Level 3" and "Fighter" for "Level 3 Fighter", or None if no words follow a value."""
    match = ONE_OF_A_RUN.match(_masked(phrase.text[:MAX_PHRASE]))
    if match is None or match.end() == len(phrase.text):
        return None
    return read_phrase(phrase.text[: match.end()].strip()), read_phrase(phrase.text[match.end() :])


def _split_run(piece: str) -> list[str]:
    masked, start, parts = _masked(piece), 0, []
    while len(piece) <= MAX_PHRASE and (match := ONE_OF_A_RUN.match(masked, start)):
        parts.append(piece[start : match.end()].strip())
        start = match.end()
    return parts if start == len(piece) else [piece]


def _replace(text: str, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> str:
    """Replace the matches that are outside brackets and quotations."""
    parts, start = [], 0
    for match in pattern.finditer(_masked(text)):
        parts += [text[start : match.start()], new(match)]
        start = match.end()
    return "".join([*parts, text[start:]])


def _masked(text: str) -> str:
    """Return the text with an underscore for each character within brackets or quotation marks."""
    masked: list[str] = []
    awaited: list[str] = []
    for place, char in enumerate(text):
        closes = bool(awaited) and char == awaited[-1]
        if closes:
            awaited.pop()
        masked.append("_" if awaited else char)
        if not closes and char in CLOSERS and text.find(CLOSERS[char], place + 1) > 0:
            awaited.append(CLOSERS[char])
    return "".join(masked)
