"""The part of a stage's page that sets its stats, in whichever of its ways the player chooses.

What is typed and dealt is kept as the draft's workings: a text for each field's name, under the stage's key.
Each way has fields of its own, so a switch loses nothing. The draft has the step that the chosen way makes.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules.engine.refusals import Refusal
from rules.engine.renames import lasting_key
from rules.engine.roll_results import RollResult
from rules.engine.words import pluralize
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.game import Game
from rules.games.custom.stage_pages.budget import BudgetForm
from rules.games.custom.stage_pages.dealing import DealingForm
from rules.games.custom.stage_pages.stat_fields import StatField
from rules.games.custom.steps.creation import Budget, write_own_value
from rules.games.custom.steps.creation_steps import Assign
from rules.games.custom.values import SheetValues
from rules.games.custom.wording.words import PlayerWords

# The name of the buttons that switch between the ways, and of the chosen one in the workings.
WAY = "way"
BUDGET, DICE = "budget", "dice"
# The name of the button that gives each result of the dice to the stat that it was rolled for.
AS_ROLLED = "as_rolled"
MAX_TYPED = 20


class Way(NamedTuple):
    key: str
    title: str
    detail: str
    spread: tuple[int, ...] = ()


class StatRoll(NamedTuple):
    field: StatField
    result: RollResult
    rating: str
    outcome: str


@dataclass(frozen=True)
class StageStats:
    game: Game
    stage: Stage
    # The sheet before the stage sets its stats, and the sheet with the whole draft.
    before: SheetValues
    after: SheetValues
    # The draft's step for this stage.
    step: Assign | None
    stored: Mapping[str, str]
    # The step that holds the dice which were rolled for this stage.
    kept: Assign | None

    @property
    def waits_for(self) -> Stage | None:
        """The earlier stage whose numbers must be set first."""
        first = self.before.unassigned_stages[0]
        return None if first is self.stage else first

    @cached_property
    def ways(self) -> list[Way]:
        stage, stat = self.stage, next(iter(self.game.stage_stats[self.stage].values()))
        ways = []
        for number, spread in enumerate(stage.spreads, 1):
            title = f"Spread {number}" if stage.spreads[1:] else "Spread"
            numbers = ", ".join(write_own_value(stat, each) for each in spread)
            ways.append(Way(f"spread{number}", title, numbers, spread))
        if stage.budget:
            ways.append(Way(BUDGET, "Points", pluralize(Budget(self.before, stage).total, "point")))
        dice = [Way(DICE, "Dice", "One roll")] if stage.roll else []
        return dice if self.kept else [*ways, *dice]

    def _way_in(self, workings: Mapping[str, str]) -> Way:
        return next((each for each in self.ways if each.key == workings.get(WAY)), self.ways[0])

    @property
    def way(self) -> Way:
        return self._way_in(self.workings)

    def _fields(self, way: Way) -> list[StatField]:
        return [
            StatField(
                f"{way.key}-{lasting_key(self.game.renamed, 'stat', name)}", stat, self.before, self.after
            )
            for name, stat in self.game.stage_stats[self.stage].items()
        ]

    @cached_property
    def workings(self) -> Mapping[str, str]:
        """The stored workings, or those of the step if it came from elsewhere, such as a proposal."""
        if self.step is None or self.step == self._step_from(self.stored):
            return self.stored
        numbers = sorted(self.step.values.values())
        key = DICE if self.step.is_rolled else BUDGET
        spreads = (way.key for way in self.ways if way.spread and sorted(way.spread) == numbers)
        return self._with_values(self._way_in({WAY: next(spreads, key)}), self.step.values)

    def _with_values(self, way: Way, own_values: Mapping[str, int]) -> dict[str, str]:
        """Return the stored workings with this way chosen, and only these values in its fields."""
        workings = {**self.stored, WAY: way.key}
        for field in self._fields(way):
            workings.pop(field.name, None)
            if (number := own_values.get(field.stat.name)) is not None:
                workings[field.name] = (
                    write_own_value(field.stat, number) if way.key == BUDGET else str(number)
                )
        return workings

    @property
    def stat_names(self) -> list[str]:
        return list(self.game.stage_stats[self.stage])

    @property
    def dice_in_words(self) -> str:
        """The dice for one stat: "4d6 (keeping the highest 3)"."""
        return PlayerWords(self.game).number(self.stage.roll) if self.stage.roll else ""

    @cached_property
    def results(self) -> dict[str, int] | None:
        """What the kept dice come to. None if there are none, or if the stage asks for other dice."""
        with suppress(Refusal):
            if self.kept and self.kept.rolls.keys() == self.game.stage_stats[self.stage].keys():
                return self.kept.results(self.before, self.stage)
        return None

    @property
    def rolls(self) -> list[StatRoll]:
        if not (self.kept and self.results):
            return []
        drawn = self.kept.drawn_results(self.before, self.stage)
        totals = ((field, self.results[field.stat.name]) for field in self._fields(self.way))
        return [
            StatRoll(field, drawn[field.stat.name], write_own_value(field.stat, total), field.outcome(total))
            for field, total in totals
        ]

    def _form(self, way: Way, workings: Mapping[str, str]) -> BudgetForm | DealingForm | None:
        if way.key == BUDGET:
            return BudgetForm(Budget(self.before, self.stage), self._fields(way), workings)
        if way.key != DICE:
            return DealingForm(way.spread, self._fields(way), workings)
        if self.results and self.stage.arrange:
            return DealingForm(list(self.results.values()), self._fields(way), workings)
        return None

    @cached_property
    def form(self) -> BudgetForm | DealingForm | None:
        """The chosen way's fields. There are none for dice, unless they are rolled and can be shared out."""
        return self._form(self.way, self.workings)

    @property
    def has_own_errors(self) -> bool:
        """Whether a box or the count of points shows what is wrong."""
        form = self.form
        is_over = isinstance(form, BudgetForm) and form.left is not None and form.left < 0
        return is_over or bool(form and any(row.error for row in form.rows))

    @property
    def has_unused_dice(self) -> bool:
        """Whether the dice settle every number, and the draft lacks those numbers."""
        settled = self._step_from(self.workings) if self.form is None else None
        return settled not in (None, self.step)

    def _step_from(self, workings: Mapping[str, str]) -> Assign | None:
        rolls = self.kept.rolls if self.kept else {}
        if (form := self._form(self._way_in(workings), workings)) is None:
            own_values = self.results
        elif form.own_values is None:
            return None
        else:
            own_values = {stat.name: each for stat, each in form.own_values.items()}
        return None if own_values is None else Assign(stage=self.stage.title, values=own_values, rolls=rolls)

    def with_input(self, posted: Mapping[str, str]) -> "StageStats":
        """Return this with the fields that a form changed, and with the step that they make."""
        workings = dict(self.workings)
        for way in self.ways:
            untouched = form.shown if (form := self._form(way, {})) else {}
            for name in untouched.keys() & posted.keys():
                if posted[name] != posted.get(f"initial-{name}"):
                    workings[name] = "".join(filter(str.isprintable, posted[name]))[:MAX_TYPED]
                    if workings[name] == untouched[name]:
                        del workings[name]
        if posted.get(WAY) in [way.key for way in self.ways]:
            workings[WAY] = posted[WAY]
        if AS_ROLLED in posted and self.results:
            workings = self._with_values(self.way, self.results)
        return replace(self, stored=workings, step=self._step_from(workings))
