"""Filters that render users' Markdown safely. They are loaded in all templates."""

import re
from collections.abc import Iterator
from threading import Lock
from typing import Any

from django import template
from django.utils.html import escape, format_html, linebreaks
from django.utils.safestring import SafeString
from linkify_it.main import LinkifyIt
from markdown_it import MarkdownIt
from markdown_it.token import Token

register = template.Library()

WWW_ADDRESS = re.compile(r"^[\w-]+(\.[\w-]+)+(/[^\s<>()]*[^\s<>().,;:!?])?")
PART_OF_AN_ADDRESS = re.compile(r"//|www\.|mailto:", re.IGNORECASE)


def _add_scheme(linkify: LinkifyIt, match: Any) -> None:
    match.url = f"http://{match.raw}"


class _Linkify(LinkifyIt):
    def __init__(self) -> None:
        # Only https://… and www.… are links: notes.md and a missing space after a full stop look like hosts.
        www = {"www.": {"validate": WWW_ADDRESS, "normalize": _add_scheme}}
        LinkifyIt.__init__(self, www, {"fuzzy_link": False, "fuzzy_email": False})

    def pretest(self, text: str) -> bool:
        """Rule out most texts quickly. The library's own test takes longer than the rest of parsing."""
        return bool(PART_OF_AN_ADDRESS.search(text))


def new_parser() -> MarkdownIt:
    # With HTML off, markup is escaped and script links are dropped. Images would load from other sites.
    parser = MarkdownIt("gfm-like", {"html": False, "breaks": True}).disable("image")
    parser.linkify = _Linkify()
    return parser


MARKDOWN = new_parser()
# LinkifyIt isn't thread-safe: it stores its position in the text on itself.
PARSING = Lock()
MAX_EMPTY_CELLS = 1000
# A text's HTML may be this many times as long as the text, and this many characters more.
MAX_GROWTH, SPARE_CHARACTERS = 10, 4000
# A wide table scrolls inside this, by keyboard too.
TABLE_FRAME = '<div class="table-frame" tabindex="0">'

DICE = r"(?:[1-9][0-9]?[dD]|100[dD]|d)(?:(?:1000|[1-9][0-9]{0,2})(?:k[hl][1-9])?|%|F)"
# A name such as INT or Wits. If a word follows Wits, that may be the rest of its name.
STAT = (
    r"(?:[A-Z]{3}|[A-Z][a-z]{2,20}(?= (?:mod|modifier|bonus|score|damage)\b|(?! ?\w)))"
    r"(?: (?:modifier|mod|bonus|score)\b)?"
)
ADDEND = rf"(?: ?[-+−×*] ?(?:{DICE}|[0-9]{{1,6}})|(?: ?\+ ?| − ){STAT})(?![\w/%'’]|-[a-ce-z]|[.,][0-9])"
# Dice, with the dice, whole numbers and stats that are added to them, such as 1d8 + 3.
WRITTEN_DICE = re.compile(rf"((?<![\w.]){DICE}(?!\w)(?:{ADDEND})*)")
# Straight after dice, more of their sum that can't be rolled, such as "+ your level".
UNROLLED_PART = re.compile(
    r" ?(?:[+−×*/]|(?<= )(?:-(?= [A-Z])|x(?= ?[0-9])|plus\b|minus\b|times\b))"
    r"(?: ?[\w/]+(?:,[0-9]+)?){1,3}"
)
ROLL_BUTTON = (
    '<button class="written-dice" form="roll" name="written" value="{}" aria-label="Roll {}">{}</button>'
)
# Of one text. Any further dice stay text.
MAX_ROLL_BUTTONS = 30


@register.filter
def markdown(text: str) -> SafeString:
    """Render Markdown that is no campaign's own, such as a licence. Theirs takes `campaign_markdown`."""
    return as_html(text, parse(text))


def add_roll_buttons(tokens: list[Token], label: str) -> int:
    """Make dice into buttons that roll them under this label. Return how many characters that adds."""
    buttons_left, added = MAX_ROLL_BUTTONS, 0
    for token in _texts_outside_links(tokens):
        if not buttons_left:
            break
        # Every second piece is dice.
        pieces = WRITTEN_DICE.split(token.content, maxsplit=buttons_left)
        html = "".join(
            _roll_button(each, label, pieces[index + 1]) if index % 2 else escape(each)
            for index, each in enumerate(pieces)
        )
        buttons_left -= len(pieces) // 2
        added += len(html) - len(token.content)
        token.type, token.content = "html_inline", html
    return added


def _roll_button(dice: str, label: str, text_after: str) -> SafeString:
    if left_out := UNROLLED_PART.match(text_after):
        label = f"{label}, without the {left_out[0].strip()}"
    return format_html(ROLL_BUTTON, f"{dice} # {label}", dice, dice)


def inline_tokens(tokens: list[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or ())


def _texts_outside_links(tokens: list[Token]) -> Iterator[Token]:
    depth = 0
    for child in inline_tokens(tokens):
        depth += {"link_open": 1, "link_close": -1}.get(child.type, 0)
        if child.type == "text" and not depth:
            yield child


def as_html(text: str, tokens: list[Token], allowance: int = 0) -> SafeString:
    """Render a text's tokens. A text whose HTML would be far longer than itself is shown as it was typed."""
    most = MAX_GROWTH * len(text) + SPARE_CHARACTERS + allowance
    if _length_of_links(tokens) <= most and len(html := _render(tokens)) <= most:
        return SafeString(html)
    return SafeString(linebreaks(text, autoescape=True))


def parse(text: str, parser: MarkdownIt = MARKDOWN) -> list[Token]:
    lines = text.splitlines() or [""]
    # A table's short rows are filled up with cells, so a few kB of bars could ask for tens of thousands.
    if len(lines) * max(line.count("|") for line in lines) > len(text) + MAX_EMPTY_CELLS:
        text = text.replace("|", "\\|")
    with PARSING:
        return parser.parse(text)


def _length_of_links(tokens: list[Token]) -> int:
    """Return the total length of the links' URLs and titles, counting a reference each time it is used."""
    return sum(len(str(value)) for child in inline_tokens(tokens) for value in child.attrs.values())


def _render(tokens: list[Token]) -> str:
    for token in tokens:
        # A recap's headings sit under the page's own.
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
        # So that a list in Arabic or Hebrew has its bullets on the right.
        elif token.type in ("bullet_list_open", "ordered_list_open"):
            token.attrs["dir"] = "auto"
        # The Content Security Policy allows no inline style, which is how a cell is aligned.
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return html.replace("<table>", f"{TABLE_FRAME}<table>").replace("</table>", "</table></div>")
