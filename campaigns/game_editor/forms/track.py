from campaigns.game_editor.forms.base import Heading, PartForm, formula, menu
from rules.games.custom.constructs.track import Track

STYLES = {"count": "A count, from 0 up", "boxes": "Boxes to tick", "remaining": "What remains, as hit points"}


class TrackForm(PartForm):
    construct = Track
    heading = Heading("What do they mark in play?", "Wounds, stress, hit points left.", "a track")
    name_example = "Such as Wounds."

    show = menu("Shown as", STYLES)
    max = formula("Maximum", "A number, or a formula such as 3 + Might.")
