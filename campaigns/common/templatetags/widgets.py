"""The tags from which every game's templates are built. They are loaded in all templates."""

import json
import zlib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode

from campaigns.common.fingerprints import fingerprint
from campaigns.common.widgets.fields import Field
from campaigns.common.widgets.shapes import Kind
from rules.engine.catalog import ItemKey, item_key
from rules.engine.dice import AnyDiceStep
from rules.engine.draft import AnyDraft, Offer
from rules.engine.facts import Change
from rules.engine.house_rules import BaseHouseRules
from rules.engine.play_state import PlayState
from rules.engine.step import AnySheet
from rules.engine.system import AnySystem
from rules.engine.words import join_words, percent

register = template.Library()

# Past this many, dots or boxes are harder to read than the number beside them.
MAX_TALLY = 20


@register.filter
def template_for(system: AnySystem, name: str) -> list[str]:
    """Return the template names for `{% include %}` to try: the game's own, then the default."""
    return [f"games/{system.slug}/{name}.html", f"games/default/{name}.html"]


@register.filter
def partials(templates: Iterable[str], name: str) -> list[str]:
    """Return the name of one partial in each of these templates."""
    return [f"{template_name}#{name}" for template_name in templates]


@register.inclusion_tag("common/sheet.html")
def show_sheet(
    system: AnySystem, house: BaseHouseRules, sheet: AnySheet, draft: AnyDraft | None = None, **extra: object
) -> dict[str, object]:
    """Render a sheet with its game's template. A preview passes `changes`, and the sheet page a `draft`.

    `notes` are the ItemNotes that open when a name is tapped. A character's present sheet has its `paper`,
    which brings them, and their own page `play`. `jumps` are the links that a page adds to the row of a long
    sheet's sections. Without any there is no such row, so that one page can have several sheets. A sample of
    no character can pass a `play_state`, to show where buttons and texts go.
    """
    play: Any = extra.get("play")
    paper: Any = extra.get("paper")
    notes: Any = (paper.notes if paper else extra.pop("notes", None)) or []
    can_play, sections = bool(play and play.can_play), system.presentation.sheet_sections
    state: Any = extra.pop("play_state", PlayState())
    if sections and paper:
        state = PlayState(paper.shown_marks, paper.character.texts, can_play)
    links_to: Any = extra.pop("links_to", None) or None
    shown_how = can_play, bool(extra.get("jumps")), links_to and links_to.pk, extra.get("changes")
    return {
        "system": system,
        "sheet": sheet,
        "house": house,
        "can_play": can_play,
        # The campaign that the [[links]] in descriptions lead into, for a reader who is in it.
        "links_to": links_to,
        "cache_key": fingerprint([system.slug, house.digest, sheet.to_json(), notes, shown_how]),
        "notes": {note.key: note for note in notes},
        # A template calls these two only for a part that isn't cached.
        "layout": cache(lambda: system.presentation.sheet_layout(sheet, house)),
        "facts": lambda: list(system.rules.facts(sheet, house)),
        "sheet_sections": sections and sections(sheet, house, state),
        "changes": None,
        "offers": draft and system.presentation.sheet_offers(draft),
        **extra,
    }


@register.simple_tag(takes_context=True)
def item(context: Context, kind: str, name: str, group: str = "") -> str:
    """Render an item's name, which opens its description when tapped. `group` is its Fact's group."""
    marker = change_marker(context, group, name)
    if note := context["notes"].get(item_key(kind, name)):
        shown = {"name": name, "note": note, "marker": marker} | _reader_of(context)
        return render_to_string("common/item.html", shown)
    return format_html("<span>{} {}</span>", name, marker)


@register.filter
def describes(notes: Mapping[ItemKey, object], thing: Any) -> bool:
    """Return whether a sheet's notes have one for a thing, which has a `kind` and a `name`."""
    return item_key(thing.kind, thing.name) in notes


@register.inclusion_tag("common/item.html", takes_context=True)
def item_text(context: Context, kind: str, name: str) -> dict[str, object]:
    """Render what a thing does, under a heading that names it."""
    note = context["notes"].get(item_key(kind, name))
    return {"name": f"About {name}", "note": note} | _reader_of(context)


def _reader_of(context: Context) -> dict[str, object]:
    """Return what a description's dice and links depend on."""
    return {name: context.get(name) for name in ("can_play", "links_to")}


@register.inclusion_tag("common/field.html")
def field(field: Field, label: str = "", plain: bool = False) -> dict[str, object]:
    """Render any field of a RulesForm, with its nested fields. `plain` ignores the field's custom widget."""
    return {"field": field, "shape": field.shape, "label": label or field.shape.label, "plain": plain}


@register.inclusion_tag("common/rows.html")
def rows(field: Field) -> dict[str, object]:
    """Render only the rows of a list or map field, and the button that adds one."""
    return {"field": field}


