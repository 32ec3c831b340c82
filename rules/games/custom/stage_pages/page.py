"""One page of creation, as games/custom/stage.html draws it, and what its form does to a draft."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from rules.engine.creation import StagePage, StageRoll
from rules.engine.draft import Draft, Pick, pick_digest
from rules.engine.model import Json
from rules.engine.step import AnyStep
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.display import to_spend
from rules.games.custom.game import Game
from rules.games.custom.level_up.choice_picker import ChoicePicker
from rules.games.custom.level_up.level_up_pages import Page, group_pages
from rules.games.custom.sheet import Sheet
from rules.games.custom.stage_pages.progress import CreationProgress
from rules.games.custom.stage_pages.stats import StageStats
from rules.games.custom.steps.choice_steps import ChoicePick
from rules.games.custom.steps.creation_steps import Assign, unmet_requirement

# The name of the buttons that take picks out of the draft. Their value has the picks' digests.
CLEAR = "clear"


class Lapsed(NamedTuple):
    """A pick that no longer holds."""

    line: str
    reason: str
    digest: str
    # For a stage's numbers, which are mended and not cleared: the key of their page.
    page_key: str = ""


class OwnStagePage(StagePage):
    def __init__(self, draft: Draft[Sheet, Game], key: str, workings: Json, kept: Sequence[AnyStep]) -> None:
        """`kept` has a step with the dice of each stage that was rolled."""
        self.progress = progress = CreationProgress(draft)
        self.draft, self.game, self.key = progress.draft, progress.game, key
        self.stage = next((each for each in self.game.creation if progress.key_of(each) == key), None)
        self._workings, self._kept = workings, kept

    @property
    def texts(self) -> Sequence[str]:
        return self.stage.texts if self.stage else ()

    @cached_property
    def stats(self) -> StageStats | None:
        stage, place, game = self.stage, self.progress.stats_place(self.stage), self.game
        if not (stage and place):
            return None
        pick = self.progress.assignment(stage)
        rolled = (each for each in self._kept if isinstance(each, Assign) and stage.roll)
        kept = next((each for each in rolled if game.find_stage(each.stage) is stage), None)
        step = pick.step if pick and isinstance(pick.step, Assign) else None
        before, stored = place.before.values(game), self._workings.get(self.key, {})
        return StageStats(game, stage, before, self.progress.values, step, stored, kept)

    @property
    def stats_refusal(self) -> str:
        """Why the stage's numbers don't hold, unless one of their fields says so already."""
        pick, stats = self.progress.assignment(self.stage), self.stats
        if not (pick and pick.refusal and stats) or stats.has_own_errors or stats.has_unused_dice:
            return ""
        return str(pick.refusal)

    @property
    def waits_for_key(self) -> str:
        """The key of the earlier page whose numbers must be set before this one's."""
        return self.progress.key_of(self.stats.waits_for) if self.stats and self.stats.waits_for else ""

    @property
    def roll(self) -> StageRoll | None:
        place = self.progress.stats_place(self.stage)
        if not (self.stage and self.stage.roll and place):
            return None
        earlier = [pick.step for pick in self.draft.picks[: place.start] if not pick.refusal]
        return StageRoll(Assign, {"stage": self.stage.title}, earlier)

    @cached_property
    def pickers(self) -> list[ChoicePicker]:
        return [ChoicePicker(self._draft_for(each), each) for each in self.progress.choices_on(self.stage)]

    def _draft_for(self, choice: Choice) -> Draft[Sheet, Game]:
        """Return the draft as far as a choice's picks go, so that they are judged at their own place."""
        place = self.progress.last_place(choice)
        if not (place and self.progress.is_listed(choice)):
            return self.draft
        steps = self.draft.steps
        later = (step for step in steps[place.end :] if isinstance(step, ChoicePick))
        return self.draft.with_steps(
            [*steps[: place.end], *(each for each in later if each.choice == choice.name)]
        )

    @property
    def parts(self) -> list[tuple[ChoicePicker | None, bool]]:
        """Each picker and whether it is optional, with None for the stats, in their steps' order."""
        parts: list[tuple[ChoicePicker | None, bool]] = [
            (each, not self.progress.is_listed(each.choice)) for each in self.pickers
        ]
        if self.stats:
            choices = dict.fromkeys(each.choice for each in self.progress.places if each.stage is self.stage)
            parts.insert(list(choices).index(None), (None, False))
        return parts

    @property
    def choices_elsewhere(self) -> list[tuple[str, str]]:
        """Each choice that the stage lists and that is made on a later page, with that page's title."""
        listed = (self.game.choices[name] for name in (self.stage.choices if self.stage else ()))
        places = (
            self.progress.last_place(each)
            for each in listed
            if each not in self.progress.choices_on(self.stage)
        )
        order = [*self.game.creation, None]
        return [
            (place.choice.name, self.progress.title_of(place.stage))
            for place in places
            if place and place.choice and order.index(place.stage) > order.index(self.stage)
        ]

    @property
    def unmet(self) -> str:
        """Why the character so far doesn't meet the stage's `requires`, or ""."""
        return unmet_requirement(self.progress.values, self.stage) if self.stage else ""

    @property
    def is_empty(self) -> bool:
        """Whether it has nothing for this character to do, and isn't meant only to be read."""
        if self.stage is None or (self.stage.text and not self.stage.choices):
            return False
        return not (self.parts or self.texts or self.choices_elsewhere or self.unmet)

    def offers(self) -> list[Page]:
        is_for_purchases = self.stage is None and self.progress.has_offers
        return group_pages(self.draft) if is_for_purchases else []

    @property
    def to_spend(self) -> list[str]:
        return to_spend(self.draft.sheet, self.game) if self.stage is None else []

    @property
    def purchases(self) -> list[tuple[Pick, str, str]]:
        """Each other purchase with its line, and the value of the button that takes it back."""
        return [
            (pick, pick.step.describe_with_rules(self.game), f"{index}.{pick_digest(pick.step)}")
            for index, pick in (self.progress.purchases if self.stage is None else ())
        ]

    @cached_property
    def lapsed(self) -> list[Lapsed]:
        """The picks that no longer hold, but for those that only wait for a stage's numbers to be set."""
        lapsed, unset = [], self.progress.values.unassigned_stages
        waiting = {name for stage in unset for name in self.game.stage_stats[stage]}
        for pick in (each for each in self.draft.picks if each.refusal):
            step, stage = pick.step, self._stage_set_by(pick)
            if (stage and (stage is self.stage or stage not in unset[:1])) or getattr(
                step, "name", ""
            ) in waiting:
                continue
            line, key = step.describe_with_rules(self.game), self.progress.key_of(stage) if stage else ""
            lapsed.append(Lapsed(line, str(pick.refusal), pick_digest(step), key))
        return lapsed

    def _stage_set_by(self, pick: Pick) -> Stage | None:
        return next((each for each in self.game.stage_stats if self.progress.assignment(each) is pick), None)

    @property
    def clearable(self) -> list[str]:
        return [each.digest for each in self.lapsed if not each.page_key]

    def with_input(self, posted: Mapping[str, str]) -> tuple[list[AnyStep], Json]:
        cleared = posted.get(CLEAR, "").split()
        steps = [
            pick.step for pick in self.draft.picks if not (pick.refusal and pick_digest(pick.step) in cleared)
        ]
        if not self.stats or self.stats.waits_for:
            return steps, self._workings
        stats = self.stats.with_input(posted)
        if stats.step != self.stats.step:
            steps = [*(each for each in steps if each is not self.stats.step), *filter(None, [stats.step])]
        return steps, self._workings | {self.key: dict(stats.stored)}
