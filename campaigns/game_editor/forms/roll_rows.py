"""The rows of a named roll's form: what it asks for, and its outcomes."""

import re
from functools import cached_property
from typing import Any

from django import forms

from campaigns.game_editor.forms.base import PartForm, Rows
from campaigns.game_editor.forms.common_kinds import FormWithKinds
from campaigns.game_editor.forms.fields import (
    FormulaField,
    formula,
    hidden,
    line,
    menu,
    read_name,
    shown,
    shown_for,
    table,
    tick,
    typed,
)
from campaigns.game_editor.forms.formula_menus import GAP, Filler, FormulaMenu
from campaigns.game_editor.forms.name_boxes import name_menu
from campaigns.game_editor.forms.ordered_rows import ListRow, OrderedRows
from campaigns.game_editor.forms.outcome_order import covers
from campaigns.game_editor.forms.thing_rows import NameRows
from campaigns.game_editor.parts import names_of_kind
from campaigns.game_editor.typed_names import join_names, split_names
from rules.engine.formulas.negation import with_minus, without_minus
from rules.engine.model import Json
from rules.engine.names import MAX_NAME, find_name, normalize_name
from rules.games.custom.constructs import rival_kinds
from rules.games.custom.constructs.award import Award
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.group import Group
from rules.games.custom.constructs.track import Track
from rules.games.custom.prices import OWN_FORMULA

WORDS, OF_GROUP = "words", "group:"
ASKS = {"number": "A number, from 0", "switch": "A switch, off or on", WORDS: "One of some words"}
CONDITIONS = {
    "": "In any other case",
    f"rolled >= {GAP}": "The total is at least",
    f"rolled <= {GAP}": "The total is at most",
    f"rolled = {GAP}": "The total is exactly",
    f"FACES({GAP}) > 0": "Any die shows",
    f"FACES({GAP}) > 1": "Two or more dice show",
    OWN_FORMULA: "A formula holds",
}
# The critical of a pool that keeps the highest, which an empty pool can't roll. The row keeps its size.
CRITICAL = re.compile(r"AND\((?P<pool>[^,]+) > 0, FACES\((?P<face>[0-9]+)\) > 1\)")
CRITICAL_OPTION = f"AND(pool > 0, FACES({GAP}) > 1)"
ABOUT_AWARDS = "This is how an outcome gives XP. For another amount, add or edit an award on the first page."
TONES = {"": "Neither", "good": "Good", "bad": "Bad"}
UP, DOWN = "up", "down"
# Neither is chosen at first, since harm raises one track and lowers another.
DIRECTIONS = {"": "—", UP: "Up", DOWN: "Down"}


class NamedRow(ListRow):
    """An ask or a part, which the roll's formulas know by its name."""

    def add_name(self, name: str, help_text: str) -> str:
        # The name that the form's formulas have for it.
        self.add("known", hidden(), name)
        self.form.checks.append(self._check_name)
        return self.add("name", line("Name", help_text), name, ())

    def _check_name(self) -> None:
        try:
            if name := self.cleaned("name"):
                read_name(name)
        except forms.ValidationError as error:
            self.form.add_error(f"{self.prefix}-name", error)


class AskRow(NamedRow):
    noun = "question"

    def add_fields(self) -> Rows:
        name, ask = self.given or ("", "number")
        groups = {f"{OF_GROUP}{each}": f"One of {each}" for each in Group.parts_in(self.form.definition)}
        self.options = ASKS | groups
        option = WORDS if isinstance(ask, list) else OF_GROUP + ask["group"] if isinstance(ask, dict) else ask
        words = line("The words", "With commas. To the formulas, the first is 1, the second 2, and so on.")
        self.form.checks.append(self._check_words)
        return [
            self.add_name(name, "Such as Bonus. Use it in the dice or an outcome."),
            [
                self.add("kind", menu("The player gives", self.options), option, ("group",)),
                self.add("words", shown_for(WORDS, words), join_names(ask) if isinstance(ask, list) else ""),
            ],
        ]

    def _words(self) -> list[str]:
        words = [read_name(each) for each in split_names(self.typed_in("words"))]
        if not words or len(set(map(normalize_name, words))) < len(words):
            raise forms.ValidationError("Give different words, such as Normal, Advantage, Disadvantage.")
        return words

    def _check_words(self) -> None:
        try:
            if self.typed_in("kind") == WORDS:
                self._words()
        except forms.ValidationError as error:
            self.form.add_error(f"{self.prefix}-words", error)

    def to_value(self) -> tuple[str, Any] | None:
        kind = self.cleaned("kind")
        ask = {"group": kind.removeprefix(OF_GROUP)} if kind.startswith(OF_GROUP) else kind
        return (
            (self.cleaned("name"), self._words() if kind == WORDS else ask) if self.cleaned("name") else None
        )

    @property
    def note(self) -> str:
        kind = self.typed_in("kind")
        return self.typed_in("words") if kind == WORDS else self.options.get(kind, "")


