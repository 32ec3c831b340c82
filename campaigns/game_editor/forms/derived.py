from campaigns.game_editor.forms.base import Heading, PartForm
from campaigns.game_editor.forms.fields import formula, shown, typed
from rules.games.custom.constructs.derived import Derived


class DerivedForm(PartForm):
    construct = Derived
    heading = Heading(
        "What is worked out from their stats?",
        "A number such as Defence, worked out by a formula.",
        "a derived number",
    )
    name_example = "Such as Defence."

    def add_fields(self) -> None:
        field = formula("Formula", "Such as 2 + Grace, or 1 + FLOOR([Hit points] / 10).")
        self.add("formula", field, shown(self.part) if self.was else "", ())

    def to_part(self) -> int | str:
        return typed(self.cleaned_data["formula"])
