"""The tags for icons, tabs, pictures and stylesheets. They are loaded in all templates."""

import zlib
from functools import cache

from django import template
from django.contrib.staticfiles import finders
from django.template import Context
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from rules.systems import SYSTEMS

register = template.Library()

DEFAULT_PICTURE = "levelbook/pictures/default.svg"
# navigation.css has a colour for each.
MONOGRAM_COLOURS = 8


@register.simple_tag
@cache
def icon(name: str) -> str:
    """Render one of the Heroicons. Screen readers skip it, so put words beside it."""
    return render_to_string("common/icon.html", {"name": name})


@register.simple_tag(takes_context=True)
def tab(context: Context, label: str, view: str, *args: object, icon_name: str) -> str:
    """Render a tab. It is lit on its own page, and on any whose `parent_tab` is its view's name."""
    url = reverse(view, args=args)
    current = "true" if context.get("parent_tab") == view else ""
    if context["request"].path == url:
        current = "page"
    attribute = format_html(' aria-current="{}"', current) if current else ""
    return format_html('<a href="{}"{}>{}{}</a>', url, attribute, icon(icon_name), label)


@cache
def _game_file(slug: str, name: str) -> str:
    """Return the path of a file in a game's static folder, or "" if the game has no such file."""
    path = f"games/{slug}/{name}"
    return path if finders.find(path) else ""


@register.simple_tag
def game_picture_url(slug: str, name: str = "picture") -> str:
    return static(_game_file(slug, f"{name}.svg") or DEFAULT_PICTURE)


@register.simple_tag
def game_stylesheets(slug: str) -> str:
    """Link a game's stylesheet. With no slug, link every game's, for a page that may show several."""
    paths = filter(None, (_game_file(each, "style.css") for each in ([slug] if slug else SYSTEMS)))
    return format_html_join("", '<link rel="stylesheet" href="{}">', ((static(path),) for path in paths))


@register.simple_tag
def monogram(name: str) -> str:
    """Render a stand-in for a portrait: the first and last initials, on a colour that the name decides."""
    letters = [next(filter(str.isalnum, word), "") for word in name.split()]
    initials = [letter.upper()[0] for letter in letters if letter] or [name[:1]]
    return format_html(
        '<span class="monogram" data-initials="{}" data-colour="{}" aria-hidden="true"></span>',
        initials[0] + "".join(initials[1:][-1:]),
        zlib.crc32(name.encode()) % MONOGRAM_COLOURS,
    )
