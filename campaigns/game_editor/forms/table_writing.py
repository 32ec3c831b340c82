"""Writing a class's grid into the game, with whatever new it names. What is refused shows at its field."""

from collections.abc import Sequence
from itertools import pairwise

from campaigns.common.forms import refusal_on_form
from campaigns.game_editor.class_tables import adding, grid
from campaigns.game_editor.class_tables.grid import Kind
from campaigns.game_editor.class_tables.levels import CLASSES, own_level_in, with_classes
from campaigns.game_editor.forms.table_grid import REPLACES_XP, GridForm
from campaigns.game_editor.forms.table_readings import ColumnReading
from campaigns.game_editor.things import with_things
from rules.engine.formulas.parsing import as_reference
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.engine.refusals import Refusal
from rules.engine.spelling import find_match
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group


class TableWriter:
    def __init__(self, form: GridForm) -> None:
        self.form, self.game, self.group = form, form.definition, form.was or CLASSES
        self.by_xp = not form.asks_for_levels or form.typed_in("gain") == Kind.XP
        self.grants = dict(form.kept_grants)
        self.columns: dict[tuple[Kind, str], list[int]] = {}

    def write(self) -> Json:
        """Return the game as the form leaves it."""
        form = self.form
        if not form.was:
            several = bool(form.initial.get("several"))
            self.game = with_classes(self.game, by_xp=self.by_xp, allows_several=several)
        if not form.member:
            with refusal_on_form(form, "name"):
                self.game = adding.with_new_thing(self.game, self.group, form.typed_name, {})
        self._write_features()
        for choice in form.choices:
            with refusal_on_form(form, choice.group_key):
                self.game = adding.with_new_choice(
                    self.game, choice.title, choice.group, needs_approval=choice.needs_approval
                )
        for column in (each for each in form.columns if each.column.kind in (Kind.NUMBER, Kind.PICKS)):
            with refusal_on_form(form, column.name_key):
                self._write_column(column)
        for name in (each for each in form.names if each.kind == Kind.PICKS):
            with refusal_on_form(form, name.name_key):
                self._add_picks(name.name, name.uncounted)
        self._write_xp([each for each in form.columns if each.column.kind == Kind.XP])
        thing = grid.with_table(form.thing, self.grants, self.columns) | self._levels()
        return with_things(self.game, self.group, {form.typed_name: thing})

    def _write_features(self) -> None:
        form, group = self.form, ""
        if "features_group" in form.fields:
            with refusal_on_form(form, "features_group"):
                self.game, group = adding.with_list(self.game, form.typed_in("features_group"))
                if not Group.parts_in(self.game)[group].get("list"):
                    raise Refusal(f"Everyone has what is in {group}. Name a list, such as Features.")
        for each in (each for each in form.names if each.kind == Kind.FEATURES):
            known = find_name(each.name, self.grants)
            if each.is_new and group and not known:
                with refusal_on_form(form, each.name_key):
                    self.game = adding.with_new_thing(self.game, group, each.name, {})
            name = known or each.name
            self.grants[name] = min(each.levels[0], self.grants.get(name, each.levels[0]))

    def _key_for(self, kind: Kind, name: str) -> tuple[Kind, str]:
        """Return a column's key. Refuse one that would replace a formula, which the grid doesn't show."""
        form = self.form
        if kind == Kind.PICKS:
            name = find_match(name, [each.title for each in form.choices]) or name
        written = find_name(name, form.thing.get(kind, {}))
        if written and (kind, written) not in grid.stored_columns(form.thing):
            raise Refusal(
                f"{form.member} has a formula for {name}. Clear that on its form, or leave this out."
            )
        return kind, written or name

    def _write_column(self, reading: ColumnReading) -> None:
        kind = reading.column.kind
        if not reading.name:
            if any(reading.column.cells):
                raise Refusal("Give the column a name.")
            return
        if (key := self._key_for(kind, reading.name)) in self.columns:
            raise Refusal(f"Another column is for {reading.name} too.")
        if reading.is_new and kind == Kind.NUMBER:
            self.game = adding.with_new_part(self.game, Derived.kind, reading.name, 0)
        self.columns[key] = reading.column.totals

    def _add_picks(self, choice: str, levels: list[int]) -> None:
        key = self._key_for(Kind.PICKS, choice)
        totals = self.columns.get(key, [0] * self.form.levels)
        self.columns[key] = [had + sum(at <= level for at in levels) for level, had in enumerate(totals, 1)]

    def _write_xp(self, readings: list[ColumnReading]) -> None:
        form, xp_table = self.form, self.form.xp_table
        if not (readings and xp_table):
            return
        reading = readings[-1]
        thresholds = typed = xp_table.with_column(reading.column)
        if not form.initial.get(REPLACES_XP, True):
            thresholds = (*xp_table.thresholds, *typed[len(xp_table.thresholds) :])
        if readings[1:]:
            form.add_error(reading.kind_key, "Only one column can have the XP.")
        elif not self.by_xp:
            form.add_error(reading.kind_key, "Levels are awarded. Leave this out, or have them gained by XP.")
        elif reading.column.totals[0]:
            form.add_error(
                reading.cell_keys[0], "Level 1 takes no XP. Each row has what its own level takes."
            )
        elif level := _first_fall(typed[: form.levels - 1]) or (0 if thresholds else 2):
            form.add_error(
                reading.cell_keys[min(level, form.levels) - 1],
                f"Say how much XP level {level} takes. It must be more than level {level - 1}.",
            )
        elif (level := _first_fall(thresholds)) > form.levels:
            form.add_error(
                reading.cell_keys[-1],
                f"The game's level {level} takes {thresholds[level - 2]:,} XP, so level {level - 1} must "
                f"take less. Or first raise that, in the table of a class that has level {level}.",
            )
        elif level:
            form.add_error(
                reading.cell_keys[level - 1],
                f"The game's level {level - 1} takes {thresholds[level - 3]:,} XP, "
                f"so level {level} must take more.",
            )
        else:
            self.game = xp_table.written(self.game, thresholds)

    def _levels(self) -> Json:
        """Return the key that lets a new class, or one whose table has grown, reach its last level."""
        form, cap = self.form, Group.parts_in(self.game)[self.group].get("max")
        if not form.member:
            if cap == 1 and (level := own_level_in(form.definition)):
                return {"follows": as_reference(level)}
            return {} if cap == form.levels else {"max": form.levels}
        cap = form.thing.get("max", cap)
        has_grown = form.levels > form.first_levels and type(cap) is int and form.levels > cap
        return {"max": form.levels} if has_grown and "follows" not in form.thing else {}


def _first_fall(thresholds: Sequence[int]) -> int:
    """Return the first level that takes no more XP than the one before it, or 0."""
    return next((n for n, (low, high) in enumerate(pairwise([0, *thresholds]), 2) if high <= low), 0)
