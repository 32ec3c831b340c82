"""The tags for pieces of HTML that many pages repeat. They are loaded in all templates.

A tag's spare keyword arguments become attributes of its element, with hyphens for underscores.
"""

import json
from collections.abc import Iterable, Sequence

from django import template
from django.forms.utils import flatatt
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from campaigns.common.templatetags.look import icon
from rules.engine.names import MAX_NAME

register = template.Library()


def _flattened(attributes: dict[str, object]) -> str:
    return flatatt({key.replace("_", "-"): value for key, value in attributes.items()})


def _element(name: str, content: object, attributes: dict[str, object]) -> str:
    return format_html("<{0}{1}>{2}</{0}>", name, _flattened(attributes), content)


@register.simple_block_tag(takes_context=True)
def post_form(context: Context, content: str, view: str = "", *args: object, **attributes: object) -> str:
    """Render a form with its CSRF token. It posts to the URL of `view` with `args`, or else to its page."""
    token = format_html('<input type="hidden" name="csrfmiddlewaretoken" value="{}">', context["csrf_token"])
    action = reverse(view, args=args) if view else None
    return _element("form", token + content, {"method": "post", "action": action} | attributes)


@register.simple_tag(takes_context=True)
def post_button(context: Context, label: str, view: str, *args: object, **attributes: object) -> str:
    """Render a button in a form of its own, which posts to the URL of `view` with `args`."""
    return post_form(context, _element("button", label, attributes), view, *args)


@register.simple_tag
def link_button(
    label: str, view: str, *args: object, look: str = "", icon_name: str = "", **attributes: object
) -> str:
    """Render a link to `view` that looks like a button. `look` may be "primary" or "quiet"."""
    content = format_html("{}{}", icon(icon_name) if icon_name else "", label)
    own = {"class": f"button {look}".strip(), "href": reverse(view, args=args)}
    return _element("a", content, own | attributes)


@register.simple_tag
def checkbox(name: str, value: object, checked: object) -> str:
    """Render a checkbox without its label."""
    attributes = {"name": name, "value": value, "checked": bool(checked)}
    return format_html('<input type="checkbox"{}>', flatatt(attributes))


@register.simple_tag
def search_box(name: str, value: str, placeholder: str, label: str) -> str:
    """Render the text box of a list's search. `label` is for screen readers."""
    attributes = {"name": name, "value": value, "maxlength": MAX_NAME, "placeholder": placeholder}
    return format_html('<input type="search"{} aria-label="{}">', flatatt(attributes), label)


@register.simple_tag
def paragraph(text: object, **attributes: object) -> str:
    """Render a text as a `<p>`, or nothing if it is empty."""
    return _element("p", text, attributes) if text else ""


@register.simple_tag
def paragraphs(texts: Iterable[object] | None, **attributes: object) -> str:
    """Render each text as a `<p>`."""
    if not texts:
        return ""
    shared = _flattened(attributes)
    return format_html_join("\n", "<p{}>{}</p>", ((shared, text) for text in texts if text))


@register.simple_block_tag
def definition(content: str, term: str, **attributes: object) -> str:
    """Render one item of a `<dl>`: the term, and the tag's content as its value."""
    return _element("div", format_html("<dt>{}</dt> <dd>{}</dd>", term, content), attributes)


@register.simple_block_tag
def card(content: str, title: str, look: str = "", **attributes: object) -> str:
    """Render a section as a card with a heading. `look` has any more classes, such as "accent"."""
    headed = format_html("<h2>{}</h2>{}", title, content)
    return _element("section", headed, {"class": f"card {look}".strip()} | attributes)


@register.simple_block_tag
def sheet_list(content: str, title: str) -> str:
    """Render one of a sheet's `.blocks`: a heading, and a list of the tag's `<li>` elements."""
    return format_html('<div class="block"><h3>{}</h3><ul>{}</ul></div>', title, content)


@register.simple_block_tag
def stepper(
    content: str,
    label: str,
    minimum: int | None = None,
    maximum: int | None = None,
    values: Sequence[str] = (),
) -> str:
    """Put a − and a + button round the tag's text box. The page must include common/stepper_files.html.

    The buttons count from `minimum` to `maximum`, or else go through `values`, such as die codes.
    """
    button = '<button type="button" value="{}" aria-label="{} {}">{}</button>'
    lower, higher = format_html(button, -1, "Lower", label, "−"), format_html(button, 1, "Raise", label, "+")
    limits = {"data_min": minimum, "data_max": maximum, "data_values": json.dumps(values) if values else None}
    return _element(
        "div", format_html("{}{}{}", lower, content, higher), {"class": "number-stepper", **limits}
    )


@register.simple_block_tag
def capture(content: str) -> str:
    """Return the tag's content, which `{% capture as NAME %}` stores so that a page can show it twice."""
    return mark_safe(content.strip())
