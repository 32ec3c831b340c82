"""Tags that need a campaign. They are loaded in all templates."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from django import template
from django.template import Context
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns.campaign.models import Campaign

register = template.Library()

GAME_SESSION_REFERENCE = re.compile(r"((?:(?<![\w#])#|\b[Ss]ession #?)[1-9][0-9]{0,4})\b")


@register.filter
def link_game_sessions(text: str, campaign: Campaign) -> SafeString:
    """Render a story, linking each "#3" or "session 3" to that game session."""
    parts = []
    for index, part in enumerate(GAME_SESSION_REFERENCE.split(text)):
        number = int(re.sub(r"\D", "", part)) if index % 2 else 0
        if 0 < number <= campaign.game_session_count:
            url = reverse("game_session", args=[campaign.pk, number])
            parts.append(format_html('<a href="{}">{}</a>', url, part))
        else:
            parts.append(linebreaksbr(part))
    return mark_safe("".join(parts))


@register.simple_tag(takes_context=True)
def local_time(context: Context, moment: datetime) -> str:
    """Render a date and time in the time zone of the context's `campaign`."""
    local = moment.astimezone(ZoneInfo(context["campaign"].time_zone))
    return format_html(
        '<time datetime="{}">{}</time>',
        local.isoformat(timespec="seconds"),
        f"{local.day} {local:%b %Y, %H:%M}",
    )
