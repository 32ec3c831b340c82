"""The fields that say how a class's table is read: each column, each new name, and each new choice."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from django import forms

from campaigns.game_editor.class_tables.cells import SIDES, read_numbers
from campaigns.game_editor.class_tables.grid import GridColumn, Kind
from campaigns.game_editor.class_tables.guessing import KINDS_OF_NAME, Guesser, group_for, needs_approval
from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.forms.fields import line, menu, tick
from campaigns.game_editor.forms.name_boxes import name_box
from rules.engine.forms import field_key
from rules.engine.names import find_name
from rules.engine.spelling import match_key
from rules.engine.words import join_words
from rules.games.custom.constructs.group import GROUP, Group

COLUMN_KINDS = {
    Kind.FEATURES: "Features",
    Kind.NUMBER: "A number",
    Kind.PICKS: "Picks",
    Kind.XP: "XP needed",
    Kind.LEFT_OUT: "Left out",
}
NAME_KINDS = {Kind.FEATURES: "A feature", Kind.PICKS: "A pick", Kind.LEFT_OUT: "Left out"}
COUNTINGS = {"totals": "Totals so far", "gains": "What each level adds"}


def kind_menu(label: str, kinds: Mapping[Kind, str]) -> forms.CharField:
    return menu(label, {kind.value: text for kind, text in kinds.items()})


def read_kind(text: str | None, kinds: Mapping[Kind, str], default: Kind) -> Kind:
    return next((kind for kind in kinds if kind == text), default)


def _doubt(guesser: Guesser, kind: Kind, name: str) -> str:
    near = guesser.meant(kind, name)
    return f" If you meant {near}, call it that." if near else ""


@dataclass
class Reading:
    """Some fields under a title, with a sentence that says what they come to."""

    form: PartForm
    title: str = ""
    said: str = ""
    keys: list[str] = field(default_factory=list)

    @property
    def fields(self) -> list[forms.BoundField]:
        return [self.form[key] for key in self.keys]


class ColumnReading(Reading):
    """Adds a column's cells, and the fields that say what it holds."""

    def __init__(
        self, form: PartForm, place: int, column: GridColumn, kinds: Mapping[Kind, str], guesser: Guesser
    ) -> None:
        kind, known = column.kind, guesser.known(column.kind, column.name)
        super().__init__(form, column.name or f"Column {place + 2}")
        self.column, self.name, self.is_new = column, known or column.name, not known
        box = name_box("Called", *KINDS_OF_NAME[Kind.PICKS if kind == Kind.PICKS else Kind.NUMBER])
        self.kind_key = form.add(f"column-kind.{place}", kind_menu("It holds", kinds), kind.value)
        self.name_key = form.add(f"column-name.{place}", box, column.name, (kind.value, self.name))
        counting = "totals" if column.has_totals else "gains"
        counting_key = form.add(f"column-counting.{place}", menu("Its numbers are", COUNTINGS), counting)
        self.keys = [self.kind_key, self.name_key, counting_key]
        for part, value in (("source", column.source), ("given", "\t".join(column.given))):
            hidden = forms.CharField(required=False, widget=forms.HiddenInput)
            form.add(f"column-{part}.{place}", hidden, value)
        self.cell_keys = [
            form.add(f"cell-{place}.{level}", line(f"{self.title} at level {level}"), cell)
            for level, cell in enumerate(column.cells, 1)
        ]
        self.said = self._in_words(guesser)
        if column.source and (typed := [str(level) for level in column.typed if column.given[level - 1 :]]):
            self.said += f" What you typed at level {join_words(typed)} stays."

    @property
    def has_numbers(self) -> bool:
        return self.column.kind in (Kind.NUMBER, Kind.PICKS, Kind.XP)

    def _in_words(self, guesser: Guesser) -> str:
        kind, name = self.column.kind, self.name
        if not self.has_numbers:
            return "Names, with commas between them." if kind == Kind.FEATURES else "It isn't kept."
        totals = self._totals_in_words()
        if kind == Kind.XP:
            return f"The game has one XP table, for every class. {totals}"
        if not name:
            return "Give it a name."
        if self.is_new:
            noun = "choice" if kind == Kind.PICKS else "derived number"
            return f"{name} is a new {noun}.{_doubt(guesser, kind, name)} {totals}"
        return f"It {'gives picks of' if kind == Kind.PICKS else 'adds to'} the game's {name}. {totals}"

    def _totals_in_words(self) -> str:
        column, (_, dice) = self.column, read_numbers(self.column.cells)
        counted = ", as the die's sides" if dice == SIDES else dice and f", as the number of {dice}"
        start = "By level" if column.has_totals else "Added up level by level"
        said = f"{start}{counted}: {', '.join(map(str, column.totals))}."
        falls = [level for level, (low, high) in enumerate(pairwise(column.totals), 2) if high < low]
        if falls and column.has_totals and column.kind != Kind.XP:
            return f"{said} It falls at level {falls[0]}. If each is what its level adds, say so here."
        return said

    def check_cells(self) -> None:
        numbers, _ = read_numbers(self.column.cells)
        for level, (key, cell, number) in enumerate(
            zip(self.cell_keys, self.column.cells, numbers, strict=True), 1
        ):
            if self.has_numbers and cell and number is None:
                cure = (
                    "Write it as 1000."
                    if re.fullmatch(r"[0-9]+\.[0-9]{3}", cell)
                    else "Type one, or leave the column out."
                )
                self.form.add_error(
                    key, f"“{cell[:40]}”, in {self.title} at level {level}, isn't a whole number. {cure}"
                )


