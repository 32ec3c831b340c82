"""The form for a section of the sheet: its place, when it shows, and its items."""

from functools import cached_property

from django import forms

from campaigns.game_editor.arranging import with_usual_sections
from campaigns.game_editor.forms.base import UNNAMED, FieldRow, Fieldset, Heading, Rows
from campaigns.game_editor.forms.fields import formula, line, menu, table
from campaigns.game_editor.forms.formula_menus import GAP, REACHED, Filler, FormulaMenu, names_filler
from campaigns.game_editor.forms.group import NOTATIONS
from campaigns.game_editor.forms.item_rows import ItemRow, ItemsForm, Options, option_for
from campaigns.game_editor.forms.ordered_rows import OrderedRows
from campaigns.game_editor.forms.roll_key import RollKeyFields
from campaigns.game_editor.parts import PartEdit
from rules.engine.marks import COUNTER_STYLES
from rules.engine.model import Json
from rules.engine.names import find_name, without
from rules.games.custom.constructs.item import ITEM_KINDS, NUMBER_KINDS, item_table
from rules.games.custom.constructs.section import MAX_ITEMS, STYLES, Section
from rules.games.custom.prices import OWN_FORMULA

SHOW_IF = {
    "": "Always",
    GAP: "When the character has…",
    f"NOT({GAP})": "When the character lacks…",
    REACHED: "Once a number is reached",
    OWN_FORMULA: "While a formula holds",
}
ONLY_HIDES = (
    "This only hides things on the sheet: Level up still offers them. "
    "To keep a stat from other characters, edit it and fill in “Who can take it”."
)
FIRST = "first"


class SectionItemRow(ItemRow):
    form: "SectionForm"

    def add_fields(self) -> Rows:
        rows, form = super().add_fields(), self.form
        self.roll = self.show_if = None
        if self.item is None:
            return rows
        given, styles = item_table(self.item), STYLES.get(self.meant.kind, ()) if self.meant else ()
        looks = [self.add("label", line("Label", "If not its name."), given.get("label", ""), ("label",))]
        if styles or "show" in given:
            options = {"": "As usual"} | {each: (NOTATIONS | COUNTER_STYLES)[each] for each in styles}
            looks.append(self.add("show", menu("Shown as", options), given.get("show", ""), ("show",)))
        self.show_if = form.show_if_menu(f"{self.prefix}-show_if", given.get("show_if"))
        self.paths[("show_if",)] = self.show_if.field_for_mistakes
        rows += [looks, FieldRow(self.show_if.row, help=ONLY_HIDES if self.show_if.option else "")]
        if styles or "roll" in given:
            help_text = "If blank, it rolls as it does elsewhere. Such as d20 + score."
            self.roll = RollKeyFields(form, f"{self.prefix}-roll", given.get("roll"), help_text)
            self.paths |= self.roll.paths
            rows += self.roll.rows
        if form.others:
            options = {"": "This section"} | {name: each["title"] for name, each in form.others.items()}
            rows.append(self.add("move", menu("It goes in", options), ""))
        return rows

    def to_value(self) -> str | Json | None:
        if self.item is None or self.show_if is None:
            return None
        item = without(item_table(self.item), "label", "show", "show_if", "roll") | table(
            label=self.cleaned("label"),
            show=self.cleaned("show"),
            show_if=self.show_if.read(),
            roll=self.roll.read() if self.roll else None,
        )
        return item if without(item, "name") else item["name"]

    @property
    def target(self) -> str:
        """The name of the section that the item is to move to, or ""."""
        chosen = self.typed_in("move") if f"{self.prefix}-move" in self.keys else ""
        return chosen if chosen in self.form.others else ""

    @property
    def note(self) -> str:
        if self.target:
            return f"moves to {self.form.others[self.target]['title']}"
        is_conditional = self.show_if and self.show_if.option
        return f"{super().note}, not always shown" if is_conditional else super().note


class SectionForm(ItemsForm):
    construct = Section
    heading = Heading(
        "How is the sheet laid out?",
        "The sheet has an order of its own. Arrange it to give it your sections, beginning from that order.",
        "a section",
    )
    name_example = "Its heading on the sheet, such as Combat or Magic."
    item_kinds = ITEM_KINDS

    @cached_property
    def _game(self) -> Json:
        """The game, with the sections that a first one joins, so that nothing leaves the sheet."""
        return self.definition if Section.parts_in(self.definition) else with_usual_sections(self.definition)

    @cached_property
    def others(self) -> dict[str, Json]:
        return without(Section.parts_in(self.definition), self.was)

    @cached_property
    def options(self) -> Options:
        unplaced = {option_for(each): f"{each.name} ({each.kind})" for each in self.placeables.unplaced()}
        rest = {heading: without(each, *unplaced) for heading, each in super().options.items()}
        return {heading: each for heading, each in ({"In no section": unplaced} | rest).items() if each}

    @cached_property
    def _things_to_have(self) -> Filler:
        return names_filler(self, "What", *NUMBER_KINDS)

    def show_if_menu(self, key: str, source: object) -> FormulaMenu:
        box = formula("Formula", "Such as MARK(Stress) > 0, or OR(Wizard, Cleric).")
        return FormulaMenu(self, key, "It is shown", SHOW_IF, source, box, self._things_to_have)

    def add_fields(self) -> None:
        self.paths[("title",)] = "name"
        if self.others:
            names = list(Section.parts_in(self.definition))
            before = names[: names.index(self.was)] if self.was else names
            places = {FIRST: "First"} | {name: f"After {each['title']}" for name, each in self.others.items()}
            self.add("place", menu("It comes", places), before[-1] if before else FIRST)
        self.show_if = self.show_if_menu("show_if", self.part.get("show_if"))
        self.paths[("show_if",)] = self.show_if.field_for_mistakes
        given = self.part.get("items", ())
        self.items = OrderedRows(self, "items", SectionItemRow, given, MAX_ITEMS, add_label="Add an item")

    def clean_name(self) -> str:
        title = super().clean_name()
        known = find_name(title, (each["title"] for each in self.others.values()))
        if known and title != self.part_title:
            raise forms.ValidationError(
                f"The sheet has a section called {known} already. Choose another name."
            )
        return title

    def edit(self) -> PartEdit:
        others = without(Section.parts_in(self._game), self.was)
        items: list[str | Json] = []
        for row in self.items.rows:
            assert isinstance(row, SectionItemRow)
            if (item := row.read()) is not None and row.target:
                others[row.target] = others[row.target] | {
                    "items": [*others[row.target].get("items", ()), item]
                }
            elif item is not None:
                self.items.note_paths(len(items), row)
                items.append(item)
        title = self.cleaned_data["name"] or self.part.get("title", UNNAMED)
        part = table(title=title, show_if=self.show_if.read(), items=items)
        names, place = list(others), self.cleaned_data.get("place", "")
        names.insert(
            0 if place == FIRST else names.index(place) + 1 if place in names else len(names), self.was
        )
        sections = {name: others.get(name, self.part if self.was else part) for name in names}
        return PartEdit(
            Section, self.was, self.was, part, elsewhere=Section.with_parts(self.definition, sections)
        )

    @property
    def fieldsets(self) -> list[Fieldset]:
        condition = FieldRow(self.show_if.row, help=ONLY_HIDES)
        return [
            Fieldset("", self.rows("name", *(["place"] if self.others else []), condition)),
            Fieldset("What is in it?", [], "Tap an item to change it, or to move it.", listing=self.items),
        ]
