"""A filter that renders users' Markdown safely. It is loaded in all templates."""

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()

# With HTML off, markup is escaped and script links are dropped. Images would load from other sites.
MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")


@register.filter
def markdown(text: str) -> SafeString:
    tokens = MARKDOWN.parse(text)
    for token in tokens:
        # A recap's headings sit under the page's own.
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
    return SafeString(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
