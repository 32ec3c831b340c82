"""The sample character on its way through the stages of creation, on the pages that players have."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Annotated

from django.http import QueryDict
from pydantic import Field, TypeAdapter, ValidationError

from campaigns.advancement.dice import fair_die
from campaigns.creation.frame import GO
from rules.engine.creation import StageProgress
from rules.engine.draft import Draft
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.stage_pages.page import OwnStagePage
from rules.games.custom.stage_pages.progress import CreationProgress
from rules.games.custom.stage_pages.stats import MAX_TYPED
from rules.games.custom.steps.creation_steps import Finish

WORKINGS = TypeAdapter(dict[str, dict[str, Annotated[str, Field(max_length=MAX_TYPED)]]])


class SampleCreation:
    """Applies what was posted from one stage's page, and then has the page to show."""

    def __init__(self, draft: Draft[Sheet, Game], dice: Sequence[AnyStep], data: QueryDict) -> None:
        """Follow the posted page. `dice` has a step for each stage that was rolled."""
        self.draft, self.dice, self.workings = draft, list(dice), Json()
        with suppress(ValidationError):
            self.workings = WORKINGS.validate_json(data.get("sample_workings", ""))
        key = data.get("sample_stage", "")
        self.has_just_rolled = "roll_stage" in data
        if any(each.key == key for each in CreationProgress(draft).pages):
            self._take_input(key, data)
        self.pages = list(CreationProgress(self.draft).pages)
        keys = [each.key for each in self.pages]
        self.index = next((keys.index(each) for each in (data.get(GO), key) if each in keys), 0)
        self.page = self._page(keys[self.index])
        self.draft = self.page.draft

    def _page(self, key: str) -> OwnStagePage:
        """Return a stage's page. Dice that don't fit it, since the GM has changed its roll, are forgotten."""
        page = OwnStagePage(self.draft, key, self.workings, self.dice)
        if page.stats and page.stats.kept and not page.stats.waits_for and page.stats.results is None:
            self.dice.remove(page.stats.kept)
            return self._page(key)
        return page

    def _take_input(self, key: str, data: QueryDict) -> None:
        page = self._page(key)
        if self.has_just_rolled and (roll := page.roll) and page.stats and not page.stats.kept:
            before = self.draft.with_steps(roll.earlier)
            with suppress(Refusal):
                self.dice.append(
                    roll.step_type.roll(
                        roll.choices, before.sheet, before.house, lambda die: fair_die(die.sides)
                    )
                )
        steps, self.workings = self._page(key).with_input({name: str(data[name]) for name in data})
        self.draft = self.draft.with_steps(steps)

    @property
    def stage(self) -> StageProgress:
        return self.pages[self.index]

    @property
    def previous(self) -> StageProgress | None:
        return self.pages[self.index - 1] if self.index else None

    @property
    def next(self) -> StageProgress | None:
        return self.pages[self.index + 1] if self.pages[self.index + 1 :] else None

    @cached_property
    def finished(self) -> Draft[Sheet, Game]:
        """The draft as finishing would send it: without the picks that no longer hold."""
        return self.draft.with_steps([*self.draft.allowed_steps, Finish()])

    @property
    def obstacle(self) -> str:
        return str(self.finished.refusal or "")

    @property
    def workings_json(self) -> str:
        return json.dumps(self.workings)

    @property
    def dice_json(self) -> str:
        return json.dumps([step.to_json() for step in self.dice])
