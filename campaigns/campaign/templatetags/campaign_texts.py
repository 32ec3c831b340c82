"""The filters for what people write in a campaign, with its [[links]]. They are loaded in all templates.

Every link is drawn alike, as the address that looks its name up. So drawing one takes no query, tells no
reader whether anything has that name, and can be cached. With no campaign, a link is only its words.
"""

import re
from urllib.parse import urlencode

from django import template
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.rules_inline import StateInline

from campaigns.campaign.links import LINK, links_in, name_in, without_links, words_in
from campaigns.campaign.models import Campaign
from campaigns.campaign.references import GAME_SESSION_REFERENCE, number_in
from campaigns.common.templatetags import prose

register = template.Library()

# The most links of each kind in a plain text. A link is twenty times as long as its "#3", so many would
# swell a page. Markdown has its own bound.
MAX_LINKS = 100


def _read_link(state: StateInline, silent: bool) -> bool:
    """Read a [[link]] as one token. This is a rule of markdown-it's, so code and escapes come first."""
    link = LINK.match(state.src, state.pos, state.posMax)
    if link:
        if not silent:
            state.push("html_inline", "", 0).meta["link"] = link
        state.pos = link.end()
    return bool(link)


MARKDOWN_WITH_LINKS = prose.new_parser()
MARKDOWN_WITH_LINKS.inline.ruler.before("link", "campaign_link", _read_link)


@register.simple_tag
@register.filter
def campaign_markdown(text: str, campaign: Campaign | None = None, dice_label: str = "") -> SafeString:
    """Render Markdown with its links. With a `dice_label`, its dice are buttons for a sheet's tray."""
    tokens = prose.parse(text, MARKDOWN_WITH_LINKS)
    for token in prose.inline_tokens(tokens):
        if link := token.meta.get("link"):
            token.content = _link(link, campaign) if campaign else escape(words_in(link))
    added = prose.add_roll_buttons(tokens, dice_label) if dice_label else 0
    return prose.as_html(text, tokens, allowance=added)


@register.filter
def campaign_text(text: str, campaign: Campaign | None = None) -> SafeString:
    """Render plain text with its links. Each "#3" or "session 3" links to that game session too.

    A field that is shown with this filter must be listed in pages/renumbering.py.
    """
    if not campaign:
        return mark_safe(linebreaksbr(without_links(text)))
    parts, start, references_left = [], 0, MAX_LINKS
    for link in [*links_in(text)[:MAX_LINKS], None]:
        between = text[start : link.start()] if link else without_links(text[start:])
        # Every second piece is a reference.
        pieces = GAME_SESSION_REFERENCE.split(between, references_left) if references_left else [between]
        references_left -= len(pieces) // 2
        for index, piece in enumerate(pieces):
            parts.append(_game_session_link(piece, campaign) if index % 2 else linebreaksbr(piece))
        if link:
            parts.append(_link(link, campaign))
            start = link.end()
    return mark_safe("".join(parts))


def _link(link: re.Match[str], campaign: Campaign) -> str:
    url = reverse("follow_link", args=[campaign.pk])
    return format_html('<a href="{}?{}">{}</a>', url, urlencode({"name": name_in(link)}), words_in(link))


def _game_session_link(reference: str, campaign: Campaign) -> str:
    if (number := number_in(reference)) > campaign.game_session_count:
        return escape(reference)
    return format_html('<a href="{}">{}</a>', reverse("game_session", args=[campaign.pk, number]), reference)


register.filter(without_links)
