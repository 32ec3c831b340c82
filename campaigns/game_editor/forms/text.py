from campaigns.game_editor.forms.base import Heading, PartForm
from rules.games.custom.constructs.text import Text


class TextForm(PartForm):
    construct = Text
    heading = Heading(
        "What do they write about?", "Free text on each sheet, such as an Ambition.", "a text", is_rare=True
    )
    name_example = "Such as Ambition."
