"""The form for a whole sheet, used for new characters, characters from paper and corrections."""

import json
from collections.abc import Sequence
from functools import cached_property

from django.http import QueryDict

from campaigns.campaign.models import Seat
from campaigns.campaign.open_forms import follow_game_change
from campaigns.characters.merge import conflicts, merge, overlaid
from campaigns.common.forms import refusal_on_form
from campaigns.common.widgets.form_input import FormInput
from campaigns.common.widgets.forms import RulesForm
from campaigns.common.widgets.reader import FormReader
from campaigns.library.loading import ruleset_with_library
from campaigns.library.picker import Chooser
from campaigns.library.sheet_names import attach_to_sheet_form, imply_parents
from campaigns.library.write_ins import WriteIn
from rules.engine import limits
from rules.engine.budgets import Budgets
from rules.engine.facts import Fact
from rules.engine.known_names import KnownNames
from rules.engine.model import Json
from rules.engine.refusals import Malformed, Refusal
from rules.engine.step import AnySheet
from rules.engine.words import humanize_key, json_in_words, label_for_key

# A form with more parts than this has its lists folded.
MAX_UNFOLDED_PARTS = 16


class SheetForm(RulesForm):
    """A form for a sheet. It also posts `base`, the sheet it started from, to find what the user changed."""

    def __init__(
        self,
        seat: Seat,
        base: AnySheet,
        data: QueryDict | None = None,
        *,
        initial: Json | None = None,
        filled_in: Json | None = None,
        at_creation: bool = False,
        write_ins: Sequence[WriteIn] = (),
        shared_as: str = "",
    ) -> None:
        """Fill the form from `initial`, or else from `base`. Values in `filled_in` override either."""
        campaign = seat.campaign
        ruleset = ruleset_with_library(campaign, shared_as)
        self.seat, self.shared_as = seat, shared_as
        self.system, self.house = campaign.system_for(shared_as), ruleset.house
        self.spec = (at_creation and self.system.rules.starting_sheet_spec) or self.system.rules.sheet_spec
        if self.spec:
            data, self.game_changes = follow_game_change(
                campaign, data, r"sheet\.", self.spec.field_after, shared_as
            )
        posted = data and self._posted_base(data)
        self.base = (posted or base).fitted_to(self.house)
        shown = initial or self.base.to_json()
        if self.spec:
            shown = self.spec.to_fields(self.base.from_json(shown, stored=True))
        model = self.spec.schema(self.base) if self.spec else self.system.rules.sheet
        super().__init__(model, "sheet", data, initial=overlaid(shown, filled_in or {}))
        # Whether the house rules have added to the sheet, or renamed part of it, since the form was opened.
        self.is_outdated = bool(posted) and posted != self.base
        if self.is_outdated:
            self.root.typed.fill_from(FormInput.from_json(shown, self.root.shape), self.root.shape)
        imply_parents(self, KnownNames(ruleset, for_gm=seat.is_gm))
        self._add_notes()
        self.state.suggestions = self.system.presentation.suggestions(self.partial_sheet)
        self.chooser = Chooser(
            ruleset,
            seat.is_gm,
            self.partial_sheet,
            is_advice=True,
            at_creation=at_creation,
        )
        self.names = attach_to_sheet_form(self, self.base, self.chooser, write_ins=write_ins)

    def _add_notes(self) -> None:
        if self.spec is None:
            return
        reader = FormReader(self.root)
        for note in self.spec.notes(self.base, self.partial_sheet, reader.json):
            self.state.notes[reader.field_at(note.path).path] = note

    def _ask_about_doubts(self) -> bool:
        """Add an error to each ambiguous field of a new character. Return whether there were any."""
        doubts = [note for note in self.state.notes.values() if note.question and self.chooser.at_creation]
        if not doubts:
            return False
        reader = FormReader(self.root)
        for note in doubts:
            field = reader.field_at(note.path)
            self.add_error(field, f"{field.shape.label} {note.question}.")
        return True

    def _posted_base(self, data: QueryDict) -> AnySheet | None:
        try:
            base: AnySheet = self.system.rules.sheet.from_json(json.loads(data.get("base", "")), stored=True)
        except (Refusal, ValueError, RecursionError):
            return None
        return base

    @property
    def is_long(self) -> bool:
        return len(self.fields) > MAX_UNFOLDED_PARTS

    @property
    def base_json(self) -> str:
        return json.dumps(self.base.to_json())

    def _build_sheet(self, typed: Json) -> AnySheet:
        """Build a sheet. A key with no field keeps its base value, and a blank field gets its default."""
        absent = [
            key for key in self.base.to_json() if key in self.fields and self.fields[key].typed.is_absent
        ]
        shown = self.spec.to_fields(self.base) if self.spec else self.base.to_json()
        return self._sheet_from({key: shown[key] for key in absent} | typed)

    def _sheet_from(self, fields: Json) -> AnySheet:
        return self.spec.to_sheet(self.base, fields) if self.spec else self.base.from_json(fields)

    def sheet(self) -> AnySheet | None:
        if self.is_outdated:
            self.refuse(Refusal("The game changed while this was open. Check the sheet, and send it again."))
            return None
        self.state.as_typed.clear()
        names_are_clear, has_doubts = self.names.check(), self._ask_about_doubts()
        if sheet := self.read(self._build_sheet):
            with refusal_on_form(self):
                limits.check_sheet(sheet, "This sheet")
                return sheet if names_are_clear and not has_doubts else None
        return None

    @cached_property
    def partial_sheet(self) -> AnySheet:
        """The sheet without the parts that are unfinished or wrong, for running totals and suggestions."""
        typed = self.json()
        while True:
            try:
                return self._build_sheet(typed)
            except Malformed as malformed:
                if not [problem for problem in malformed.problems if drop_part(typed, *problem.path[:2])]:
                    return self.base

    @cached_property
    def layout(self) -> object:
        return self.system.presentation.sheet_form_layout(self.partial_sheet, self.house)

    @cached_property
    def budgets(self) -> Budgets:
        return self.system.presentation.budgets(self.partial_sheet, self.house)

    @property
    def totals(self) -> list[Fact]:
        return list(self.system.presentation.totals(self.partial_sheet, self.house))

    @property
    def cap_warnings(self) -> list[str]:
        return list(self.system.presentation.cap_warnings(self.partial_sheet, self.house))

    def merged_with(self, edited: AnySheet, present: AnySheet) -> "SheetForm":
        """Return a new form that merges these edits into a sheet that changed meanwhile."""
        sides = self.base.to_json(), edited.to_json(), present.to_json()
        form = SheetForm(
            self.seat,
            present,
            initial=merge(*sides),
            at_creation=self.chooser.at_creation,
            write_ins=self.names.write_ins(),
            shared_as=self.shared_as,
        )
        conflicting = "; ".join(
            f"{self._path_label(*path)} is now {json_in_words(now)}" for path, now in conflicts(*sides)
        )
        outcome = (
            f"Some of what you edited changed too. On the sheet, {conflicting}. "
            "The form has your values for these, which would replace the sheet's, and every other change"
            if conflicting
            else "The form now has both changes"
        )
        form.refuse(Refusal(f"The sheet changed while this was open. {outcome}: check it."))
        return form

    def _path_label(self, key: str, *within: str) -> str:
        title = self.system.rules.sheet.model_fields[key].title or label_for_key(key)
        return " › ".join([title, *map(humanize_key, within)])


def drop_part(typed: Json, key: str | int = "", name: str | int = "") -> bool:
    """Remove one item of a map, or else the whole key. Return whether anything was removed."""
    group = typed.get(str(key))
    if isinstance(group, dict) and group.pop(name, None) is not None:
        return True
    return typed.pop(str(key), None) is not None
