"""Tags that need a campaign. They are loaded in all templates."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html

from campaigns.campaign.models import Campaign
from campaigns.common.templatetags.look import game_picture_url
from rules.engine.forms import field_key

register = template.Library()


@register.simple_tag(takes_context=True)
def local_time(context: Context, moment: datetime) -> str:
    """Render a date and time in the time zone of the context's `campaign`."""
    local = moment.astimezone(ZoneInfo(context["campaign"].time_zone))
    return format_html(
        '<time datetime="{}">{}</time>',
        local.isoformat(timespec="seconds"),
        f"{local.day} {local:%b %Y, %H:%M}",
    )


@register.simple_tag(takes_context=True)
def time_ago(context: Context, moment: datetime) -> str:
    """Render `local_time`, which time_ago.js shows as "2 days ago" while it is recent. It can be cached."""
    return format_html(
        '<time-ago at="{}">{}</time-ago>', int(moment.timestamp()), local_time(context, moment)
    )


@register.simple_tag
def campaign_picture(campaign: Campaign) -> str:
    """Render the campaign's uploaded picture, which only members may load, or else its game's."""
    if campaign.picture_version:
        url = reverse("campaign_picture", args=[campaign.pk], query={"v": campaign.picture_version})
        return format_html('<img class="picture own" src="{}" alt="">', url)
    return format_html('<img class="picture" src="{}" alt="">', game_picture_url(campaign.game))


@register.simple_tag
def colour_attrs(campaign: Campaign | None) -> str:
    """Return the attributes that give an element the colours of the campaign's game, or else the site's."""
    game, accent = (campaign.game, campaign.system.presentation.accent) if campaign else ("", "")
    return format_html('data-game="{}" data-accent="{}"', game, accent)


register.filter(field_key)
