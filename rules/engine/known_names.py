"""Finding the name that a person meant, among those on a sheet, in the game's lists and in the library."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rules.engine.catalog import Kind, NameField
from rules.engine.model import Json
from rules.engine.name_paths import FoundName, names_at, replace_names, value_at
from rules.engine.names import find_name
from rules.engine.refusals import Refusal
from rules.engine.rename_step import BaseRename
from rules.engine.ruleset import AnyRuleset
from rules.engine.spelling import find_match, find_near_miss, match_key
from rules.engine.step import AnySheet, AnyStep


class KnownNames:
    """Looks up the names that one person may see. Secret library rows are included only for a GM."""

    def __init__(self, ruleset: AnyRuleset, *, for_gm: bool) -> None:
        self.ruleset, self.for_gm = ruleset, for_gm
        self.catalog = ruleset.rules.catalog
        self.kinds = self.catalog.by_key

    def match(self, kind: Kind, name: str, on_sheet: Sequence[str]) -> str | None:
        """Return the known spelling of `name`, or None. An exact match on the sheet beats a loose one."""
        row = self.ruleset.library.find((kind.key, match_key(name)), with_secrets=self.for_gm)
        known = (
            find_name(name, on_sheet)
            or find_match(name, [*on_sheet, *kind.creation_only(self.ruleset.house)])
            or (row.name if row else find_match(name, kind.listed))
        )
        if not known and kind.marker and name.upper().endswith(kind.marker):
            plain = name[: -len(kind.marker)].strip()
            return self.match(kind, plain, on_sheet) or plain or None
        return known

    def usual_parent(self, kind: Kind, name: str) -> str:
        """Return this name's parent according to the library, or else the game's lists, or ""."""
        row = self.ruleset.library.find((kind.key, match_key(name)), with_secrets=self.for_gm)
        return (row and row.under) or kind.listed_under.get(find_match(name, kind.listed_under) or "", "")

    def near_miss(self, kind: Kind, name: str, on_sheet: Sequence[str]) -> str | None:
        """Return the known name that an unknown one may be a typo for."""
        if self.match(kind, name, on_sheet):
            return None
        rows = self.ruleset.library.rows(kind.key, with_secrets=self.for_gm)
        return find_near_miss(name, [*on_sheet, *kind.listed, *(row.name for row in rows)])

    def respell_sheet(self, part: Json, sheet: AnySheet) -> Json:
        """Return the JSON of part of a sheet, such as a goal, with the known spellings."""
        for kind in self.kinds.values():
            part = replace_names(part, kind.path, partial(self._respell, kind, sheet, ""))
        return part

    def respell_fields(self, fields: Sequence[NameField], step: Json, sheet: AnySheet) -> Json:
        """Return a step's JSON with the known spellings, and a library skill's attribute if it has none."""
        for field in fields:
            if kind := self.kinds.get(field.kind_in(step, self.catalog)):
                respell = partial(self._respell, kind, sheet, field.within_in(step))
                _refuse_doubles(
                    [respell(found) for found in names_at(step, field.path)], kind.names_on(sheet)
                )
                step = replace_names(step, field.path, respell)
                step |= self._missing_under(kind, field, step, sheet)
        return step

    def respell_step(self, step: AnyStep, sheet: AnySheet) -> AnyStep:
        if not step.name_fields:
            return step
        typed = step.to_json()
        known = dict(self.respell_fields(step.name_fields, typed, sheet))
        # If a rename only fixes the spelling, respelling its new name would undo it.
        if (
            isinstance(step, BaseRename)
            and step.kind in self.kinds
            and match_key(step.to) != match_key(step.name)
        ):
            known["to"] = self._respell(self.kinds[step.kind], sheet, "", FoundName(step.to))
        return step if known == typed else step.read(known, step.title)

    def respell_steps(self, steps: Sequence[AnyStep], sheet: AnySheet) -> list[AnyStep]:
        return [step for step, _ in self._respell_in_turn(steps, sheet)]

    def near_misses(self, steps: Sequence[AnyStep], sheet: AnySheet) -> list[str]:
        """Return a question for each name in the steps that may be a typo."""
        questions = (
            question
            for step, before in self._respell_in_turn(steps, sheet)
            for question in self.near_misses_in_fields(step.name_fields, step.to_json(), before)
        )
        return list(dict.fromkeys(questions))

    def near_misses_in_fields(
        self, fields: Sequence[NameField], step: Json, sheet: AnySheet
    ) -> Iterator[str]:
        for item in (item for field in fields for item in field.items_in(step, self.catalog)):
            kind = self.kinds.get(item.kind)
            if kind and (near := self.near_miss(kind, item.name, kind.names_on(sheet, item.within))):
                yield f"“{item.name}” isn't a known {kind.label}. Did you mean {near}?"

    def _respell_in_turn(self, steps: Sequence[AnyStep], sheet: Any) -> Iterator[tuple[AnyStep, AnySheet]]:
        """Yield each step respelled, with the sheet that it applies to."""
        for typed in steps:
            step = self.respell_step(typed, sheet)
            yield step, sheet
            sheet = step.try_on(sheet, self.ruleset.house) or sheet

    def _respell(self, kind: Kind, sheet: AnySheet, within: str, found: FoundName) -> str:
        return self.match(kind, found.name, kind.names_on(sheet, within or found.within)) or found.name

    def _missing_under(self, kind: Kind, field: NameField, step: Json, sheet: AnySheet) -> Json:
        name = value_at(step, field.path)
        is_missing = field.under and "." not in field.under and not step.get(field.under)
        if not is_missing or not isinstance(name, str) or find_name(name, kind.names_on(sheet)):
            return {}
        row = self.ruleset.library.find((kind.key, match_key(name)), with_secrets=self.for_gm)
        return {field.under: row.under} if row and row.under else {}


def _refuse_doubles(names: Sequence[str], on_sheet: Sequence[str]) -> None:
    """Raise Refusal if the list has two spellings of one name, unless the sheet already has both."""
    first_spellings: dict[str, str] = {}
    for name in names:
        first = first_spellings.get(match_key(name))
        if first and not (first != name and first in on_sheet and name in on_sheet):
            raise Refusal(f"{first} is there twice.")
        first_spellings[match_key(name)] = name
