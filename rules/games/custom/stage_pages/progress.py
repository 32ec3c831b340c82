"""How far a draft has got through a game's stages: what each page has, and what it still lacks."""

from collections.abc import Iterator
from functools import cached_property

from rules.engine.creation import StageProgress
from rules.engine.draft import Draft, Pick
from rules.engine.renames import lasting_key
from rules.engine.step_lines import describe_steps, with_counts
from rules.engine.words import join_words, pluralize
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.game import Game
from rules.games.custom.level_up.level_up_pages import Page, group_pages, is_closed
from rules.games.custom.sheet import Sheet
from rules.games.custom.stage_pages.order import Place, can_pick_in, stage_order
from rules.games.custom.steps.choice_steps import ChoicePick
from rules.games.custom.steps.creation import Budget, is_spread, write_own_value
from rules.games.custom.steps.creation_steps import Assign, unmet_requirement

# No stage has this key, since a hyphen in theirs comes only before a number.
PURCHASES = "other-purchases"
PURCHASES_TEXT = "Anything else that a new character may take. Points that you don't spend here are kept."


def creation_stages(draft: Draft[Sheet, Game]) -> list[StageProgress]:
    return CreationProgress(draft).pages if draft.start.is_creating else []


class CreationProgress:
    """Wherever a method takes a stage, None stands for the page of other purchases."""

    def __init__(self, draft: Draft[Sheet, Game]) -> None:
        self.game = draft.house
        order = stage_order(draft.start, self.game, draft.steps)
        self.places = order.places
        self.draft = draft if order.steps == list(draft.steps) else draft.with_steps(order.steps)
        self.values = self.draft.sheet.values(self.game)

    def key_of(self, stage: Stage | None) -> str:
        return lasting_key(self.game.renamed, "stage", stage.title) if stage else PURCHASES

    def title_of(self, stage: Stage | None) -> str:
        return stage.title if stage else "Other purchases" if self.has_offers else "Other choices"

    def stats_place(self, stage: Stage | None) -> Place | None:
        return next((each for each in self.places if each.stage is stage and not each.choice), None)

    def assignment(self, stage: Stage | None) -> Pick | None:
        """Return the pick that sets a stage's stats."""
        place = self.stats_place(stage)
        return self.draft.picks[place.start] if place and place.end > place.start else None

    def last_place(self, choice: Choice) -> Place | None:
        return next((each for each in reversed(self.places) if each.choice is choice), None)

    def is_listed(self, choice: Choice) -> bool:
        return any(choice.name in stage.choices for stage in self.game.creation)

    def choices_on(self, stage: Stage | None) -> list[Choice]:
        """Return the choices that a page shows. The last also has those in use that have no place."""
        placed = [each.choice for each in self.places if each.stage is stage and each.choice]
        if stage is None:
            unplaced = (self.game.choices[name] for name in self.values.choice_counts)
            placed += [each for each in unplaced if not self.last_place(each) and self._is_in_use(each)]
        return list(dict.fromkeys(placed))

    def _is_in_use(self, choice: Choice) -> bool:
        return bool(self.values.choice_picks(choice)) or can_pick_in(self.draft.sheet, self.game, choice)

    @cached_property
    def purchases(self) -> list[tuple[int, Pick]]:
        """The picks that belong to no stage or choice, each with its index in the draft."""
        picks = enumerate(self.draft.picks)
        return [(index, pick) for index, pick in picks if not isinstance(pick.step, Assign | ChoicePick)]

    @cached_property
    def has_offers(self) -> bool:
        """Whether something can be bought, or may be once the stages have set their numbers."""
        if self.purchases or self._may_raise_unset_stats:
            return True
        return any(map(self._offers_without_dice, group_pages(self.draft)))

    @property
    def _may_raise_unset_stats(self) -> bool:
        """Whether there are points for stats that can't be tried yet, since no stage has set them."""
        unset = (self.game.stage_stats[stage].values() for stage in self.values.unassigned_stages)
        groups = {stat.group for stats in unset for stat in stats if stat.raise_rule}
        return any(
            any(self.values.points[name] for name in group.charged_balances)
            and not is_closed(self.values, group)
            for group in groups
        )

    def _offers_without_dice(self, page: Page) -> bool:
        if not (page.can_spend and page.section):
            return page.can_spend
        group, sheet = page.section.group, self.draft.sheet
        if group and group.is_open and group.raise_rule and not group.raise_rule.has_dice:
            return True
        return any(step.try_on(sheet, self.game) for step in page.section.steps)

    @cached_property
    def pages(self) -> list[StageProgress]:
        pages: list[StageProgress] = []
        has_last_page = self.has_offers or self.choices_on(None)
        for stage in (*self.game.creation, None) if has_last_page else self.game.creation:
            missing, summary = list(self._missing(stage)), "; ".join(self._summary(stage))
            # A page with nothing to do may yet get something from an earlier one.
            is_settled = bool(summary) or (stage is not None and all(each.is_done for each in pages))
            pages.append(
                StageProgress(
                    key=self.key_of(stage),
                    title=self.title_of(stage),
                    text=stage.text if stage else PURCHASES_TEXT if self.has_offers else "",
                    is_done=is_settled and not missing,
                    summary=summary,
                    missing=missing,
                    warnings=list(self._warnings(stage)),
                )
            )
        return pages

    def _missing(self, stage: Stage | None) -> Iterator[str]:
        if stage and stage.stats:
            if (pick := self.assignment(stage)) is None:
                yield f"The numbers of “{stage.title}” aren't set yet."
            elif pick.refusal:
                yield str(pick.refusal)
        for choice in self.choices_on(stage):
            place, left = self.last_place(choice), self.values.picks_left(choice)
            if left > 0 and self.is_listed(choice) and place and place.stage is stage:
                yield f"You have {pluralize(left, 'pick')} of {choice.name} left."
        if stage and (reason := unmet_requirement(self.values, stage)):
            yield reason

    def _warnings(self, stage: Stage | None) -> Iterator[str]:
        place, pick = self.stats_place(stage), self.assignment(stage)
        if not (stage and place and pick and isinstance(pick.step, Assign)):
            return
        if pick.refusal or pick.step.is_rolled:
            return
        before = place.before.values(self.game)
        wanted = pick.step.wanted(before, stage)
        budget = Budget(before, stage)
        if not is_spread(stage, wanted) and (left := budget.total - budget.spent(wanted)):
            yield f"You haven't spent {pluralize(left, 'point')}, and what is left over is lost."

    def _summary(self, stage: Stage | None) -> Iterator[str]:
        place, pick = self.stats_place(stage), self.assignment(stage)
        if stage and place and pick and isinstance(pick.step, Assign) and not pick.refusal:
            wanted = pick.step.wanted(place.before.values(self.game), stage)
            ratings = (f"{stat.name} {write_own_value(stat, each)}" for stat, each in wanted.items())
            yield ", ".join(ratings) or "No points spent"
        for choice in self.choices_on(stage):
            if names := self.values.choice_picks(choice):
                yield join_words(with_counts(map(str, names)))
            elif not self.is_listed(choice):
                yield f"{choice.name} is left for later"
        if stage is None:
            yield from describe_steps(
                (pick.step for _, pick in self.purchases if not pick.refusal), self.game
            )
