from django import forms

from campaigns.common.forms import NameField


class TokenForm(forms.Form):
    name = NameField(help_text="What will use it, such as “Discord bot”.")
    can_write = forms.BooleanField(
        label="Let it make changes",
        required=False,
        help_text="It can then level up, award and approve wherever you can. Otherwise it is read-only.",
    )
