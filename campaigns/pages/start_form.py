"""The form that starts a campaign."""

from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from campaigns.campaign.forms import EarlierCountField
from campaigns.common.forms import NameField
from campaigns.common.time_zones import TimeZoneSelect, time_zones
from campaigns.game_editor.game_sources import FILE, GameChoice, GameFileField, GameSources, current_slug
from campaigns.players.models import User
from rules.systems import SYSTEMS


class GameField(forms.ChoiceField):
    """Takes a starter's former slug, from a link or a form, as the starter that replaced it."""

    def to_python(self, value: Any) -> str:
        return current_slug(super().to_python(value) or "")

    def prepare_value(self, value: Any) -> str:
        return self.to_python(value)


class StartForm(forms.Form):
    name = NameField(label="Campaign name")
    game = GameField()
    file = GameFileField("Its file", "Its library comes with it.")
    played_before = EarlierCountField(
        "If you are in mid-campaign. With 12, your next game session is number 13."
    )
    time_zone = forms.ChoiceField(choices=time_zones, widget=TimeZoneSelect({"data-local-zone": True}))

    def __init__(self, gm: User, *args: Any) -> None:
        super().__init__(*args)
        if self.data.get("game") != FILE:
            # A browser still sends a file that was chosen before another game was ticked.
            self.files = MultiValueDict()
        self.sources = GameSources(gm)
        starters = self.sources.starter_choices()
        self.fields["game"].initial = starters[0].value
        self.choices = {
            "Ready to play, and yours to change": starters,
            "Built in": [
                GameChoice(slug, each.title, each.pitch, each.edition_note)
                for slug, each in SYSTEMS.items()
                if not each.is_editable
            ],
            "Any other game": self.sources.other_choices(),
        }
        self.fields["game"].choices = [each[:2] for group in self.choices.values() for each in group]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        has_file = self.cleaned_data.get("file") or "file" in self.errors
        if self.cleaned_data.get("game") == FILE and not has_file:
            self.add_error("file", "Choose the game's file.")
        return self.cleaned_data
