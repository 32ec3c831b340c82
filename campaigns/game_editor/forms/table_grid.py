"""The fields of a class's grid, which come from the game draft, from what is posted, or from an import."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from campaigns.common.fingerprints import fingerprint
from campaigns.common.forms import MAX_NOTES, MultilineField, read_id
from campaigns.game_editor.class_tables import grid
from campaigns.game_editor.class_tables.grid import MAX_COLUMNS, MAX_LEVELS, GridColumn, Kind
from campaigns.game_editor.class_tables.guessing import Guesser
from campaigns.game_editor.class_tables.importing import ClassImporter
from campaigns.game_editor.class_tables.levels import XP, XpTable, own_level_in
from campaigns.game_editor.class_tables.pasting import read_pasted
from campaigns.game_editor.forms.base import UNNAMED
from campaigns.game_editor.forms.fields import line, menu, tick
from campaigns.game_editor.forms.member import MemberForm
from campaigns.game_editor.forms.name_boxes import name_box
from campaigns.game_editor.forms.table_readings import (
    COLUMN_KINDS,
    ChoiceReading,
    ColumnReading,
    NameReading,
    read_kind,
)
from campaigns.game_editor.things import groups_of_things
from campaigns.transfer.tables.source import TableSourceForm
from rules.engine.limits import require_at_most
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.spelling import match_key
from rules.engine.words import join_words
from rules.games.custom.constructs.group import GROUP, Group

FIRST_LEVELS = 5
MAX_NEW_NAMES = 150
# The hidden field that lists the guesses on the page. By its prefix, a waiting tap keeps what it saw there.
SHOWN = "initial-guesses"
REPLACES_XP = "replaces_xp"
NAME_GUESSES = {Kind.FEATURES: "a new feature", Kind.PICKS: "a pick", Kind.LEFT_OUT: "left out"}
BY_XP, AWARDED = "xp", "awarded"
WAYS_TO_GAIN = {AWARDED: "When you award a level", BY_XP: "By XP"}


class GridForm(MemberForm):
    """An imported table fills the grid, so the fields hold what is worked out from the post."""

    def __init__(
        self, definition: Json, was: str, data: QueryDict | None, member: str, files: MultiValueDict[str, Any]
    ) -> None:
        self.uploads = files
        super().__init__(definition, was, data, member)
        self.data, self.is_bound = self.initial, data is not None or bool(member)

    def typed_in(self, key: str) -> str:
        return str(self.initial[key]).strip()

    def without_errors(self) -> Self:
        """Return the form itself, since its fields have no earlier values to go back to."""
        return self

    def add_fields(self) -> None:
        self.guesser = Guesser(self.definition)
        self.asks_for_levels = not (self.was or own_level_in(self.definition))
        self.xp_table = XpTable() if self.asks_for_levels else XpTable.of(self.definition, self.was)
        self.column_kinds = {
            kind: text for kind, text in COLUMN_KINDS.items() if self.xp_table or kind != Kind.XP
        }
        self.first_levels = self._stored_levels()
        self.levels = min(read_id(self.posted.get("levels")) or self.first_levels, MAX_LEVELS)
        self.grid = self._posted_columns() if self.posted else self._stored_columns()
        self.values = {key: self.posted.get(key, "") for key in ("name", "title", "gain", "paste")}
        self.importer: ClassImporter | None = None
        self.paste_error = ""
        try:
            self._import()
        except Refusal as refusal:
            self.paste_error = str(refusal)
        self._grow()
        self._add_plain_fields()
        self._add_readings()
        self._add_xp_tick()
        guesses, shown = self._guesses(), self.posted.get(SHOWN, "").split()
        self.warnings = " ".join(self._warnings())
        warned = fingerprint(self.warnings)
        # Keep asks about the warnings once, even if the page has shown them.
        seen = [*guesses, warned] if warned in shown or "keep" in self.posted else list(guesses)
        self.add(SHOWN, forms.CharField(required=False, widget=forms.HiddenInput), " ".join(seen))
        guesses = {warned: self.warnings} | guesses
        self.unseen_guesses = [said for key, said in guesses.items() if said and key not in shown]

    def _warnings(self) -> Iterator[str]:
        """Yield a sentence for whatever an imported table may have lost or doubled."""
        if not (self.importer and self.importer.is_ready):
            return
        yield from self.importer.losses
        imported = {match_key(each.name) for each in self.grid if each.source}
        old = [each for each in self.grid if any(each.given) and not each.source and each.kind != Kind.XP]
        if kept := join_words(each.name for each in old if each.kind != Kind.LEFT_OUT):
            yield f"The table doesn't replace {kept}. To replace a column, give a new one its name."
        lost = [
            each.name for each in old if each.kind == Kind.LEFT_OUT and match_key(each.name) not in imported
        ]
        if lost:
            yield f"{join_words(lost)} would be left out."
        for each in (
            each for each in self.columns if each.is_new and each.column.kind in (Kind.NUMBER, Kind.PICKS)
        ):
            if meant := self.guesser.meant(each.column.kind, each.name):
                yield f"{each.name} would be new beside the game's {meant}, unless you call it that."

    def _guesses(self) -> dict[str, str]:
        """Return a sentence for each thing that the GM should see before the table is kept, by a key."""
        guesses = {}
        if self.importer:
            guesses[fingerprint(self.importer.table.rows)] = "Check how the table is read."
        if REPLACES_XP in self.fields:
            guesses[REPLACES_XP] = "Its XP isn't the game's."
        for each in self.names:
            if each.is_new or each.kind != Kind.FEATURES:
                guesses[each.kind_key] = f"{each.title} would be {NAME_GUESSES[each.kind]}."
        return guesses | {each.group_key: f"{each.title} would be a new choice." for each in self.choices}

    def _add_xp_tick(self) -> None:
        """Ask before the grid's XP takes the place of what other classes go by."""
        column = next((each for each in self.grid if each.kind == Kind.XP), None)
        is_shared = not self.member or len(Group.members_of(self.part)) > 1
        if not (column and self.xp_table and is_shared):
            return
        old = self.xp_table.thresholds
        if self.xp_table.with_column(column)[: len(old)] != old:
            self.game_xp = " / ".join(f"{each:,}" for each in old)
            help_text = "It can change the level that each character has earned."
            box = tick("Use this table's XP for every class", help_text)
            self.add(REPLACES_XP, box, bool(self.posted.get(REPLACES_XP)))

    def _stored_levels(self) -> int:
        cap = self.thing.get("max", self.part.get("max")) if self.member else FIRST_LEVELS
        has_own_levels = type(cap) is int and cap <= MAX_LEVELS and "follows" not in self.thing
        return max(grid.last_level_in(self.thing), cap if has_own_levels else 1)

    def _xp_column(self) -> GridColumn:
        thresholds = self.xp_table.thresholds if self.xp_table else ()
        cells = ["0", *map(str, thresholds)]
        return GridColumn(Kind.XP, self.xp_table.balance if self.xp_table else XP, cells, given=cells)

    def _stored_columns(self) -> list[GridColumn]:
        has_xp = bool(self.xp_table and self.xp_table.thresholds)
        stored = [replace(each, given=each.cells) for each in grid.columns_of(self.thing, self.levels)]
        return [*stored, self._xp_column()] if has_xp else stored

    def _posted_columns(self) -> list[GridColumn]:
        def text(key: str) -> str:
            return " ".join(self.posted.get(key, "").split())

        return [
            GridColumn(
                read_kind(kind, self.column_kinds, Kind.LEFT_OUT),
                text(f"column-name.{place}"),
                [text(f"cell-{place}.{level}") for level in range(1, self.levels + 1)],
                text(f"column-counting.{place}") != "gains",
                text(f"column-source.{place}"),
                self.posted.get(f"column-given.{place}", "").split("\t"),
            )
            for place, kind in sorted(self.posted_rows("column-kind").items())[:MAX_COLUMNS]
        ]

    def _import(self) -> None:
        """Read the table that was just pasted or chosen, or the one that the page carries, into the grid."""
        file, text = self.uploads.get("file"), self.values["paste"]
        # The field itself refuses a longer text.
        is_new = bool(file or 0 < len(text.strip()) <= MAX_NOTES)
        is_carried = not is_new and self.posted.get("sheets") and self.posted.get("redraw") != "close"
        if not is_carried:
            self.grid = [replace(each, source="") for each in self.grid]
        if is_new or is_carried:
            source = TableSourceForm(self.posted, self.uploads)
            source.full_clean()
            sheets = source.read() if file or is_carried else read_pasted(text)
            answers = self.posted if is_carried else {}
            self.importer = ClassImporter(sheets, answers, self.column_kinds, self.guesser)
            if self.importer.is_ready:
                self._fill(self.importer.grid_columns())
            # The name follows the table's title, until another is typed.
            if self.importer.title and self.values["name"].strip() in ("", self.values["title"]):
                self.values["name"] = self.values["title"] = self.importer.title
            self.values["paste"] = "" if is_new else text

    def _fill(self, imported: list[GridColumn]) -> None:
        """Put imported columns in place of those for the same thing. A cell that was typed in stays."""
        earlier = [each for each in self.grid if each.source]
        names = {each.identity for each in earlier if each.name and each.kind != Kind.FEATURES}
        for old in (each for each in self.grid if each.identity in names and not (each.source or each.typed)):
            # An imported column has been called after it.
            old.kind = Kind.LEFT_OUT
        if earlier == imported:
            return
        # A stored column comes back if the imported one that replaced it is now left out.
        replaced = {each.identity for each in earlier}
        others = self.grid + [each for each in self._stored_columns() if each.identity in replaced]
        for column in imported:
            same = [each for each in earlier if each.source == column.source]
            for old in (same or [each for each in others if each.identity == column.identity])[:1]:
                column.take_edits(old)
                others = [each for each in others if each is not old]
        gone = {each.identity for each in imported} | {
            (Kind.PICKS, match_key(self.guesser.choice_for(name)))
            for name in grid.names_by_level(imported)
            if self.guesser.kind_of_name(name) == Kind.PICKS
        }
        others = [each for each in others if each.typed or not (each.source or each.identity in gone)]
        kept = [each for each in others if any(each.cells)]
        require_at_most(MAX_COLUMNS, len(imported + kept), "With these the table", "columns")
        filled = [n for each in kept for n, cell in enumerate(each.cells, 1) if cell and each.kind != Kind.XP]
        lengths = [len(each.cells) for each in imported] + [level for each in kept for level in each.typed]
        self.levels = max(*filled, *lengths, self.first_levels if self.member else 1)
        self.grid = imported + kept
        for column in (each for each in kept if each.source):
            column.source, column.kind = "", Kind.LEFT_OUT
        if any(each.kind == Kind.XP for each in imported):
            self.values["gain"] = BY_XP

    def _grow(self) -> None:
        """Add any level or column that is asked for, and give every column a cell for each level."""
        if self.adds_row("level") and self.levels < MAX_LEVELS:
            self.levels += 1
        has_xp = any(each.kind == Kind.XP for each in self.grid)
        if self.adds_row("column"):
            self.grid.append(GridColumn(Kind.NUMBER, ""))
        elif self.asks_for_levels and self.values["gain"] == BY_XP and not has_xp:
            self.grid.append(self._xp_column())
        del self.grid[MAX_COLUMNS:]
        for column in self.grid:
            later = self._xp_column().cells[len(column.cells) :] if column.kind == Kind.XP else []
            column.cells = (column.cells + later + [""] * self.levels)[: self.levels]

    def _add_plain_fields(self) -> None:
        values = self.values
        if not self.member:
            self.add("name", line("Name", "Such as Fighter."), values["name"], ())
        paste = MultilineField(
            label="Paste its table",
            required=False,
            max_length=MAX_NOTES,
            rows=8,
            help_text="From a rulebook, a web page or a spreadsheet, with its headings. Or type in the grid.",
        )
        paste.widget.attrs |= {"wrap": "off", "spellcheck": "false"}
        self.add("paste", paste, values["paste"])
        self.add("file", deepcopy(TableSourceForm.base_fields["file"]), None)
        self.add("title", forms.CharField(required=False, widget=forms.HiddenInput), values["title"])
        self.add("levels", forms.CharField(required=False, widget=forms.HiddenInput), self.levels)
        if self.asks_for_levels:
            help_text = (
                "By XP, the grid has a column for it. XP that is spent on something else doesn't count."
            )
            gain = values["gain"] if values["gain"] in WAYS_TO_GAIN else AWARDED
            self.add("gain", menu("When does a character gain a level?", WAYS_TO_GAIN, help_text), gain)
            self.add(
                "several", tick("A character can have several classes"), bool(self.posted.get("several"))
            )

    def _add_readings(self) -> None:
        self.columns = [
            ColumnReading(self, place, column, self.column_kinds, self.guesser)
            for place, column in enumerate(self.grid)
        ]
        self.columns.sort(key=lambda each: each.column.kind != Kind.XP)
        granted = grid.grants_of(self.thing)
        names = grid.names_by_level(self.grid)
        # A feature that the class has already needs no reading.
        self.kept_grants = {name: at[0] for name, at in names.items() if name in granted and not at[1:]}
        self.unread = [(name, at) for name, at in names.items() if name not in self.kept_grants]
        self.names = [
            NameReading(self, name, at, self.guesser, self.grid) for name, at in self.unread[:MAX_NEW_NAMES]
        ]
        new_choices = [each.name for each in self.columns if each.column.kind == Kind.PICKS and each.is_new]
        new_choices += [each.name for each in self.names if each.kind == Kind.PICKS and each.is_new]
        by_key = {match_key(name): name for name in reversed(new_choices) if name}
        things = [*names, *self.guesser.names(Kind.NUMBER)]
        self.choices = [ChoiceReading(self, name, things) for name in reversed(by_key.values())]
        if any(each.kind == Kind.FEATURES and each.is_new for each in self.names):
            groups = groups_of_things(self.definition)
            homes = [groups[name] for name in granted if name in groups]
            usual = homes[-1] if homes and self.definition["groups"][homes[-1]].get("list") else "Features"
            field = name_box(
                "New features go in", GROUP, help_text="A list. It is made if the game lacks it."
            )
            self.add("features_group", field, self.posted.get("features_group", "").strip() or usual)

    @property
    def typed_name(self) -> str:
        return super().typed_name or UNNAMED
