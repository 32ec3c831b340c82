"""A filter that renders users' Markdown safely. It is loaded in all templates."""

import re
from threading import Lock
from typing import Any

from django import template
from django.utils.safestring import SafeString
from linkify_it.main import LinkifyIt
from markdown_it import MarkdownIt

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
# LinkifyIt keeps its place in a text on itself, so threads take turns.
PARSING = Lock()
MAX_EMPTY_CELLS = 1000
# A wide table scrolls inside this, by keyboard too.
TABLE_FRAME = '<div class="table-frame" tabindex="0">'


@register.filter
def markdown(text: str) -> SafeString:
    lines = text.splitlines() or [""]
    # A table's short rows are filled up with cells, so a few kB of bars could ask for tens of thousands.
    if len(lines) * max(line.count("|") for line in lines) > len(text) + MAX_EMPTY_CELLS:
        text = text.replace("|", "\\|")
    with PARSING:
        tokens = MARKDOWN.parse(text)
    for token in tokens:
        # A recap's headings sit under the page's own.
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
        # The Content Security Policy allows no inline style, which is how a cell is aligned.
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    html = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return SafeString(html.replace("<table>", f"{TABLE_FRAME}<table>").replace("</table>", "</table></div>"))
