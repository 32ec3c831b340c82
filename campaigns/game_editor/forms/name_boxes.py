"""Fields for the name of something in the game. Where there are many, a box searches in place of a menu."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django import forms

from campaigns.common.forms import LineField
from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.forms.fields import line
from campaigns.game_editor.parts import names_of_kind
from campaigns.game_editor.things import things_of
from rules.engine.model import Json
from rules.games.custom.constructs.group import Group

LONGEST_MENU = 30


def names_offered(definition: Json, kinds: Sequence[str], group: str = "") -> list[str]:
    """Return the names of these kinds or, with a group, those of its things."""
    if group:
        return list(things_of(group, Group.parts_in(definition).get(group, {"names": []})))
    return list(dict.fromkeys(names_of_kind(definition, *kinds)))


def name_box(label: str, *kinds: str, group: str = "", help_text: str = "") -> LineField:
    """Return a box that takes any name. name_boxes.js suggests the game's own as one types."""
    query = urlencode({"kind": kinds, "group": group}, doseq=True)
    return line(label, help_text, list="name-suggestions", **{"data-suggests": query})


def name_menu(form: PartForm, label: str, *kinds: str, group: str = "", help_text: str = "") -> LineField:
    """Return a menu of the game's names, or a box if there are too many for a menu."""
    names = names_offered(form.definition, kinds, group)
    if len(names) > LONGEST_MENU:
        return name_box(label, *kinds, group=group, help_text=help_text)
    widget = forms.Select(choices=[("", "—"), *((name, name) for name in names)])
    return LineField(label=label, help_text=help_text, required=False, widget=widget)
