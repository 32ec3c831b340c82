from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.campaign.models import Seat
from campaigns.campaign.open_forms import follow_game_change
from campaigns.characters.models import Character
from campaigns.common.editing import EditForm
from campaigns.common.forms import MAX_NOTES, LineField, MultilineField, NameField, WholeNumberField
from campaigns.play.models import MAX_GEAR_NOTE, GearItem
from campaigns.play.recording import RollOptions
from campaigns.play.texts import texts_of
from rules.engine.forms import field_key
from rules.engine.formulas.parsing import MAX_LENGTH as MAX_FORMULA
from rules.engine.marks import COUNTER_STYLES, Counter, maximum_mistake
from rules.engine.numbers import LARGEST
from rules.engine.play_dice import Modifier
from rules.engine.refusals import Refusal
from rules.engine.renames import Renames, key_after

MAX_MODIFIER = 20


def _box(example: str) -> forms.TextInput:
    return forms.TextInput({"placeholder": example, "autocomplete": "off", "autocapitalize": "off"})


class FormulaForm(forms.Form):
    formula = LineField(max_length=MAX_FORMULA, widget=_box("2d6+1"))
    label = NameField(required=False, widget=_box("What it is for"))
    is_secret = forms.BooleanField(label="Roll in secret", required=False)

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, auto_id="roll_%s", **options)

    def options(self) -> RollOptions:
        values = self.cleaned_data.items()
        return RollOptions(**{name: value for name, value in values if name != "formula"})


class RollForm(FormulaForm):
    """The dice tray's form. Every roll button on a sheet sends it."""

    modifier = LineField(required=False, max_length=MAX_MODIFIER)

    def __init__(self, seat: Seat, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        rolling = seat.campaign.system.extras.rolling
        self.fields["formula"].required = False
        self.fields["modifier"].label = rolling.modifier_label
        self.fields["modifier"].widget = _box(rolling.modifier_example)
        if rolling.modes:
            self.fields["mode"] = forms.ChoiceField(
                label="Roll with", choices=[("", "Neither"), *rolling.modes.items()], required=False
            )

    def clean_modifier(self) -> Modifier:
        try:
            return Modifier.read(self.cleaned_data["modifier"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class MarkForm(forms.Form):
    """A tap on a mark. A box, + or − adds `by` times any typed `amount`, and a named choice sends `to`."""

    key = forms.CharField()
    by = forms.IntegerField(required=False, min_value=-1000, max_value=1000)
    to = forms.IntegerField(required=False, min_value=0, max_value=1000)
    amount = WholeNumberField(
        required=False,
        min_value=1,
        max_value=LARGEST,
        error_messages=dict.fromkeys(
            ("invalid", "min_value", "max_value"),
            f"Type a whole number from 1 to {LARGEST:,}, then tap + or −.",
        ),
    )


class CounterStyleForm(forms.Form):
    """The base of the forms for a campaign's counter and for a game's track, whose maximum is a formula."""

    show = forms.ChoiceField(label="Shown as", choices=COUNTER_STYLES)


class CounterForm(CounterStyleForm):
    name = NameField(widget=_box("Wounds"))
    maximum = WholeNumberField(label="Maximum", required=False, min_value=1, max_value=LARGEST)

    def clean(self) -> None:
        # A field with an error of its own isn't in cleaned_data.
        show, maximum = self.cleaned_data.get("show", "count"), self.cleaned_data.get("maximum", 1)
        if mistake := maximum_mistake(show, maximum):
            self.add_error("maximum", mistake)

    def counter(self) -> Counter:
        return Counter(**self.cleaned_data)


class NewGearForm(forms.Form):
    name = NameField(widget=_box("Rope"))
    count = WholeNumberField(initial=1, min_value=0, max_value=LARGEST)
    note = LineField(required=False, max_length=MAX_GEAR_NOTE, widget=_box(""))


class GearForm(EditForm, NewGearForm):
    def __init__(self, item: GearItem, data: QueryDict | None = None) -> None:
        super().__init__(item, data)
        self.auto_id = f"gear{item.pk}_%s"


@dataclass(frozen=True)
class GearList:
    """A character's gear as its sheet shows it: each line with the form that edits it."""

    items: Sequence[GearItem]
    # A form that was refused, and its item. If it has none, or that is gone, it becomes the form to add one.
    refused: forms.Form | None = None
    refused_item: GearItem | None = None

    @property
    def lines(self) -> list[tuple[GearItem, forms.Form]]:
        return [
            (item, self.refused if self.refused and item == self.refused_item else GearForm(item))
            for item in self.items
        ]

    @property
    def new_form(self) -> forms.Form:
        return self.refused if self.refused and self.refused_item not in self.items else NewGearForm()


class NotesForm(EditForm):
    notes = MultilineField(
        required=False, max_length=MAX_NOTES, rows=6, help_text="Only for its player and the GMs."
    )
    gm_notes = MultilineField(label="Private notes, for GMs only", required=False, max_length=MAX_NOTES)

    def __init__(self, character: Character, data: QueryDict | None = None, *, is_gm: bool) -> None:
        super().__init__(character, data, without=() if is_gm else ("gm_notes",))
        for field in self.fields.values():
            field.widget.attrs["data-shows-saved"] = data is None


class TextsForm(EditForm):
    def __init__(self, character: Character, data: QueryDict | None) -> None:
        data, self.game_changes = follow_game_change(character.campaign, data, "(initial-)?", self._key_after)
        super().__init__(character, data)
        for title, text in texts_of(character).items():
            self.fields[field_key(title)] = MultilineField(
                label=title, required=False, show_hidden_initial=True
            )
            self.initial[field_key(title)] = text

    def _key_after(self, renames: Renames, key: str, text: str) -> tuple[str, str]:
        return key_after(renames, "text", key), text
