"""The tags that divide a game's level_up.html into pages. They are loaded in all templates."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.advancement.forms import StepForm
from campaigns.advancement.pick_boxes import PickBoxes, PickerPage
from campaigns.advancement.wizard import REVIEW, Wizard, WizardPage

register = template.Library()


@register.simple_block_tag(takes_context=True)
def wizard_page(
    context: Context,
    content: SafeString | Callable[[], SafeString],
    key: str,
    title: str,
    *,
    steps: str = "",
    left: object = "",
    can_spend: object = None,
    done: object = None,
    moves_on: bool = False,
    opens: bool = False,
) -> str:
    """Add a page to the level-up form, which draws it. docs/adding-a-game.md describes the arguments."""
    wizard: Wizard = context["wizard"]
    names = steps.split()
    is_done = any(name in wizard.picked for name in names) if done is None else bool(done)
    wizard.game_pages.append(
        WizardPage(
            key=key,
            title=title,
            html=content,
            note=f"{left} left" if left else "",
            can_spend=bool(left if can_spend is None else can_spend),
            is_done=is_done and not left,
            forms=names,
            moves_on=moves_on,
            opens=opens,
        )
    )
    return ""


@register.simple_tag(takes_context=True)
def wizard_page_from(
    context: Context, template_name: str, key: str, title: str, *, steps: str = "", **arguments: Any
) -> str:
    """Add a page that is drawn from a template only while it is shown, or one of its forms is typed in.

    Its other arguments are those of `wizard_page`.
    """
    values = {str(name): value for name, value in context.flatten().items()}
    draw = partial(render_to_string, template_name, values)
    is_typed = any(is_typed_in(context["forms"].get(each)) for each in steps.split())
    return wizard_page(context, draw() if is_typed else draw, key, title, steps=steps, **arguments)


@register.simple_tag(takes_context=True)
def wizard_page_of(context: Context, template_name: str, page: Any) -> str:
    """Call `wizard_page_from` for a page whose attributes are that tag's arguments."""
    return wizard_page_from(
        context,
        template_name,
        page.key,
        page.title,
        steps=page.forms,
        left=page.left,
        can_spend=page.can_spend,
        done=page.has_picks,
        moves_on=page.moves_on,
        opens=page.opens,
    )


@register.filter
def is_typed_in(form: StepForm | None) -> bool:
    return bool(form and (form.is_in_use or form.is_filled_in()))


@register.filter
def picker_page(pick_boxes: PickBoxes, picker: object) -> PickerPage:
    """Return the rows of a game's picker that the form shows."""
    return PickerPage(pick_boxes, picker)


@register.simple_tag
def wizard_button_attrs(key: str) -> str:
    """Return the attributes that make a `<button>` of the level-up form show the page with this key."""
    return format_html(
        'name="page" value="{}" formaction="#{}"', key, key if key == REVIEW.key else f"page-{key}"
    )


@register.simple_tag(takes_context=True)
def open_if_needed(context: Context, form: StepForm) -> str:
    """Return `open` for the `<details>` around a step's form, if the player must see that form.

    Typed text alone opens it only in a whole page. In an answer to htmx, the player may have moved on.
    """
    must_be_seen = form.is_in_use or context["wizard"].form_to_show == form.key
    return "open" if must_be_seen or (form.is_filled_in() and not context["request"].htmx) else ""
