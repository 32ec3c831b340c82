"""The form for a whole game, as TOML that is typed or uploaded."""

from django import forms

from campaigns.game_editor.game_sources import GameFileField


class GameTextForm(forms.Form):
    text = forms.CharField(
        label="The game",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 24, "spellcheck": "false", "wrap": "off", "autocapitalize": "none"}),
        help_text="To rename something and keep its values, use the forms.",
    )
    file = GameFileField(
        "Or upload a game file",
        "It replaces the text. You see what its library rows would change before you save.",
    )
