from campaigns.game_editor.forms.base import Fieldset, Heading, PartForm
from campaigns.game_editor.forms.rule_fields import RuleFields
from rules.engine.model import Json
from rules.games.custom.constructs.option import Option


class OptionForm(PartForm):
    construct = Option
    heading = Heading(
        "What else can they do?",
        "Trade one balance for another, or spend a point in play.",
        "an option",
        is_rare=True,
    )
    name_example = "As its button would say it, such as Trade an advance for two skill points."

    def add_fields(self) -> None:
        self.rule = RuleFields(self, "option", self.part)

    def to_part(self) -> Json:
        return self.rule.read()

    @property
    def fieldsets(self) -> list[Fieldset]:
        return [
            Fieldset("", self.rows("name")),
            Fieldset("What does it cost?", self.rows(*self.rule.common)),
            Fieldset("What does it give?", self.rows(*self.rule.gives.rows), "A number, a formula, or dice."),
            Fieldset("Conditions", self.rows(*self.rule.rare), is_folded=True),
        ]
