"""The form for a choice."""

from campaigns.game_editor.forms.base import Fieldset, Heading, PartForm
from campaigns.game_editor.forms.fields import (
    ANY_OPTION,
    formula,
    line,
    menu,
    shown_for,
    table,
    tick,
    typed,
    unless,
)
from campaigns.game_editor.forms.formula_menus import REACHED, FormulaMenu
from campaigns.game_editor.forms.rule_fields import ApprovalFields, RuleFields
from campaigns.game_editor.forms.source_rows import ALWAYS, SourceRows
from campaigns.game_editor.typed_names import join_names, split_names
from rules.engine.model import Json
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.prices import OWN_FORMULA

COUNTS = {
    OWN_FORMULA: "A set number",
    "": "What a class or a feat gives",
    REACHED: "One at each of some numbers",
}
REQUIREMENTS = {
    "": "Any of them",
    "old = 0": "Only what they don't have yet",
    "old > 0": "Only what they have already",
    "FAVOURED()": "Only what is favoured for them",
    REACHED: "Any, once a number is reached",
    OWN_FORMULA: "Only if a formula holds",
}


class ChoiceForm(PartForm):
    construct = Choice
    heading = Heading(
        "What do they choose?", "Free picks: a class, two skills, a feat at level 4.", "a choice"
    )
    name_example = "Such as Background, Class skills or Feats."

    def add_fields(self) -> None:
        choice = self.part
        sources = choice.get("from", {})
        sources = dict.fromkeys(sources, ALWAYS) if isinstance(sources, list) else sources
        self.sources = SourceRows(self, "from", "Picked from", sources, has_conditions=True)
        count = choice.get("count") if self.was else 1
        box = formula("Picks", "A number or a formula. A class's table can add more.")
        self.count = FormulaMenu(self, "count", "How many picks?", COUNTS, count, box)
        self.approval = ApprovalFields(self, "approval", choice.get("approval"), ("approval",))
        box = formula("Only if", "Such as new <= 3, or AND(STR >= 13, old = 0).")
        self.requires = FormulaMenu(
            self, "requires", "They can pick", REQUIREMENTS, choice.get("requires"), box
        )
        self.paths |= {(each.key,): each.field_for_mistakes for each in (self.count, self.requires)}
        self.add_plain("otherwise", shown_for(ANY_OPTION, line("If not, say")))
        self._add_rare_fields()

    def _add_rare_fields(self) -> None:
        choice = self.part
        tags = choice.get("tag", [])
        field = line("Only those with one of these tags", "Such as Wizard. A thing's own form gives it tags.")
        self.add("tag", field, join_names([tags] if isinstance(tags, str) else tags), ("tag",))
        others = {name: name for name in Choice.parts_in(self.definition) if name != self.was}
        help_text = "As spells are prepared from a spellbook."
        self.add_plain("among", menu("Only what was picked in", {"": "—"} | others, help_text))
        self.add_plain("each", formula("Times that one can be picked", "Each pick raises it by one step."))
        box = tick("A pick is only noted, and raises nothing", "As a prepared spell is.")
        self.add("record", box, choice.get("record", False), ("record",))
        self.add(
            "can_swap", tick("Players can give a pick back, and pick again"), "swap" in choice, ("swap",)
        )
        self.swap = RuleFields(self, "swap", choice.get("swap", {}))

    def clean_tag(self) -> list[str]:
        return split_names(self.cleaned_data["tag"])

    def to_part(self) -> Json:
        given = self.cleaned_data
        choice = {"from": self.sources.read()} | table(
            count=self.count.read(),
            tag=given["tag"][0] if len(given["tag"]) == 1 else given["tag"],
            among=given["among"],
            record=given["record"],
            each=unless(typed(given["each"]), 1),
            requires=self.requires.read(),
            otherwise=given["otherwise"],
            approval=self.approval.read(),
        )
        return choice | {"swap": self.swap.read()} if given["can_swap"] else choice

    @property
    def fieldsets(self) -> list[Fieldset]:
        return [
            Fieldset("", self.rows("name", *self.sources.rows, self.count.row, self.approval.row)),
            Fieldset(
                "Only some of them",
                self.rows([*self.requires.row, "otherwise"], "tag", "among"),
                is_folded=True,
                is_in_use=self.has_any("requires", "tag", "among"),
            ),
            Fieldset(
                "Picking one twice, or only noting it",
                self.rows("each", "record"),
                is_folded=True,
                is_in_use=self.has_any("each", "record"),
            ),
            Fieldset(
                "Swapping a pick",
                self.rows("can_swap", *self.swap.common, *self.swap.gives.rows, *self.swap.rare),
                is_folded=True,
                css_class="rule",
                is_in_use=self.has_any("swap"),
            ),
        ]
