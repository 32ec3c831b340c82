"""Forms for what a character has beside its sheet."""

from django import forms

from campaigns.widgets.plain import KeyField, NameField, StoryField


class NameForm(forms.Form):
    name = NameField(label="Character's name")


class NewCharacterForm(NameForm):
    key = KeyField()
    story = StoryField(label="Who are they?", required=False, help_text="Looks, origin, anything. Optional.")


class GMNewCharacterForm(NewCharacterForm):
    for_guest = forms.BooleanField(label="For a guest with no account", required=False)


class StoryForm(forms.Form):
    story = StoryField(required=False, rows=6)
