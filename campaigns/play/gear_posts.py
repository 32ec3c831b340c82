"""Reading what was tapped in a list of gear, on a sheet or in the stash, and calling its operation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django import forms

from campaigns.characters.access import visible_characters
from campaigns.characters.models import Character
from campaigns.common.forms import read_id, refusal_on_form
from campaigns.common.repeated_posts import run_once
from campaigns.play.forms.gear import AmountForm, GearForm, GearList, NewGearForm
from campaigns.play.gear import (
    GearHolder,
    add_gear,
    count_gear,
    edit_gear,
    hand_over_gear,
    recipients_for,
    remove_gear,
)
from campaigns.play.models import GearItem
from campaigns.play.models.gear import with_count
from campaigns.players.models import User
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal

# The names of the buttons that count, hand over or remove a line. Any other adds or edits one.
AMOUNT_BUTTONS = {"count_by", "hand_over", "remove"}
SIGNS = {"1": 1, "-1": -1}


def gear_list_of(
    holder: GearHolder, refused: forms.Form | None = None, item_id: int = 0, *, search: str = ""
) -> GearList:
    """Return the list to show. In a large campaign, `search` finds whom the stash's gear can be handed to."""
    recipients, roster = ([], None) if holder.character else recipients_for(holder.seat, search)
    return GearList(list(holder.items), refused, item_id, recipients, roster)


def apply_gear_post(request: Request, holder: GearHolder) -> GearList:
    """Make the posted change, and return the list as it is afterwards, with the form if that was refused."""
    item_id, search = read_id(request.POST.get("item")), request.GET.get("search", "")
    item = holder.items.filter(pk=item_id).first()
    form: forms.Form
    if AMOUNT_BUTTONS & request.POST.keys():
        form = AmountForm(request.POST)
    elif item:
        form = GearForm(item, request.POST)
    else:
        # What was typed for a line that is gone stays in the form for a new one.
        form = NewGearForm(request.POST)
    with refusal_on_form(form):
        if operation := _operation(request, holder, item, form):
            result = run_once(request, operation)
            return replace(
                gear_list_of(holder, search=search), done=result if isinstance(result, str) else ""
            )
    return gear_list_of(holder, form, item_id, search=search)


def _operation(
    request: Request, holder: GearHolder, item: GearItem | None, form: forms.Form
) -> Callable[[], object] | None:
    """Return the operation of the button that was pressed, or None if the form has errors."""
    data, actor = request.POST, request.user
    if item is None and "item" in data:
        # This says where the line went, unless the tap is a repeat of the one that moved it.
        return partial(holder.find, read_id(data.get("item")))
    if not form.is_valid():
        return None
    values = form.cleaned_data
    if isinstance(form, NewGearForm):
        details = {name: values[name] for name in ("name", "count", "note")}
        return partial(add_gear, actor=actor, rolls_text=form.rolls_text, **holder.fields, **details)
    if item and isinstance(form, GearForm):
        return partial(edit_gear, item=item, actor=actor, edits=form.edits())
    if item and "remove" in data:
        return partial(remove_gear, item=item, actor=actor, seen_count=read_id(data.get("remove")))
    if item and "hand_over" in data:
        character = holder.character or _recipient(holder, read_id(data.get("hand_over")))
        return partial(_hand_over, item, character, actor, values["amount"])
    if item and (sign := SIGNS.get(data.get("count_by", ""))):
        return partial(count_gear, item=item, actor=actor, by=sign * values["amount"])
    raise Refusal("This form is out of date. Reload the page.")


def _hand_over(item: GearItem, character: Character, actor: User, count: int) -> str:
    """Hand over some of a line, and return the sentence that says where it went."""
    hand_over_gear(item=item, character=character, actor=actor, count=count)
    gear = with_count(item.name, count)
    return f"You put {gear} in the stash." if item.character_id else f"You handed {gear} to {character}."


def _recipient(holder: GearHolder, character_id: int) -> Character:
    if character := visible_characters(holder.seat).filter(pk=character_id).first():
        return character
    raise Refusal("That character isn't in the party any more. Choose another.")
