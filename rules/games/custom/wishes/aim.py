"""Trying the steps that lead straight to a wish. No other route is looked for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.engine.dice import NeedsDice
from rules.engine.draft import Draft
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.words import join_words
from rules.games.custom.choices import could_offer
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Stat
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.basic_steps import Choose, Raise
from rules.games.custom.steps.choice_steps import ChoicePick
from rules.games.custom.steps.rule_use import RuleUse
from rules.games.custom.values import SheetValues
from rules.games.custom.wishes.options import MAX_STEPS, next_value
from rules.games.custom.wording.groups import count_of

OwnDraft = Draft[Sheet, Game]


class UncheckedPick(ChoicePick):
    """A pick as if its requirements were met, to see what else it needs. It is never sent."""

    def check_requirements(self, use: RuleUse) -> None:
        """Check nothing."""


class Attempt(NamedTuple):
    # It has the steps that were allowed.
    draft: OwnDraft
    is_there: bool
    # Why the next step isn't allowed, or why the steps can't be sent. None if there is no step to try.
    refusal: Refusal | None


@dataclass(frozen=True)
class Aim:
    """A stat, and the value that is wished for it."""

    draft: OwnDraft
    stat: Stat
    target: int
    pick_type: type[ChoicePick] = ChoicePick

    @property
    def game(self) -> Game:
        return self.draft.house

    @cached_property
    def choices(self) -> list[Choice]:
        return [each for each in self.game.choices.values() if could_offer(each, self.stat)]

    @property
    def is_in_reach_alone(self) -> bool:
        """Whether the target could be reached if no proposal were waiting."""
        return self.attempt(Draft(self.draft.ruleset, self.draft.holds.sheet)).is_there

    def attempt(self, draft: OwnDraft) -> Attempt:
        """Add steps to the draft until the stat is at its target, or none is allowed."""
        refusal = None
        for _ in range(MAX_STEPS + 1):
            values = draft.sheet_after_proposals.values(self.game)
            if values.value(self.stat) >= self.target:
                return Attempt(draft, True, draft.refusal)
            longer, refusal = self._one_step_on(draft, values)
            if longer is None:
                break
            draft = longer
        return Attempt(draft, False, refusal)

    def _one_step_on(self, draft: OwnDraft, values: SheetValues) -> tuple[OwnDraft | None, Refusal | None]:
        """Return the draft with the first way that is allowed, or else the last way's refusal."""
        refusal = None
        for *first, last in self._ways(values):
            if first and not draft.offer(first[0]).enabled:
                continue
            ready = draft.with_steps([*draft.steps, *first]) if first else draft
            if (refusal := ready.offer(last).refusal) is None:
                return draft.with_steps([*ready.steps, last]), None
        return None, refusal

    def _ways(self, values: SheetValues) -> Iterator[Sequence[AnyStep]]:
        """Yield the steps of each way to take the stat one value up, with the free picks first."""
        yield from ([self._pick(each, self.stat)] for each in self.choices if values.picks_left(each) > 0)
        for choice in (each for each in self.choices if values.picks_left(each) < 1):
            for thing, its_choice in self.game.picks_for_picks.get(choice.name, ()):
                if values.picks_left(its_choice) > 0:
                    yield [self._pick(its_choice, thing), self._pick(choice, self.stat)]
        if self.stat.raise_rule:
            yield [self.next_raise(values)]
        else:
            options = (name for name, each in self.game.options.items() if self.stat.name in each.gives)
            yield from ([Choose.model_construct(name=name)] for name in options)

    def _pick(self, choice: Choice, stat: Stat) -> ChoicePick:
        pick_type = self.pick_type if stat is self.stat else ChoicePick
        group, under = stat.group.name, stat.under or None
        return pick_type.model_construct(choice=choice.name, name=stat.name, group=group, under=under)

    def next_raise(self, values: SheetValues) -> Raise:
        stat = self.stat
        to = next_value(self.draft.ruleset.library, stat, values.value(stat)) if stat.group.is_list else None
        return Raise.model_construct(name=stat.name, group=stat.group.name, under=stat.under or None, to=to)

    def roll(self, tried: Attempt) -> AnyStep | None:
        """Return the next step if dice are all that it lacks."""
        step = tried.refusal.step if isinstance(tried.refusal, NeedsDice) else None
        if not isinstance(step, Raise | Choose) or tried.draft is not self.draft:
            return None
        rolled = self.draft.with_steps([step.with_lowest_faces(self.draft.sheet, self.game)])
        return None if rolled.refusal else step


def cost_of(draft: OwnDraft) -> str:
    """Return what a draft's picks use: "14 XP and 1 Feat"."""
    picks = Counter(step.choice for step in draft.steps if isinstance(step, ChoicePick))
    used = (count_of(choice, count) for choice, count in picks.items())
    return join_words(filter(None, [draft.price_in_words, *used]))
