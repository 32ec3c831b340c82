"""A filter that renders users' Markdown safely. It is loaded in all templates."""

import re
from threading import Lock
from typing import Any

from django import template
from django.utils.html import linebreaks
from django.utils.safestring import SafeString
from linkify_it.main import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.token import Token

register = template.Library()

WWW_ADDRESS = re.compile(r"^[\w-]+(\.[\w-]+)+(/[^\s<>()]*[^\s<>().,;:!?])?")


def _add_scheme(linkify: LinkifyIt, match: Any) -> None:
    match.url = f"http://{match.raw}"


# With HTML off, markup is escaped and script links are dropped. Images would load from other sites.
MARKDOWN = MarkdownIt("gfm-like", {"html": False, "breaks": True}).disable("image")
# Only https://… and www.… are links, since notes.md and a missing space after a full stop look like hosts.
MARKDOWN.linkify = LinkifyIt(
    {"www.": {"validate": WWW_ADDRESS, "normalize": _add_scheme}}, {"fuzzy_link": False, "fuzzy_email": False}
)
# LinkifyIt isn't thread-safe: it stores its position in the text on itself.
PARSING = Lock()
MAX_EMPTY_CELLS = 1000
# A text's HTML may be this many times as long as the text, and this many characters more.
MAX_GROWTH, SPARE_CHARACTERS = 10, 4000
# A wide table scrolls inside this, by keyboard too.
TABLE_FRAME = '<div class="table-frame" tabindex="0">'


@register.filter
def markdown(text: str) -> SafeString:
    """Render Markdown. A text whose HTML would be far longer than itself is shown as it was typed."""
    tokens, most = _parse(text), MAX_GROWTH * len(text) + SPARE_CHARACTERS
    if _length_of_links(tokens) <= most and len(html := _render(tokens)) <= most:
        return SafeString(html)
    return SafeString(linebreaks(text, autoescape=True))


def _parse(text: str) -> list[Token]:
    lines = text.splitlines() or [""]
    # A table's short rows are filled up with cells, so a few kB of bars could ask for tens of thousands.
    if len(lines) * max(line.count("|") for line in lines) > len(text) + MAX_EMPTY_CELLS:
        text = text.replace("|", "\\|")
    with PARSING:
        return MARKDOWN.parse(text)


def _length_of_links(tokens: list[Token]) -> int:
    """Return the total length of the links' URLs and titles, counting a reference each time it is used."""
    inline = (child for token in tokens for child in token.children or ())
    return sum(len(str(value)) for child in inline for value in child.attrs.values())


def _render(tokens: list[Token]) -> str:
    for token in tokens:
        # A recap's headings sit under the page's own.
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
        # The Content Security Policy allows no inline style, which is how a cell is aligned.
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return html.replace("<table>", f"{TABLE_FRAME}<table>").replace("</table>", "</table></div>")
