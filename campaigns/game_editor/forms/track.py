from django import forms

from campaigns.game_editor.forms.base import Heading, PartForm, formula
from campaigns.play.forms import CounterStyleForm
from rules.engine.marks import COUNTER_STYLES
from rules.games.custom.constructs.track import Track


class TrackForm(PartForm, CounterStyleForm):
    construct = Track
    heading = Heading("What do they mark in play?", "Wounds, stress, hit points left.", "a track")
    name_example = "Such as Wounds."

    max = formula("Maximum", "A number, or a formula such as 3 + Might.")

    def add_fields(self) -> None:
        # The menu keeps a style that only the game's text can give, such as a clock.
        if (show := self.initial["show"]) not in COUNTER_STYLES:
            self.fields["show"] = forms.ChoiceField(
                label="Shown as", choices=COUNTER_STYLES | {show: show.capitalize()}
            )
