from campaigns.game_editor.forms.base import Heading, PartForm
from campaigns.game_editor.forms.fields import formula, line
from rules.games.custom.constructs.check import Check


class CheckForm(PartForm):
    construct = Check
    heading = Heading(
        "What must always hold?",
        "A rule about the whole sheet, checked after a level-up.",
        "a check",
        is_rare=True,
    )

    requires = formula("This must hold", "Such as SUM(Skills) <= 5 * Level.")
    otherwise = line("If not, say")
