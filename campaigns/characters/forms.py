"""Forms for what a character has beside its sheet."""

from django import forms
from django.http import QueryDict

from campaigns.characters.models import Character
from campaigns.players.models import User
from campaigns.widgets.editing import EditForm
from campaigns.widgets.plain import MAX_NOTES, NameField, OnceForm, StoryField
from rules.engine.limits import MAX_FILE_BYTES, MEGABYTE
from rules.engine.refusals import Refusal


class NewCharacterForm(OnceForm):
    name = NameField(label="Character's name")
    story = StoryField(label="Who are they?", required=False, help_text="Looks, origin, anything. Optional.")


class GuestField(forms.Form):
    for_guest = forms.BooleanField(label="For a guest with no account", required=False)


class GMNewCharacterForm(GuestField, NewCharacterForm):
    pass


class ImportForm(OnceForm):
    file = forms.FileField(
        label="Character file",
        required=False,
        allow_empty_file=True,
        help_text=f"A .json file, up to {MAX_FILE_BYTES // MEGABYTE} MB.",
    )
    text = forms.CharField(
        label="Or paste its text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )
    name = NameField(label="Character's name", required=False, help_text="Leave it blank to use the file's.")

    def contents(self) -> bytes:
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file and text.strip():
            raise Refusal("Choose a file or paste its text, but not both.")
        if not (file or text.strip()):
            raise Refusal("Choose a character file, or paste its text.")
        contents: bytes = file.read(MAX_FILE_BYTES + 1) if file else text.encode()
        return contents


class GMImportForm(GuestField, ImportForm):
    pass


class DetailsForm(EditForm):
    name = NameField(label="Character's name")
    description = StoryField(required=False, help_text="The party can read this.")
    notes = StoryField(required=False, max_length=MAX_NOTES, rows=5, help_text="For the player and the GMs.")
    gm_notes = StoryField(
        label="Private notes", required=False, max_length=MAX_NOTES, help_text="Only GMs see these."
    )
    is_private = forms.BooleanField(
        label="Keep this character private",
        required=False,
        help_text="The other players won't see the character, its sheet or its history.",
    )


class HandOverForm(forms.Form):
    def __init__(self, character: Character, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.fields["player"] = forms.ModelChoiceField(
            User.objects.filter(seats__campaign=character.campaign_id).order_by("username"),
            label="Played by",
            required=False,
            empty_label="A guest with no account",
            initial=character.player_id,
            help_text="The notes go with the character. Proposals that are still open are withdrawn.",
        )


class MarkForm(forms.Form):
    key = forms.CharField()
    by = forms.IntegerField(required=False, min_value=-1000, max_value=1000)
    to = forms.IntegerField(required=False, min_value=0, max_value=1000)


class StoryForm(forms.Form):
    story = StoryField(required=False, rows=6)
