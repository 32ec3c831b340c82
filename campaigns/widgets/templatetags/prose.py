"""People's own text, made safe for a page. These are loaded in all templates."""

import re
from typing import Protocol

from django import template
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

register = template.Library()

CITATION = re.compile(r"((?:(?<![\w#])#|\b[Ss]ession #?)[1-9][0-9]{0,4})\b")
# With HTML off, markup is escaped and script links are dropped. Images would load from other sites.
MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")


class Journal(Protocol):
    pk: int
    game_session_count: int


@register.filter
def cited(text: str, campaign: Journal) -> SafeString:
    """A story, in which "#3" and "session 3" link to that game session."""
    parts = []
    for index, part in enumerate(CITATION.split(text)):
        number = int(re.sub(r"\D", "", part)) if index % 2 else 0
        if 0 < number <= campaign.game_session_count:
            parts.append(
                format_html('<a href="{}">{}</a>', reverse("game_session", args=[campaign.pk, number]), part)
            )
        else:
            parts.append(linebreaksbr(part))
    return mark_safe("".join(parts))


@register.filter
def markdown(text: str) -> SafeString:
    tokens = MARKDOWN.parse(text)
    for token in tokens:
        # A recap's headings sit under the page's own.
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
    return SafeString(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
