"""Template tags for a sheet's marks and resets. They are loaded in all templates, and can't be cached."""

from django import template
from django.template import Context

register = template.Library()


@register.inclusion_tag("play/mark_with_copies.html", takes_context=True)
def mark(context: Context, key: str) -> dict[str, object]:
    """Render a mark and its copies, with buttons if the reader may change them. A hidden mark is nothing."""
    play = context["play"]
    return {
        "mark_value": play.marks.get(key),
        "character": play.character,
        "can_play": play.can_play,
        "mark_url": play.mark_url,
        "id_prefix": play.character.pk,
        # Django takes long to find that a variable is missing.
        "on_screen": "",
        "amount": None,
    }


@register.inclusion_tag("play/reset_button.html", takes_context=True)
def reset_button(context: Context, name: str, label: str = "") -> dict[str, object]:
    """Render the button of one of the game's resets, or nothing for a reader who can't play."""
    play = context.get("play")
    return {"play": play, "name": name, "label": label or name}
