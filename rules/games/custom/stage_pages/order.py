"""The order of a creation's steps, and the page on which each choice is made."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import is_
from typing import NamedTuple

from rules.engine.creation import FINISH
from rules.engine.step import AnyStep
from rules.games.custom.choices import offered_stats, write_in_groups
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.rule import MOVE_WORDS
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.choice_steps import ChoicePick
from rules.games.custom.steps.creation_steps import Assign

MAX_PICKS_TRIED = 100


class Place(NamedTuple):
    """Where in the order a stage's stats are set, or where a choice has gained picks."""

    # None for the page of other purchases.
    stage: Stage | None
    # None for the stage's stats.
    choice: Choice | None
    before: Sheet
    # How many of the ordered steps come before it, and how many come before the next place.
    start: int
    end: int


def in_stage_order(sheet: Sheet, game: Game, steps: Sequence[AnyStep]) -> Sequence[AnyStep]:
    """Return a creation's steps in the stages' order, with other purchases last. Others keep their order."""
    return [*stage_order(sheet, game, steps).steps] if sheet.is_creating else steps


def stage_order(sheet: Sheet, game: Game, steps: Sequence[AnyStep]) -> "StageOrder":
    """Walk through the stages, unless the sheet's last walk was with these very steps."""
    values = sheet.values(game)
    last: StageOrder | None = values.last_stage_order
    if last and len(last.given) == len(steps) and all(map(is_, last.given, steps)):
        return last
    values.last_stage_order = order = StageOrder(sheet, game, steps)
    return order


class StageOrder:
    """Walks through the stages, and gives each of a draft's steps its place.

    A choice has a place where a stage lists it, or else after the step that opens it, and another wherever
    it gains more picks. If it offers stats that a later stage sets, it waits for that stage. A pick in a
    choice that no stage lists takes the first place at which it holds.
    """

    def __init__(self, sheet: Sheet, game: Game, steps: Sequence[AnyStep]) -> None:
        self.given = tuple(steps)
        self.steps: list[AnyStep] = []
        self.places: list[Place] = []
        self._sheet, self._game = sheet.fitted_to(game), game
        self._listed = {name for stage in game.creation for name in stage.choices}
        self._reached: set[str] = set()
        self._stages_to_set = list(game.stage_stats)
        # Each choice's count at its latest place. One that is open from the start waits for the last page.
        self._counts = {
            name: count
            for name, count in sheet.values(game).choice_counts.items()
            if name not in self._listed
        }
        self._waiting: dict[Stage | Choice | None, list[AnyStep]] = defaultdict(list)
        for step in steps:
            if step.gm_only:
                self._add(step)
            elif step.step != FINISH:
                self._waiting[self._home_of(step)].append(step)
        for stage in game.creation:
            self._walk_stage(stage)
        self._walk_purchases()
        self.steps += [step for step in steps if step.step == FINISH]

    def _home_of(self, step: AnyStep) -> Stage | Choice | None:
        if isinstance(step, Assign):
            return self._game.find_stage(step.stage)
        return self._game.find_choice(step.choice) if isinstance(step, ChoicePick) else None

    def _add(self, step: AnyStep) -> None:
        """Put a step next, whether or not it holds."""
        self._sheet = step.try_on(self._sheet, self._game) or self._sheet
        self.steps.append(step)

    def _walk_stage(self, stage: Stage) -> None:
        for name in _parts_in_order(stage):
            if name is None:
                self._place_stats(stage)
            else:
                self._reached.add(name)
            while choice := next(self._due_choices(), None):
                self._place_choice(stage, choice)

    def _place_stats(self, stage: Stage) -> None:
        before, start = self._sheet, len(self.steps)
        for step in self._waiting.pop(stage, ()):
            self._add(step)
        self._stages_to_set.remove(stage)
        self.places.append(Place(stage, None, before, start, len(self.steps)))

    def _due_choices(self) -> Iterator[Choice]:
        for name, count in self._sheet.values(self._game).choice_counts.items():
            choice = self._game.choices[name]
            if count <= self._counts.get(name, 0) or self._waits_for_stats(choice):
                continue
            if name in self._reached or (name not in self._listed and self._can_pick_in(choice)):
                yield choice

    def _waits_for_stats(self, choice: Choice) -> bool:
        stats = (stat for stage in self._stages_to_set for stat in self._game.stage_stats[stage].values())
        return any(stat.name in choice.pools or stat.group.name in choice.pools for stat in stats)

    def _can_pick_in(self, choice: Choice) -> bool:
        return can_pick_in(self._sheet, self._game, choice)

    def _place_choice(self, stage: Stage | None, choice: Choice) -> None:
        before, start = self._sheet, len(self.steps)
        self._counts[choice.name] = before.values(self._game).choice_count(choice)
        self._add_picks_that_hold(choice)
        if choice.name in self._listed and self._sheet.values(self._game).picks_left(choice) > 0:
            # These had room, so no later place is theirs.
            self.steps += self._waiting.pop(choice, ())
        self.places.append(Place(stage, choice, before, start, len(self.steps)))

    def _add_picks_that_hold(self, *choices: Choice) -> None:
        """Add the waiting picks that hold, and then those that hold because of them."""
        count = None
        while count != (count := len(self.steps)):
            for waiting in (self._waiting[choice] for choice in choices):
                for step in list(waiting):
                    if after := step.try_on(self._sheet, self._game):
                        self._sheet = after
                        self.steps.append(step)
                        waiting.remove(step)

    def _walk_purchases(self) -> None:
        for step in [None, *self._waiting.pop(None, ())]:
            if step:
                self._add(step)
            while choice := next(self._due_choices(), None):
                self._place_choice(None, choice)
            self._add_picks_that_hold(*(each for each in self._waiting if isinstance(each, Choice)))
        self.steps += [step for steps in self._waiting.values() for step in steps]


def can_pick_in(sheet: Sheet, game: Game, choice: Choice) -> bool:
    """Return whether anything could be picked in a choice. A very long list is taken to have something."""
    values = sheet.values(game)
    if values.picks_left(choice) < 1:
        return False
    offered = offered_stats(values, choice)
    if len(offered) > MAX_PICKS_TRIED:
        return True
    picks = (ChoicePick.model_construct(choice=choice.name, name=stat.name) for stat in offered)
    return bool(write_in_groups(values, choice)) or any(pick.try_on(sheet, game) for pick in picks)


def _parts_in_order(stage: Stage) -> list[str | None]:
    """Return the names of a stage's choices, with None for its stats.

    The stats come first, so that a pick can require them, unless their own formulas read the sheet.
    """
    formulas = filter(None, (stage.budget, stage.cost, stage.max, stage.roll))
    reads_sheet = any(each.asked or {name.key for name in each.names} - set(MOVE_WORDS) for each in formulas)
    stats = [None] if stage.stats else []
    return [*stage.choices, *stats] if reads_sheet else [*stats, *stage.choices]