class NameReading(Reading):
    """Adds the fields that say what a name among the features is."""

    def __init__(
        self, form: PartForm, typed: str, levels: list[int], guesser: Guesser, grid: list[GridColumn]
    ) -> None:
        super().__init__(form, typed)
        self.kind_key, self.name_key = (f"{part}-{field_key(typed)}" for part in ("is", "called"))
        self.levels = levels
        self.kind = read_kind(form.posted.get(self.kind_key), NAME_KINDS, guesser.kind_of_name(typed))
        usual = guesser.choice_for(typed) if self.kind == Kind.PICKS else typed
        called = " ".join(form.posted.get(self.name_key, "").split())
        known = guesser.known(self.kind, called or usual)
        self.name, self.is_new = known or called or usual, not known
        totals = next(
            (each.totals for each in grid if each.identity == (Kind.PICKS, match_key(self.name))), []
        )
        counted = Counter({level: high - low for level, (low, high) in enumerate(pairwise([0, *totals]), 1)})
        # The levels of the picks that the choice's own column doesn't have already.
        self.uncounted = list((Counter(levels) - +counted).elements())
        box = name_box("Called", *KINDS_OF_NAME.get(self.kind, ()))
        box.widget.attrs["placeholder"] = usual
        self.keys = [
            form.add(self.kind_key, kind_menu("It is", NAME_KINDS), self.kind.value),
            form.add(self.name_key, box, called, ("grants", self.name)),
        ]
        self.said = self._in_words(guesser)

    def _in_words(self, guesser: Guesser) -> str:
        if self.kind == Kind.LEFT_OUT:
            return "It isn't kept."
        doubt = _doubt(guesser, self.kind, self.name) if self.is_new else ""
        if self.kind == Kind.PICKS and not self.uncounted:
            return f"The column for {self.name} counts this pick already. For one more, raise its numbers."
        if self.kind == Kind.PICKS:
            levels = f"level{'s' if self.uncounted[1:] else ''} {join_words(map(str, self.uncounted))}"
            choice = f"{self.name}, a new choice," if self.is_new else self.name
            return f"One more pick of {choice} at {levels}.{doubt}"
        what = "A new feature" if self.is_new else f"The game's {self.name}"
        again = " It is had once, though a later level names it too." if self.levels[1:] else ""
        return f"{what}, from level {self.levels[0]}.{again}{doubt}"


class ChoiceReading(Reading):
    """Adds the fields for a choice that the game lacks."""

    def __init__(self, form: PartForm, name: str, things: list[str]) -> None:
        super().__init__(form, name)
        self.group_key, approval_key = (f"{part}-{field_key(name)}" for part in ("from", "approval"))
        is_posted = self.group_key in form.posted
        self.group = " ".join(form.posted.get(self.group_key, "").split()) or group_for(name, things)
        groups = Group.parts_in(form.definition)
        known = find_name(self.group, groups)
        usual = needs_approval(name) or bool(known and groups[known].get("raise", {}).get("approval"))
        self.needs_approval = bool(form.posted.get(approval_key)) if is_posted else usual
        self.keys = [
            form.add(self.group_key, name_box("Picked from", GROUP), self.group),
            form.add(approval_key, tick("A pick needs your approval"), self.needs_approval),
        ]
        self.said = (
            f"From the game's {self.group}." if known else f"{self.group} is a new list, for you to fill."
        )
