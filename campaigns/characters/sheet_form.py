"""The character form's sheet: the same for a new character, one from paper, and a correction."""

import json
from functools import cached_property

from django.http import QueryDict

from campaigns.campaign.models import Campaign
from campaigns.characters.merge import conflicts, merge
from campaigns.common.widgets.forms import RulesForm
from rules.engine import limits
from rules.engine.facts import Fact
from rules.engine.model import Json
from rules.engine.refusals import Malformed, Refusal
from rules.engine.step import AnySheet
from rules.engine.words import humanize_key, json_in_words, label_for_key


class SheetForm(RulesForm):
    """It carries the sheet that it began from, so that it knows which changes are its author's own."""

    def __init__(
        self,
        campaign: Campaign,
        base: AnySheet,
        data: QueryDict | None = None,
        *,
        initial: Json | None = None,
    ) -> None:
        self.campaign, self.system, self.house = campaign, campaign.system, campaign.ruleset.house
        self.base = (data and self._posted_base(data)) or base
        super().__init__(self.system.rules.sheet, "sheet", data, initial=initial or self.base.to_json())
        self.state.suggestions = self.system.presentation.suggestions(self.so_far)

    def _posted_base(self, data: QueryDict) -> AnySheet | None:
        try:
            base: AnySheet = self.system.rules.sheet.from_json(json.loads(data.get("base", "")), stored=True)
        except (Refusal, ValueError, RecursionError):
            return None
        return base

    @property
    def base_json(self) -> str:
        return json.dumps(self.base.to_json())

    def _sheet(self, typed: Json) -> AnySheet:
        """A key that the game's form has no field for stays as it was; one left blank takes its default."""
        kept = {key: value for key, value in self.base.to_json().items() if self.fields[key].typed.is_absent}
        return self.base.from_json(kept | typed)

    def sheet(self) -> AnySheet | None:
        if sheet := self.read(self._sheet):
            try:
                limits.check_sheet(sheet, "This sheet")
            except Refusal as refusal:
                self.refuse(refusal)
                return None
        return sheet

    @cached_property
    def so_far(self) -> AnySheet:
        """The sheet without the parts that are unfinished or wrong, for running totals and suggestions."""
        typed = self.json()
        while True:
            try:
                return self._sheet(typed)
            except Malformed as malformed:
                if not [problem for problem in malformed.problems if _drop(typed, *problem.path[:2])]:
                    return self.base

    @cached_property
    def layout(self) -> object:
        return self.system.presentation.sheet_form_layout(self.so_far, self.house)

    @property
    def totals(self) -> list[Fact]:
        return list(self.system.presentation.totals(self.so_far, self.house))

    @property
    def cap_warnings(self) -> list[str]:
        return list(self.system.presentation.cap_warnings(self.so_far, self.house))

    def carried_over(self, edited: AnySheet, present: AnySheet) -> "SheetForm":
        """A new form for a sheet that changed meanwhile, holding both that change and these edits."""
        sides = self.base.to_json(), edited.to_json(), present.to_json()
        form = SheetForm(self.campaign, present, initial=merge(*sides))
        both = "; ".join(
            f"{self._name(*path)} is now {json_in_words(now)}" for path, now in conflicts(*sides)
        )
        outcome = (
            f"Some of what you edited changed too. On the sheet, {both}. "
            "The form has your values for these, which would replace the sheet's, and every other change"
            if both
            else "The form now has both changes"
        )
        form.refuse(Refusal(f"The sheet changed while this was open. {outcome}: check it."))
        return form

    def _name(self, key: str, *within: str) -> str:
        title = self.system.rules.sheet.model_fields[key].title or label_for_key(key)
        return " › ".join([title, *map(humanize_key, within)])


def _drop(typed: Json, key: str | int = "", name: str | int = "") -> bool:
    """Remove one item of a map, or else a whole key. Say whether anything went."""
    group = typed.get(str(key))
    if isinstance(group, dict) and group.pop(name, None) is not None:
        return True
    return typed.pop(str(key), None) is not None
