"""Forms for a character's details other than its sheet."""

from django import forms
from django.http import QueryDict

from campaigns.characters.models import Character
from campaigns.common.editing import EditForm
from campaigns.common.forms import MAX_NOTES, IdempotentForm, MultilineField, NameField
from campaigns.players.models import User
from rules.engine.spelling import in_dictionary_order


class NewCharacterForm(IdempotentForm):
    name = NameField(label="Character's name")
    story = MultilineField(
        label="Who are they?", required=False, help_text="Looks, origin, anything. Optional."
    )


class GuestFormMixin(forms.Form):
    for_guest = forms.BooleanField(label="For a guest with no account", required=False)


class GMNewCharacterForm(GuestFormMixin, NewCharacterForm):
    pass


class DetailsForm(EditForm):
    name = NameField(label="Character's name")
    description = MultilineField(required=False, help_text="The party can read this.")
    notes = MultilineField(
        required=False, max_length=MAX_NOTES, rows=5, help_text="For the player and the GMs."
    )
    gm_notes = MultilineField(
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
        members = User.objects.filter(seats__campaign=character.campaign_id)
        self.fields["player"] = player = forms.ModelChoiceField(
            members,
            label="Played by",
            required=False,
            initial=character.player_id,
            help_text="The notes go with the character. Proposals that are still open are withdrawn.",
        )
        by_name = [(each.pk, str(each)) for each in in_dictionary_order(members)]
        player.choices = [("", "A guest with no account"), *by_name]


class StoryForm(EditForm):
    story = MultilineField(required=False, rows=6)
