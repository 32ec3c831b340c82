"""A player's steps in creation: setting a stage's stats, and finishing."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from hashlib import sha256
from typing import Annotated, Literal, Self

from rules.engine.dice import DiceFirstStep, Die, Occasion
from rules.engine.formula_rolls import roll_in_play
from rules.engine.model import Json
from rules.engine.names import Name, find_name, normalize_name
from rules.engine.play_dice import Attempt
from rules.engine.refusals import Refusal
from rules.engine.renames import lasting_key
from rules.engine.roll_results import RollResult
from rules.engine.spelling import did_you_mean
from rules.engine.step import AnyStep, Step
from rules.engine.words import join_words, pluralize
from rules.games.custom.constructs.group import Stat
from rules.games.custom.constructs.keys import ByName, Rating
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps import bounds
from rules.games.custom.steps.creation import (
    Budget,
    is_spread,
    roll_results,
    write_own_value,
)
from rules.games.custom.steps.rule_use import Faces, RolledDie, Rolls, RuleUse
from rules.games.custom.steps.sheet_changes import with_own_value
from rules.games.custom.values import SheetValues

ALREADY_MADE = "This character has been made already."


class Assign(DiceFirstStep[Sheet, Game]):
    title = "Set a stage's stats"
    wording = "Set {step.stage}"
    has_gate_setting = False
    house_rule_names = {"stage": ("stage",), "values": ("stat",), "rolls": ("stat",)}

    step: Literal["assign"] = "assign"
    stage: Name
    values: Annotated[dict[str, Rating], ByName]
    rolls: Rolls = {}

    @classmethod
    def rolled(cls, before: SheetValues, stage: Stage, face_of: Callable[[Die], int]) -> Self:
        """Return the step that rolls a stage's dice, and gives each stat its own result."""
        results = roll_results(before, stage, faces := Faces.from_dice(face_of))
        return cls(stage=stage.title, values=results, rolls=dict.fromkeys(results, ()) | faces.by_name)

    @classmethod
    def roll(cls, choices: Json, sheet: Sheet, house: Game, face_of: Callable[[Die], int]) -> Self:
        stage = cls._unrolled(choices).find_stage(before := sheet.values(house))
        if not stage.roll:
            raise Refusal(f"“{stage.title}” isn't rolled.")
        return cls.rolled(before, stage, face_of)

    @classmethod
    def _unrolled(cls, choices: Json) -> Self:
        return cls.read({"values": {}} | choices, cls.title)

    @classmethod
    def occasion_of(cls, choices: Json, sheet: Sheet, house: Game) -> Occasion:
        return _occasion(house, cls._unrolled(choices).stage)

    def occasion(self, house: Game) -> Occasion | None:
        stage = house.find_stage(self.stage)
        return _occasion(house, stage.title) if stage and stage.roll else None

    @property
    def is_rolled(self) -> bool:
        return bool(self.rolls)

    def has_dice_of(self, kept: AnyStep) -> bool:
        def by_key(rolls: Rolls) -> Rolls:
            return {normalize_name(name): faces for name, faces in rolls.items()}

        return isinstance(kept, Assign) and by_key(self.rolls) == by_key(kept.rolls)

    def apply(self, sheet: Sheet, house: Game) -> Sheet:
        before = sheet.values(house)
        stage = self.find_stage(before)
        wanted = self.wanted(before, stage)
        if self.rolls:
            self._check_dice(before, stage, wanted)
        elif not is_spread(stage, wanted):
            if not stage.budget:
                spreads = stage.spreads_in_words(house)
                ways = ([f"gives out {spreads}"] if spreads else []) + (["is rolled"] if stage.roll else [])
                raise Refusal(f"“{stage.title}” {', or else '.join(ways)}.")
            Budget(before, stage).check(wanted)
        _check_caps(before, wanted)
        sheet = sheet.before_player_step(house)
        for stat, own_value in wanted.items():
            sheet = with_own_value(sheet, before, stat, own_value)
        used = sheet.used.replace(stages=(*before.assigned_stages, stage.title))
        return sheet.replace(used=used).known_to_fit(house)

    def find_stage(self, before: SheetValues) -> Stage:
        """Return the step's stage, or refuse if it isn't the next one to set its stats."""
        if not before.is_creating:
            raise Refusal(ALREADY_MADE)
        if (stage := before.book.find_stage(self.stage)) is None:
            cure = did_you_mean(self.stage, [each.title for each in before.book.creation])
            raise Refusal(f"This game has no stage called {self.stage}. {cure}".strip())
        if not stage.stats:
            raise Refusal(f"“{stage.title}” has no stats to set.")
        if stage not in (unassigned := before.unassigned_stages):
            raise Refusal(f"“{stage.title}” is done already.")
        if stage is not unassigned[0]:
            raise Refusal(f"“{unassigned[0].title}” comes before “{stage.title}”. Do that first.")
        return stage

    def wanted(self, before: SheetValues, stage: Stage) -> dict[Stat, int]:
        wanted = {}
        for name, own_value in self.values.items():
            stat = before.find_stat(name)
            if stat is None or stat.name not in before.book.stage_stats[stage]:
                raise Refusal(f"{name} isn't one of the stats that “{stage.title}” sets.")
            wanted[stat] = own_value
        return wanted

    def results(self, before: SheetValues, stage: Stage) -> dict[str, int]:
        """Return what the step's dice come to, by the name of the stat that each was rolled for."""
        results = roll_results(before, stage, faces := Faces.from_record(self.rolls))
        faces.require_all_used(self.rolls)
        return results

    def drawn_results(self, before: SheetValues, stage: Stage) -> dict[str, RollResult]:
        """Return `results` with each one's dice, as a page draws them."""
        assert stage.roll
        faces, total = Faces.from_record(self.rolls), partial(before.work_out, stage.roll, None)
        return {
            name: roll_in_play(stage.roll, total, Attempt(partial(faces.next_face, name)), "")
            for name in before.book.stage_stats[stage]
        }

    def rolled_layout(self, before: Sheet, house: Game) -> list[tuple[str, list[RolledDie]]]:
        stage = self.find_stage(values := before.values(house))
        results = roll_results(values, stage, faces := Faces.from_record(self.rolls))
        return [
            (f"{stage.title if stage.arrange else name}: {result}", faces.rolled[name])
            for name, result in results.items()
        ]

    def _check_dice(self, before: SheetValues, stage: Stage, wanted: Mapping[Stat, int]) -> None:
        if not stage.roll:
            raise Refusal(f"“{stage.title}” isn't rolled.")
        if stray := [name for name in self.rolls if not find_name(name, before.book.stage_stats[stage])]:
            raise Refusal(f"“{stage.title}” has no roll for {join_words(stray)}.")
        results, given = self.results(before, stage), {stat.name: each for stat, each in wanted.items()}
        if missing := [name for name in results if name not in given]:
            raise Refusal(f"Give {join_words(missing)} a result of the dice too.")
        if stage.arrange and Counter(given.values()) != Counter(results.values()):
            raise Refusal(f"The dice came to {join_words(map(str, results.values()))}. Give out each once.")
        for name, result in () if stage.arrange else results.items():
            if given[name] != result:
                raise Refusal(f"The dice for {name} came to {result}, and stay with {name}.")

    def describe(self) -> str:
        numbers = join_words(f"{name} {value}" for name, value in self.values.items())
        return f"{self.stage}: {numbers or 'no change'}{self._dice_suffix}"

    def describe_with_rules(self, house: Game) -> str:
        numbers = join_words(
            f"{name} {write_own_value(house.stats[name], value) if name in house.stats else value}"
            for name, value in self.values.items()
        )
        return f"{self.stage}: {numbers or 'no change'}{self._dice_suffix}"

    @property
    def _dice_suffix(self) -> str:
        rolls = (f"({', '.join(map(str, faces))})" for faces in self.rolls.values() if faces)
        return f", with dice of {dice}" if (dice := join_words(rolls)) else ""

    def describe_done(self, before: Sheet, after: Sheet, house: Game) -> str:
        values = before.values(house)
        wanted = self.wanted(values, stage := self.find_stage(values))
        numbers = join_words(f"{stat.name} {write_own_value(stat, each)}" for stat, each in wanted.items())
        if not numbers:
            return f"Spent no points on {stage.title}"
        return f"{'Rolled' if self.rolls else 'Set'} {numbers} ({stage.title}){self._dice_suffix}"


