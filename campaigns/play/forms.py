from django import forms
from django.http import QueryDict

from campaigns.characters.models import Character
from campaigns.common.editing import EditForm
from campaigns.common.forms import MultilineField
from campaigns.play.texts import texts_of
from rules.engine.forms import field_key


class MarkForm(forms.Form):
    key = forms.CharField()
    by = forms.IntegerField(required=False, min_value=-1000, max_value=1000)
    to = forms.IntegerField(required=False, min_value=0, max_value=1000)


class TextsForm(EditForm):
    def __init__(self, character: Character, data: QueryDict | None) -> None:
        super().__init__(character, data)
        for title, text in texts_of(character).items():
            self.fields[field_key(title)] = MultilineField(
                label=title, required=False, show_hidden_initial=True
            )
            self.initial[field_key(title)] = text
