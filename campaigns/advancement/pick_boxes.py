"""The boxes of a form's pickers: which steps their ticks add to a draft, and which page of rows each shows.

A picker posts the boxes that are ticked, and those that were when it was drawn. Only a step for which
those differ is changed, to as many as are ticked, so that a repeat adds nothing and another tab's picks stay.
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import QueryDict

from campaigns.advancement.forms import UNREADABLE_PICK, read_pick
from campaigns.approvals import drafts
from campaigns.common.widgets.browsing import MAX_SEARCH, read_browsing
from campaigns.library.picker import PAGE_SIZE
from rules.engine.numbers import whole_number_or_none
from rules.engine.picker_rows import Box, PickerRow
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.system import AnySystem

TICKED, SHOWN = "box:", "box_shown:"


def box_value(box: Box) -> str:
    return f"{box.number}:{box.kept}:{json.dumps(box.step.to_json(), separators=(',', ':'))}"


class PickBoxes:
    def __init__(self, system: AnySystem, data: QueryDict | None) -> None:
        self.system, self.data = system, data or QueryDict()
        # Why the ticks weren't saved. The pickers then show them as they were posted.
        self.refusal: Refusal | None = None

    @cached_property
    def changed_keys(self) -> list[str]:
        """The keys of the pickers whose boxes were changed."""
        fields = (name for name in self.data if name.startswith((TICKED, SHOWN)))
        keys = dict.fromkeys(name.partition(":")[2] for name in fields)
        return [key for key in keys if self._posted(TICKED + key) != self._posted(SHOWN + key)]

    def _posted(self, field: str) -> Counter[str]:
        """Count a field's values, without the number that tells a row's boxes apart."""
        return Counter(value.partition(":")[2] for value in self.data.getlist(field) if value)

    @cached_property
    def counts(self) -> list[tuple[AnyStep, int]]:
        """How often the draft should hold each step whose boxes were changed. What makes room comes first."""
        making_room: list[tuple[AnyStep, int]] = []
        others: list[tuple[AnyStep, int]] = []
        for key in self.changed_keys:
            ticked, shown = self._posted(TICKED + key), self._posted(SHOWN + key)
            for value in (each for each in ticked | shown if ticked[each] != shown[each]):
                kept_text, _, step_json = value.partition(":")
                step, kept = read_pick(self.system, step_json), whole_number_or_none(kept_text)
                if kept is None or not 0 <= kept <= drafts.MAX_PICKS:
                    raise Refusal(UNREADABLE_PICK)
                if kept:
                    making_room.append((step, max(0, kept - ticked[value])))
                else:
                    others.append((step, ticked[value]))
        return [*making_room, *others]

    @property
    def adds_any(self) -> bool:
        """Whether any box was newly ticked."""
        return any(self._posted(TICKED + key) - self._posted(SHOWN + key) for key in self.changed_keys)

    def refuse(self, refusal: Refusal) -> None:
        self.refusal = refusal


class ShownBox(NamedTuple):
    box: Box
    value: str
    is_ticked: bool


class ShownRow(NamedTuple):
    row: PickerRow
    boxes: list[ShownBox]

    @property
    def is_ticked(self) -> bool:
        return any(each.is_ticked for each in self.boxes)


@dataclass
class PickerPage:
    """The rows of a game's picker that a form shows, given what was posted."""

    pick_boxes: PickBoxes
    # It has a `key`, `is_long`, `search(text)`, `picked_things`, `things_in(steps)` and `row(thing)`.
    picker: Any

    @property
    def search(self) -> str:
        return self.pick_boxes.data.get(f"search:{self.picker.key}", "")[:MAX_SEARCH]

    @property
    def refusal(self) -> Refusal | None:
        return self.pick_boxes.refusal if self.picker.key in self.pick_boxes.changed_keys else None

    @cached_property
    def page(self) -> Page[Any]:
        data, key = self.pick_boxes.data, self.picker.key
        browsing, found = read_browsing(data), self.picker.search(self.search)
        number = browsing.page if browsing.path == key else data.get(f"rows_page:{key}")
        is_new_search = self.search != data.get(f"searched:{key}", "")
        size = PAGE_SIZE if self.picker.is_long else len(found) + 1
        return Paginator(found, size).get_page(1 if is_new_search else number)

    @cached_property
    def rows(self) -> list[ShownRow]:
        return [self._shown(self.picker.row(thing)) for thing in self.page]

    @cached_property
    def rows_elsewhere(self) -> list[ShownRow]:
        """The rows that were ticked or unticked in this draft, and that this page doesn't have."""
        here, things = {each.row.name for each in self.rows}, {each.name: each for each in self._changed()}
        return [self._shown(self.picker.row(thing)) for name, thing in things.items() if name not in here]

    def _changed(self) -> Iterator[Any]:
        yield from self.picker.picked_things
        if self.refusal:
            with suppress(Refusal):
                yield from self.picker.things_in(step for step, _ in self.pick_boxes.counts)

    def _shown(self, row: PickerRow) -> ShownRow:
        data, key = self.pick_boxes.data, self.picker.key
        ticked, shown = data.getlist(TICKED + key), data.getlist(SHOWN + key)
        boxes = []
        for box in row.boxes:
            value = box_value(box)
            was_changed = self.refusal and (value in ticked) != (value in shown) and not box.is_disabled
            boxes.append(ShownBox(box, value, value in ticked if was_changed else box.is_checked))
        return ShownRow(row, boxes)
