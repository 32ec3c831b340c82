"""The name that an account may show in place of its username. It is kept in `User.first_name`."""

import unicodedata

from django import forms

from campaigns.common.forms import LineField
from rules.engine.names import clean_line
from rules.engine.refusals import InvalidValue

MAX_ACCOUNT_NAME = 40
# Characters of these bidirectional classes could reorder the username that is shown after a name.
DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class AccountNameField(LineField):
    def __init__(self, *, label: str, help_text: str) -> None:
        super().__init__(label=label, help_text=help_text, required=False, max_length=MAX_ACCOUNT_NAME)

    def validate(self, name: str) -> None:
        if not name:
            return
        try:
            clean_line(name, MAX_ACCOUNT_NAME)
        except InvalidValue as error:
            raise forms.ValidationError(f"This {error}.") from None
        if DIRECTION_CONTROLS.intersection(map(unicodedata.bidirectional, name)):
            raise forms.ValidationError("This has a character that can't be shown.")
        if not any(char.isalnum() for char in name):
            raise forms.ValidationError("A name needs a letter or a digit.")