@register.simple_tag
def choice_input(field: Field, value: str, **attributes: object) -> str:
    """Render the checkbox or radio button for one of a field's values, where a game draws its own label."""
    is_checkbox = field.shape.kind is Kind.CHECKBOXES
    is_chosen = value in field.typed.values if is_checkbox else value == field.text
    own = {"type": "checkbox" if is_checkbox else "radio", "name": field.path, "value": value}
    return format_html("<input{}>", flatatt(own | {"checked": is_chosen} | attributes))


@register.filter
def beside(refusal: object, name: str) -> str:
    """Return a refusal as it reads next to a thing's name: "Needs Dwarf." for "Stone Gut: Needs Dwarf."."""
    return str(refusal).removeprefix(f"{name}: ")


@register.inclusion_tag("common/offer.html")
def offer(offer: Offer, label: str = "", detail: object = "", action: str = "") -> dict[str, object]:
    """Render a line of the level-up form: the label, the price or refusal, and the pick button."""
    return {"offer": offer, "label": label or offer.step.describe(), "detail": detail, "action": action}


@register.inclusion_tag("common/chips.html")
def chips(offers: Iterable[Offer], back_to: str = "") -> dict[str, object]:
    """Render similar offers as small buttons, with the refused ones grouped by reason."""
    labelled = [(dict(offer.step)["name"], offer) for offer in offers]
    refused: dict[str, list[str]] = {}
    for label, offer in labelled:
        if not offer.enabled:
            refused.setdefault(beside(offer.reason, label), []).append(label)
    enabled = [pair for pair in labelled if pair[1].enabled]
    return {"enabled": enabled, "refused": refused.items(), "back_to": back_to}


@register.simple_tag
def pick_attrs(offer: Offer, back_to: str = "") -> str:
    """Return the attributes that make a `<button>` of the level-up form pick an offer.

    Without JavaScript the page loads again, at the button or at the id `back_to`.
    """
    value = step_json(offer)
    own_id = f"pick-{checksum(value)}"
    attributes = 'id="{}" name="pick" value="{}" formaction="#{}"'
    return format_html(attributes, own_id, value, back_to or own_id)


@register.simple_tag
def take_attrs(offer: Offer) -> str:
    """Return the attributes that make a `<button>` on a sheet apply an offer immediately."""
    return format_html('name="pick" value="{}"', step_json(offer))


@register.simple_tag
def picker_query(offer: Offer) -> str:
    """Return the query that opens the `take` page at the picker for the name in an offer's step."""
    return urlencode({"begun": step_json(offer), "browse": f"1:{offer.step.step}.name"})


@register.filter
def checksum(text: str) -> int:
    """Return a number for an element's id, which is the same for this text in every render."""
    return zlib.crc32(text.encode())


@register.filter
def roll_query(step: AnyDiceStep, description: str = "") -> str:
    """Return the query that opens the `roll` page with a step's choices and a write-in's description."""
    begun = json.dumps(step.choices_json(), separators=(",", ":"))
    return urlencode({"begun": begun} | ({"does": description} if description else {}))


@register.filter
def item_at(named: Mapping[str, object], key: str) -> object:
    return named.get(key)


@register.filter
def step_json(offer: Offer) -> str:
    return json.dumps(offer.step.to_json(), separators=(",", ":"))


@register.simple_tag(takes_context=True)
def change_marker(context: Context, group: str, name: str) -> str:
    """Render "was …" or "new" if the previewed picks change this fact."""
    for change in context.get("changes") or ():
        if (change.group, change.name) == (group, name):
            was = "new" if change.before is None else f"was {change.before}"
            return format_html('<span class="was">{}</span>', was)
    return ""


@register.simple_tag(takes_context=True)
def stat(context: Context, name: str, value: object, css_class: str = "") -> str:
    """Render a fact that has no group, with its change marker, as one item of a `<dl>`."""
    attributes = flatatt({"class": css_class or None})
    marker = change_marker(context, "", name)
    return format_html("<div{}><dt>{}</dt> <dd>{} {}</dd></div>", attributes, name, value, marker)


@register.filter
def in_group(changes: Iterable[Change] | None, group: str) -> list[Change]:
    return [change for change in changes or () if change.group == group]


@register.simple_tag
@lru_cache
def tally(kind: str, filled: int, empty: int = 0) -> str:
    """Render a number as dots or boxes. Screen readers skip them, so give those the number too."""
    if not 0 < filled + empty <= MAX_TALLY:
        return ""
    icons = format_html_join("", '<i class="{}"></i>', [("on",)] * filled + [("off",)] * empty)
    return format_html('<span class="tally {}" aria-hidden="true">{}</span>', kind, icons)


register.filter("join_words", join_words)
register.filter("percent", percent)
