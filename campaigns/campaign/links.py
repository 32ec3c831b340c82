"""The syntax of links in a campaign's texts: [[Old Marta]], and [[Old Marta|the innkeeper]]."""

import re
import unicodedata
from functools import lru_cache

from rules.engine.names import MAX_NAME
from rules.engine.spelling import plain_words

# Inside a Markdown table the bar is typed as \|, so that it doesn't end the cell.
LINK = re.compile(
    rf"\[\[ *(?P<name>[^\[\]|\s][^\[\]|\n]{{0,{MAX_NAME - 1}}}?) *(?:\\?\|(?P<words>[^\[\]\n]{{0,200}}))?\]\]"
)
# Code is matched first, so that a link in it is left alone. Such a match has no `name`.
CODE_OR_LINK = re.compile(rf"```[\s\S]*?```|`[^`\n]*`|{LINK.pattern}")
NOT_IN_A_LINK = re.compile(r"[\[\]|]")
DASHES = re.compile("[\u2010-\u2014\u2212]")
# With its sign and the marks between its digits, as in -1, 1.2 and 1-2.
NUMBER = re.compile(r"((?:(?<!\S)-)?\d+(?:[-.,:/]\d+)*)")


def link_name(name: str) -> str:
    """Return what to type in a link to this name, which can't have brackets or a bar."""
    return " ".join(NOT_IN_A_LINK.sub(" ", name).split())


@lru_cache(maxsize=32_768)
def link_key(name: str) -> str:
    """Return a key that is equal for names that differ only by case, accents, spacing or punctuation.

    Unlike the rules' `match_key`, it keeps each number as it is written, so Room 1.2 isn't Room 12.
    """
    # Every second piece is a number.
    pieces = NUMBER.split(DASHES.sub("-", link_name(unicodedata.normalize("NFKC", name))))
    keys = (f"{piece} " if index % 2 else "".join(plain_words(piece)) for index, piece in enumerate(pieces))
    return "".join(keys).rstrip() or link_name(name)


def name_in(link: re.Match[str]) -> str:
    return " ".join(link["name"].split())


def words_in(link: re.Match[str]) -> str:
    """Return the words that a link is shown as."""
    return (link["words"] or "").strip() or name_in(link)


def links_in(text: str) -> list[re.Match[str]]:
    return [match for match in CODE_OR_LINK.finditer(text) if match["name"]]


def linked_names(text: str) -> list[str]:
    """Return the names that a text links to, as they were typed. Compare them by `link_key`."""
    return [name_in(link) for link in links_in(text)]


def without_links(text: str) -> str:
    """Return the text with each link replaced by its words, for a reader who can't follow it."""
    return CODE_OR_LINK.sub(lambda match: words_in(match) if match["name"] else match[0], text)
