"""The syntax of links in a campaign's texts: [[Old Marta]], and [[Old Marta|the innkeeper]]."""

import re

from rules.engine.names import MAX_NAME

# Inside a Markdown table the bar is typed as \|, so that it doesn't end the cell.
LINK = re.compile(
    rf"\[\[ *(?P<name>[^\[\]|\s][^\[\]|\n]{{0,{MAX_NAME - 1}}}?) *(?:\\?\|(?P<words>[^\[\]\n]{{0,200}}))?\]\]"
)
# Code is matched first, so that a link in it is left alone. Such a match has no `name`.
CODE_OR_LINK = re.compile(rf"```[\s\S]*?```|`[^`\n]*`|{LINK.pattern}")


def name_in(link: re.Match[str]) -> str:
    return " ".join(link["name"].split())


def words_in(link: re.Match[str]) -> str:
    """Return the words that a link is shown as."""
    return (link["words"] or "").strip() or name_in(link)


def links_in(text: str) -> list[re.Match[str]]:
    return [match for match in CODE_OR_LINK.finditer(text) if match["name"]]


def linked_names(text: str) -> list[str]:
    """Return the names that a text links to, as they were typed. Compare them by `match_key`."""
    return [name_in(link) for link in links_in(text)]


def without_links(text: str) -> str:
    """Return the text with each link replaced by its words, for a reader who can't follow it."""
    return CODE_OR_LINK.sub(lambda match: words_in(match) if match["name"] else match[0], text)
