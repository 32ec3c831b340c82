from django import forms
from django.http import QueryDict

from campaigns.common.forms import NameField


class ConfirmNameForm(forms.Form):
    name = NameField()

    def __init__(self, name: str, data: QueryDict | None) -> None:
        super().__init__(data)
        self.expected = name
        self.fields["name"].label = f"Type “{name}” to confirm"

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if _normalize(typed) != _normalize(self.expected):
            raise forms.ValidationError(f"That isn't “{self.expected}”, so nothing was deleted.")
        return typed


def _normalize(name: str) -> str:
    """Ignore case and curly apostrophes, which a phone's keyboard adds."""
    return name.casefold().replace("’", "'")
