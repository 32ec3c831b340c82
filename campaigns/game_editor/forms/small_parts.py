"""The forms for every part but a group."""

from campaigns.game_editor.forms.base import Fieldset, PartForm, formula, line, menu, shown, table, typed
from campaigns.game_editor.forms.rule_fields import AmountRows, RuleFields
from campaigns.game_editor.parts import ABOUT
from rules.engine.model import Json
from rules.games.custom.definition import ACCENTS

TRACK_STYLES = {
    "count": "A count, from 0 up",
    "boxes": "Boxes to tick",
    "remaining": "What remains, as hit points",
}


def unless(value: object, default: object) -> object:
    """Return the value, or None if the definition can leave it out."""
    return None if value == default else value


class AboutForm(PartForm):
    section = ABOUT

    def add_fields(self) -> None:
        self.add_plain("title", line("The game's name"))
        self.add_plain("gm_title", line("What it calls the GM"), "GM")
        self.add_plain("accent", menu("Colour", {each: each.capitalize() for each in ACCENTS}), ACCENTS[0])
        self.add_plain("credit", line("Credit", "Who made it. This is at the foot of every page."))

    def to_part(self) -> Json:
        given = self.cleaned_data
        return {"title": given["title"]} | table(
            gm_title=unless(given["gm_title"], "GM"),
            credit=given["credit"],
            accent=unless(given["accent"], ACCENTS[0]),
        )


class BalanceForm(PartForm):
    section, name_example = "points", "Such as XP, or Skill points."

    def add_fields(self) -> None:
        self.add_plain("start", formula("A new character has", "To spend while making the character."), 0)
        self.add_plain("singular", line("One is called", "Such as Skill point. Leave it blank for XP."))

    def to_part(self) -> Json:
        return table(
            start=unless(typed(self.cleaned_data["start"]), 0), singular=self.cleaned_data["singular"]
        )


class DerivedForm(PartForm):
    section, name_example = "derived", "Such as Defence."

    def add_fields(self) -> None:
        field = formula("Formula", "Such as 2 + Grace, or 1 + FLOOR([Hit points] / 10).")
        self.add("formula", field, shown(self.part) if self.was else "", ())

    def to_part(self) -> object:
        return typed(self.cleaned_data["formula"])


class OptionForm(PartForm):
    section, name_example = (
        "options",
        "As its button would say it, such as Trade an advance for two skill points.",
    )

    def add_fields(self) -> None:
        self.rule = RuleFields(self, "option", self.part)

    def to_part(self) -> Json:
        return self.rule.read()

    @property
    def fieldsets(self) -> list[Fieldset]:
        gifts = len(self.rule.gives.rows)
        return [
            Fieldset("", self.rows("name")),
            Fieldset("What does it cost?", self.rows(*self.rule.common)),
            Fieldset(
                "What does it give?", self.rows(*self.rule.rare[:gifts]), "A number, a formula, or dice."
            ),
            Fieldset("Conditions", self.rows(*self.rule.rare[gifts:]), is_folded=True),
        ]


class AwardForm(PartForm):
    section, name_example = (
        "awards",
        "Such as Major milestone. Any balance can be awarded without one of these.",
    )

    def add_fields(self) -> None:
        self.gives = AmountRows(self, "gives", ("gives",), self.part.get("gives", {}))
        self.add_plain(
            "max_times", formula("Most times per award", "With 1, it is a tick when you close out.")
        )

    def to_part(self) -> Json:
        return table(gives=self.gives.read(), max_times=typed(self.cleaned_data["max_times"]))

    @property
    def fieldsets(self) -> list[Fieldset]:
        return [Fieldset("", self.rows("name", *self.gives.rows, "max_times"))]


class CheckForm(PartForm):
    section = "checks"

    @property
    def new_name(self) -> str:
        return f"Check {len(self.definition.get(self.section, ())) + 1}"

    def add_fields(self) -> None:
        self.add_plain("requires", formula("This must hold", "Such as SUM(Skills) <= 5 * Level."))
        self.add_plain("otherwise", line("If not, say"))

    def to_part(self) -> Json:
        return {"requires": typed(self.cleaned_data["requires"])} | table(
            otherwise=self.cleaned_data["otherwise"]
        )


class TrackForm(PartForm):
    section, name_example = "tracks", "Such as Wounds."

    def add_fields(self) -> None:
        self.add_plain("show", menu("Shown as", TRACK_STYLES), "count")
        self.add_plain("max", formula("Maximum", "A number, or a formula such as 3 + Might."))

    def to_part(self) -> Json:
        return table(max=typed(self.cleaned_data["max"]), show=unless(self.cleaned_data["show"], "count"))


class TextForm(PartForm):
    section, name_example = "texts", "Such as Ambition."
