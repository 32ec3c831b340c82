"""The form for a named roll, which also says which groups use it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any, cast

from campaigns.game_editor.forms.base import FieldRow, Fieldset, Heading
from campaigns.game_editor.forms.dice_row import DiceRow
from campaigns.game_editor.forms.fields import formula, hidden, shown, table, tick, typed
from campaigns.game_editor.forms.name_boxes import name_menu, names_offered
from campaigns.game_editor.forms.ordered_rows import OrderedRows
from campaigns.game_editor.forms.outcome_order import impossible_outcomes
from campaigns.game_editor.forms.roll_kinds import ROLL_KINDS
from campaigns.game_editor.forms.roll_rows import (
    AskRow,
    FormWithRollRows,
    OutcomeRow,
    formula_keys,
)
from campaigns.game_editor.parts import PartEdit
from rules.engine.model import Json
from rules.engine.names import find_name, without
from rules.engine.numbers import whole_number_or_none
from rules.games.custom.constructs import IN_FORMULAS
from rules.games.custom.constructs.award import Award
from rules.games.custom.constructs.group import Group
from rules.games.custom.constructs.keys import MAX_OF_A_KIND, WORDS
from rules.games.custom.constructs.option import Option
from rules.games.custom.constructs.roll import MAX_OUTCOMES, Roll, parts_and_asks
from rules.games.custom.renaming import rename_in_uses, with_local_name

ABOUT_ORDER = (
    "The first that fits is the outcome, so put the rarest at the top. "
    "A new one is kept above “In any other case”, and “at least 3” above “at least 1”."
)
ABOUT_EXTRA_DIE = "The option has the price, such as 1 Luck. You add options on the first page."


class RollForm(FormWithRollRows):
    construct = Roll
    heading = Heading(
        "What do they roll?", "A test, a move, initiative: the dice, and what each result means.", "a roll"
    )
    name_example = "Such as Test, Move or Initiative."
    common_kinds = ROLL_KINDS

    @classmethod
    def searched_in(cls, part: Json) -> str:
        outcomes = ", ".join(each["name"] for each in part.get("outcomes", ()))
        return outcomes and f", with {outcomes}"

    @cached_property
    def _taken_names(self) -> list[str]:
        return [*WORDS, *names_offered(self.definition, IN_FORMULAS)]

    def fitted(self, part: Json) -> Json:
        """Return a common kind of roll with a new name for each ask or part whose own the game has."""
        for old in (name for name in parts_and_asks(part) if find_name(name, self._taken_names)):
            spare = (f"{old} {number}" for number in count(2))
            part = _with_local_renamed(
                part, old, next(each for each in spare if not find_name(each, self._taken_names))
            )
        return part

    def add_fields(self) -> None:
        roll = self.part
        dice = roll.get("dice", "")
        parts = list(dice.items()) if isinstance(dice, dict) else [("", dice)]
        asks = list(roll.get("asks", {}).items())
        self.asks = OrderedRows(self, "asks", AskRow, asks, MAX_OF_A_KIND, add_label="Add a question")
        ask_first = tick(
            "Always ask before rolling", "For a question with no usual answer, such as the harm dealt."
        )
        self.add("ask_first", ask_first, roll.get("ask_first", False), ("ask_first",))
        self.dice = OrderedRows(
            self, "dice", DiceRow, parts, MAX_OF_A_KIND, add_label="Add dice to draw apart"
        )
        total = formula("The total", "If blank, the dice are added up. Or such as MAX(Trait, Wild) + Bonus.")
        self.add("total", total, shown(roll.get("total")), ("total",))
        self.outcomes = OrderedRows(
            self, "outcomes", OutcomeRow, roll.get("outcomes", ()), MAX_OUTCOMES, add_label="Add an outcome"
        )
        self._add_extra_die()
        self._add_users()
        self.paths[("dice",)] = next((row.paths[()] for row in self.dice.rows), "name")
        for rows in (self.asks, self.dice):
            for row in rows.rows:
                rows.note_paths(" ".join(row.typed_in("name").split()), row)
        self._follow_new_names()
        self.checks += [self._check_names, self._check_order, self._check_extra_die]

    def _add_extra_die(self) -> None:
        extra = self.part.get("extra_die", {})
        option = name_menu(self, "By taking the option", Option.kind, help_text=ABOUT_EXTRA_DIE)
        self.add("extra-option", option, extra.get("option", ""), ("extra_die", "option"))
        dice = formula("They add to the total", "Such as 1d6, or 1d6! for a die that explodes.")
        self.add("extra-dice", dice, shown(extra.get("dice")), ("extra_die", "dice"))

    def _check_extra_die(self) -> None:
        option, dice = self.typed_in("extra-option"), self.typed_in("extra-dice")
        if option and not dice:
            self.add_error("extra-dice", "Say what this option adds, such as 1d6.")
        elif dice and not option:
            self.add_error("extra-option", "Choose the option that pays for it.")

    def _add_users(self) -> None:
        """Add a tick for each group. One that the last drawing of the form lacked begins as it is."""
        groups = Group.parts_in(self.definition)
        self.users = {
            name: self.add(f"used-by.{place}", tick(name), self._is_used_by(group))
            for place, (name, group) in enumerate(groups.items())
        }
        count = self.add("groups-shown", hidden(), str(len(groups)))
        if self.posted:
            later = list(self.users.values())[whole_number_or_none(self.typed_in(count)) :]
            self.posted.update({key: "on" for key in later if self.initial[key]})
            self.posted[count] = self.initial[count]

    def _is_used_by(self, group: Json) -> bool:
        roll = group.get("roll")
        return isinstance(roll, dict) and find_name(roll["use"], [self.was]) is not None

    def _follow_new_names(self) -> None:
        """Give the posted formulas the new name of each ask and part, unless it would mean two things."""
        rows = [*self.asks.rows, *self.dice.rows]
        for row in rows:
            old, new = row.typed_in("known"), " ".join(row.typed_in("name").split())
            others = [each.typed_in(key) for each in rows if each is not row for key in ("name", "known")]
            if new and new != old and not find_name(new, [*others, *self._taken_names]):
                for key in formula_keys(self) if old else ():
                    self.posted[key] = with_local_name(self.typed_in(key), old, new)
                self.posted[f"{row.prefix}-known"] = new

    def _check_names(self) -> None:
        names: list[str] = []
        parts = [row for row in self.dice.rows if row.typed_in("name") or row.typed_in("dice")]
        for row in (*self.asks.rows, *parts):
            name, key = row.typed_in("name"), f"{row.prefix}-name"
            is_unused = row.given is None and self.is_untouched(row.keys)
            if not name and (parts[1:] if row in parts else not is_unused):
                self.add_error(key, f"Name this {row.noun}, or remove it.")
            elif name and find_name(name, names):
                self.add_error(key, f"This roll has something called {name} already.")
            elif name != (row.given or [""])[0] and (known := find_name(name, self._taken_names)):
                self.add_error(key, f"{known} means something in the game's formulas. Choose another name.")
            names.append(name)

    def _check_order(self) -> None:
        read = [] if self.errors else list(self.outcomes.read())
        for place, message in impossible_outcomes([outcome for outcome, _ in read]):
            self.add_error(read[place][1].paths[("if",)], message)

    def to_part(self) -> Json:
        asks, parts = (dict(value for value, _ in rows.read()) for rows in (self.asks, self.dice))
        outcomes = [value for value, _ in self.outcomes.read()]
        extra = table(option=self.cleaned_data["extra-option"], dice=typed(self.cleaned_data["extra-dice"]))
        rest = table(total=typed(self.cleaned_data["total"]), outcomes=outcomes, extra_die=extra)
        beside = [name for (name, _), row in self.dice.read() if name and row.cleaned("beside")]
        if set(beside) == set(self.part.get("beside", ())):
            beside = self.part.get("beside", [])
        asking = table(asks=asks, ask_first=self.cleaned_data["ask_first"])
        return asking | {"dice": parts.get("", parts or "")} | table(beside=beside) | rest

    def edit(self) -> PartEdit:
        edit, groups = cast(PartEdit, super().edit()), Group.parts_in(self.definition)
        for name, key in self.users.items():
            if not self.is_untouched([key]):
                # If the roll is renamed as well, the group follows it as every other mention does.
                use = table(roll=self.cleaned_data[key] and {"use": self.was or edit.name})
                groups[name] = without(groups[name], "roll") | use
        game = Group.with_parts(self.definition, groups)
        for (name, _), row in (*self.asks.read(), *self.dice.read()):
            if row.given and name and (old := row.given[0]) != name:
                game = rename_in_uses(game, self.was, old, name)
        offered = {each.get("award") for each in edit.part.get("outcomes", ())}
        if awards := {
            name: {"gives": {each: 1}} for name, each in self.new_awards.items() if name in offered
        }:
            game = Award.with_parts(game, Award.parts_in(game) | awards)
        return replace(edit, elsewhere=game)

    @property
    def fieldsets(self) -> list[Fieldset]:
        users = FieldRow(
            list(self.users.values()),
            "Which stats use it?",
            "A tap on one rolls it with that score. A roll that needs none is a button of its own.",
            "ticks",
        )
        return [
            Fieldset("", self.rows(*self.first_rows, *([users] if self.users else []), "groups-shown")),
            Fieldset("What can the player change first?", self.rows("ask_first"), listing=self.asks),
            Fieldset("What is rolled?", self.rows("total"), listing=self.dice),
            Fieldset("What can come of it?", [], ABOUT_ORDER, listing=self.outcomes),
            Fieldset("Can a player buy a die after rolling?", self.rows("extra-option", "extra-dice")),
            *self.refill_fieldsets,
        ]


def _with_local_renamed(roll: Json, old: str, new: str) -> Json:
    """Return one of the common kinds with a new name for one of its asks or parts."""

    def in_formula(text: str) -> str:
        return with_local_name(text, old, new)

    def in_map(named: Json, convert: Callable[[Any], Any]) -> Json:
        return {new if name == old else name: convert(each) for name, each in named.items()}

    dice = roll["dice"]
    return table(
        asks=in_map(roll.get("asks", {}), lambda ask: ask),
        dice=in_map(dice, in_formula) if isinstance(dice, dict) else in_formula(dice),
        total=in_formula(roll.get("total", "")),
        outcomes=[
            table(**each | {"if": in_formula(each.get("if", ""))}) for each in roll.get("outcomes", ())
        ],
    )