def _occasion(game: Game, title: str) -> Occasion:
    key = lasting_key(game.renamed, "stage", title)
    return Occasion(f"assign-{sha256(key.encode()).hexdigest()[:16]}", title)


def _check_caps(before: SheetValues, wanted: Mapping[Stat, int]) -> None:
    """Refuse a value that rises past its cap. A stat that falls to 0 makes no room for another."""
    for stat, own_value in wanted.items():
        bounds.check_own_value(before, stat, own_value)
    gained = Counter(
        stat.group for stat, each in wanted.items() if before.value(stat) <= 0 < before.value_with(stat, each)
    )
    for group, more in gained.items():
        bounds.check_max_count(before, group, more)


class Finish(Step[Sheet, Game]):
    title = "Finish the character"
    done_wording = "Came into play"
    has_gate_setting = False

    step: Literal["finish"] = "finish"

    def apply(self, sheet: Sheet, house: Game) -> Sheet:
        values = sheet.values(house)
        if not values.is_creating:
            raise Refusal(ALREADY_MADE)
        for stage in house.creation:
            for reason in unfinished(values, stage):
                raise Refusal(reason)
        sheet = sheet.before_player_step(house)
        return sheet.replace(creating=False, used=sheet.used.replace(stages=None)).known_to_fit(house)


def unfinished(values: SheetValues, stage: Stage) -> Iterator[str]:
    """Yield a sentence for each thing that keeps a stage from being complete."""
    if stage in values.unassigned_stages:
        yield f"The numbers of “{stage.title}” aren't set yet."
    for name in stage.choices:
        if (left := values.picks_left(values.book.choices[name])) > 0:
            yield f"You have {pluralize(left, 'pick')} of {name} left."
    if reason := unmet_requirement(values, stage):
        yield reason


def unmet_requirement(values: SheetValues, stage: Stage) -> str:
    """Return why a sheet doesn't meet a stage's `requires`, or ""."""
    try:
        RuleUse(values, stage.check, "finish", stage.title, "Finishing the character").check_requirement()
    except Refusal as refusal:
        return str(refusal)
    return ""