class FormWithRollRows(FormWithKinds):
    """What the rows of dice and of outcomes read from a roll's form."""

    asks: OrderedRows

    @cached_property
    def new_awards(self) -> dict[str, str]:
        """The awards that an outcome can add to the game, each with the balance of which it gives one."""
        awards = Award.parts_in(self.definition)
        taken = names_of_kind(self.definition, *rival_kinds(Award.kind), Balance.kind)
        return {
            name: balance
            for balance in Balance.parts_in(self.definition)
            if not find_name(name := f"Gain {balance}"[:MAX_NAME].rstrip(), taken)
            and all(each.get("gives") != {balance: 1} for each in awards.values())
        }


class OutcomeRow(ListRow):
    noun = "outcome"
    form: FormWithRollRows

    def add_fields(self) -> Rows:
        form, outcome = self.form, self.given or {}
        name = self.add("name", line("Name"), outcome.get("name", ""), (), ("name",))
        tone = self.add("tone", menu("Good or bad", TONES), outcome.get("tone", ""), ("tone",))
        critical = CRITICAL.fullmatch(shown(outcome.get("if")))
        own = {CRITICAL_OPTION: "Two or more dice of the pool show"} if critical else {}
        if critical:
            self.add("pool", FormulaField(required=False, widget=forms.HiddenInput), critical["pool"])
        self.condition = FormulaMenu(
            form,
            f"{self.prefix}-if",
            "When",
            own | CONDITIONS,
            CRITICAL_OPTION.replace(GAP, critical["face"]) if critical else outcome.get("if"),
            formula("Formula", "rolled is the total. FACES(6) is how many dice show a 6."),
            Filler(formula("Number")),
        )
        self.paths[("if",)] = self.condition.field_for_mistakes
        text = line("What to tell the player", "Such as You do it, at a cost.")
        rows: Rows = [
            [name, tone],
            self.condition.row,
            self.add("text", text, outcome.get("text", ""), ("text",)),
        ]
        if Award.parts_in(form.definition) or form.new_awards or "award" in outcome:
            award = name_menu(form, "It offers the award", Award.kind, help_text=ABOUT_AWARDS)
            if isinstance(award.widget, forms.Select):
                new = [(name, f"1 {each}, as a new award") for name, each in form.new_awards.items()]
                award.widget.choices = [*award.widget.choices, *new]
            rows.append(self.add("award", award, outcome.get("award", ""), ("award",)))
        rows.append(
            self.add("tick", tick("It offers to tick the stat"), outcome.get("tick", False), ("tick",))
        )
        self.marks = NameRows(
            form,
            f"{self.prefix}-marks",
            [(track, *_direction_and_size(shown(each))) for track, each in outcome.get("marks", {}).items()],
            {
                "name": lambda: name_menu(form, "It offers to mark", Track.kind),
                "direction": lambda: menu("Its number goes", DIRECTIONS),
                "amount": _amount_box,
            },
            "Add a track to mark",
        )
        tracks = Track.parts_in(form.definition)
        for name_key, _, amount_key in self.marks.keys:
            track = form.typed_in(name_key)
            self.paths["marks", track] = amount_key if find_name(track, tracks) else name_key
        form.checks += [self._require_name, self._check_directions]
        return rows + (self.marks.rows if tracks or "marks" in outcome else [])

    def _require_name(self) -> None:
        if not (self.typed_in("name") or (self.given is None and self.form.is_untouched(self.keys))):
            self.form.add_error(f"{self.prefix}-name", "Name the outcome, or remove it.")

    def _check_directions(self) -> None:
        form = self.form
        for name_key, direction_key, amount_key in self.marks.keys:
            if not (track := form.typed_in(name_key)):
                continue
            if form.typed_in(direction_key) not in (UP, DOWN):
                form.add_error(direction_key, f"Does the number that {track} shows go up or down?")
            if without_minus(form.cleaned_data.get(amount_key, "")):
                form.add_error(amount_key, "Leave out the minus. To take some away, choose Down.")

    def to_value(self) -> Json | None:
        if not self.cleaned("name"):
            return None
        marks = {
            track: typed(with_minus(str(size or 1)) if direction == DOWN else str(size or 1))
            for track, (direction, size) in self.marks.read().items()
        }
        plain = {key: self.cleaned(key) for key in ("tone", "text", "award", "tick")}
        condition = self.condition.read()
        if self.condition.option == CRITICAL_OPTION:
            condition = str(condition).replace("pool", self.cleaned("pool"), 1)
        return table(name=self.cleaned("name"), **{"if": condition}, **plain, marks=marks)

    def belongs_above(self, value: Json, other: Json) -> bool:
        return covers(other, value) and not covers(value, other)

    @property
    def note(self) -> str:
        return self.condition.in_short


def _direction_and_size(amount: str) -> tuple[str, str]:
    return (DOWN, size) if (size := without_minus(amount)) else (UP, amount)


def _amount_box() -> forms.Field:
    field = formula("By")
    field.widget.attrs["placeholder"] = "1"
    return field


def formula_keys(form: PartForm) -> list[str]:
    """Return the keys of all the fields of a roll's form that hold its formulas."""
    return [key for key, field in form.fields.items() if isinstance(field, FormulaField)]
