"""A form's field for one name: it finds the known spelling, asks about a typo, and takes a write-in."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from campaigns.common.widgets.fields import Field
from campaigns.common.widgets.forms import RulesForm
from campaigns.library.picker import Chooser, Picker
from campaigns.library.write_ins import MAX_LINE, WriteIn, descriptions_by_key
from rules.engine.catalog import ItemKey, Kind, item_key
from rules.engine.known_names import KnownNames
from rules.engine.library.contents import WriteInPolicy
from rules.engine.library.findings import Finding
from rules.engine.names import clean_line, split_brackets
from rules.engine.refusals import InvalidValue
from rules.engine.spelling import find_match


@dataclass
class NameBox:
    template: ClassVar[str] = "library/name_box.html"
    max_line: ClassVar[int] = MAX_LINE

    field: Field
    # None until the form says which kind it is.
    kind: Kind | None
    chooser: Chooser
    # The names of this kind that are on the sheet.
    known: Sequence[str]
    picker: Picker | None = None
    # In a list: the other rows' names, which this one must not repeat in any spelling.
    other_rows: Sequence[str] = ()
    # Whether to show a "What it does" box for a name that isn't in the library.
    asks_what_it_does: bool = False
    # The description to show until one is typed, as when a pick is taken back into its form.
    saved_description: str = ""
    # Whether the name may end in brackets, as in "Athletics (Lifting)".
    takes_brackets: bool = False

    @property
    def name(self) -> str:
        text = " ".join(self.field.text.split())
        return split_brackets(text)[0] if self.takes_brackets else text

    def with_name(self, name: str) -> str:
        """Return the field's text with another name before its brackets."""
        return name + " ".join(self.field.text.split()).removeprefix(self.name)

    @property
    def key(self) -> ItemKey:
        return item_key(self.kind.key if self.kind else "", self.name)

    @property
    def description(self) -> str:
        typed = self.field.typed.at("does")
        return typed.text if typed.values else self.saved_description

    @cached_property
    def chosen(self) -> Finding | None:
        """The finding for the typed name's library row, or None if it has no row."""
        row = self.chooser.ruleset.library.find(self.key, with_secrets=self.chooser.for_gm)
        return (self.picker or self.chooser).examine(row) if row else None

    @property
    def takes_write_ins(self) -> bool:
        policy = self.chooser.ruleset.library.write_in_policy(self.kind.key if self.kind else "")
        return policy is not WriteInPolicy.NO or not self.chooser.is_bound

    @property
    def near_miss(self) -> str:
        """The name that this may be a typo for. Once it is offered, it outlasts a redraw of the form."""
        if self.kind and self.name in self.field.state.kept_names:
            return self._known_names().near_miss(self.kind, self.name, self.known) or ""
        return self.field.state.near_misses.get(self.field.path, "")

    @property
    def near_miss_json(self) -> str:
        return json.dumps({self.field.path: self.with_name(self.near_miss)})

    @property
    def cleared_json(self) -> str:
        """The field values, as JSON, that clear the picker's selection."""
        row = self.chosen.row if self.chosen else None
        paths = self.picker.form_values(row, 1 if row.points else None) if self.picker and row else {}
        return json.dumps(dict.fromkeys(paths, ""))

    @property
    def was_asked_about(self) -> bool:
        return bool(self.near_miss) or self.name in self.field.state.kept_names

    def check(self, form: RulesForm) -> bool:
        """Give the field the known spelling. For a likely typo or a repeat, add an error and return False."""
        if self.description.strip():
            try:
                clean_line(self.description, MAX_LINE)
            except InvalidValue as error:
                form.add_error(self.field, f"The line on what it does {error}.")
                return False
        if not (self.kind and self.name):
            return True
        if find_match(whole := self.with_name(self.name), self.other_rows):
            form.add_error(self.field, f"{self.field.shape.label} {whole} is on this form already.")
            return False
        names = self._known_names()
        if known := names.match(self.kind, self.name, self.known):
            self.field.typed.values = [self.with_name(known)]
        elif self.name not in form.state.kept_names and (
            near := names.near_miss(self.kind, self.name, self.known)
        ):
            form.state.near_misses[self.field.path] = near
            form.add_error(self.field, f"Did you mean {near}? To keep “{self.name}”, send this again.")
            return False
        return True

    def _known_names(self) -> KnownNames:
        return KnownNames(self.chooser.ruleset, for_gm=self.chooser.for_gm)


class NameBoxes:
    """All the fields of one form that hold a name."""

    def __init__(self, form: RulesForm, boxes: Iterable[NameBox], write_ins: Iterable[WriteIn] = ()) -> None:
        self.form, self.boxes = form, list(boxes)
        form.state.widgets |= {box.field.path: box for box in self.boxes}
        saved = descriptions_by_key(write_ins)
        for box in self.boxes:
            box.saved_description = saved.get(box.key, "")

    def check(self) -> bool:
        """Check every name, so that all errors are shown at once. Return whether all of them passed."""
        results = [box.check(self.form) for box in self.boxes]
        return all(results)

    def begin_description(self, description: str) -> None:
        """Prefill "What it does" with the text that was typed on the previous page."""
        for box in self.boxes:
            box.saved_description = description

    def write_ins(self) -> list[WriteIn]:
        return [
            WriteIn(box.kind.key, box.name, " ".join(box.description.split()))
            for box in self.boxes
            if box.asks_what_it_does and box.kind and box.name and box.description.strip()
        ]
