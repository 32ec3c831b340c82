"""Finding what would keep a player from finishing a new character, by making some on trial."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rules.engine.names import normalize_name
from rules.engine.refusals import Refusal
from rules.engine.words import join_words, pluralize
from rules.games.custom.choices import offered_stats, write_in_groups
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Stat
from rules.games.custom.constructs.rule import Rule
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.game import Game
from rules.games.custom.impossible_numbers import impossible_numbers
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.choice_steps import ChoicePick
from rules.games.custom.steps.creation import Budget
from rules.games.custom.steps.rule_use import Faces
from rules.games.custom.steps.sheet_changes import with_own_value
from rules.games.custom.values import SheetValues

# How many classes and other things that open choices get a trial of their own.
MAX_TRIALS = 40
# Of all the trials together. Whatever is left when they run out isn't warned of.
MAX_PICKS_TRIED = 3000


def find_traps(game: Game) -> list[str]:
    """Return a warning for all that may leave a player stuck, or make a stage or a choice pointless."""
    return [
        *impossible_numbers(game),
        *_Trials(game).warnings(),
        *_free_raises(game),
        *_useless_choices(game),
    ]


def _free_raises(game: Game) -> Iterator[str]:
    """Warn of stats that a stage or a choice rations, and that a player can also just raise."""
    rationed = [stat for stats in game.stage_stats.values() for stat in stats.values()]
    for name in (name for choice in game.choices.values() if not choice.record for name in choice.pools):
        rationed += game.pool_stats(name, with_write_in=True)
    rules = {stat.group.name: rule for stat in rationed if (rule := stat.raise_rule) and _is_free(rule)}
    for name, rule in rules.items():
        how_often = "whenever you approve" if rule.approval_if else "as often as they like"
        yield (
            f"Players can also raise or take {name} for nothing, {how_often}. "
            f"To stop that, edit {name}, and give it a price or untick that players can raise these."
        )


def _is_free(rule: Rule) -> bool:
    return not (rule.cost or rule.limit or rule.requires)


def _useless_choices(game: Game) -> Iterator[str]:
    opened = {name for stat in game.stats.values() for name in stat.effects.picks}
    for name, choice in game.choices.items():
        if name not in opened and not (choice.count and choice.count.constant != 0):
            yield f"Nobody gets a pick of {name}. Give it a number of picks, or a place in a class's table."
        groups = (game.groups.get(each) for each in choice.pools)
        if all(group and not (group.stats or group.is_open) for group in groups):
            yield f"{name} has nothing to pick yet. Add some things to {join_words(choice.pools, 'or')}."
        elif choice.tag:
            stats = (stat for pool in choice.pools for stat in game.pool_stats(pool))
            tags = {normalize_name(tag) for stat in stats for tag in stat.effects.tags}
            if choice.tag_keys.isdisjoint(tags):
                wanted = join_words(choice.tag, "or")
                yield f"{name} has nothing to pick, since nothing that it offers is tagged {wanted}."


class _OutOfTries(Exception):
    pass


class _Trials:
    """Each trial picks the first thing that it can. It is made with low stats and, if stuck, with high."""

    def __init__(self, game: Game) -> None:
        self.game, self.tries_left = game, MAX_PICKS_TRIED
        self.needed = {game.choices[name]: stage for stage in game.creation for name in stage.choices}

    def warnings(self) -> Iterator[str]:
        stuck: dict[Choice, dict[str, int]] = defaultdict(dict)
        with suppress(_OutOfTries):
            for first in ("", *islice(self._openers(), MAX_TRIALS)):
                if left := self._left_over(first, is_high=False):
                    for choice in left.keys() & self._left_over(first, is_high=True).keys():
                        stuck[choice][first] = left[choice]
        for choice, trials in stuck.items():
            names = [name for name in trials if name]
            who = f"A character with {join_words(names[:5], 'or')}" if names else "A trial character"
            yield (
                f"{who} can't finish “{self.needed[choice].title}”: "
                f"{choice.name} has {pluralize(max(trials.values()), 'pick')} left, and nothing more to pick."
            )

    def _openers(self) -> Iterator[str]:
        """Yield the things that the stages offer which change what else can be picked."""
        pools = {name for choice in self.needed for name in choice.pools}
        for stat in self.game.stats.values():
            if pools & {stat.name, stat.group.name} and (stat.effects.picks or stat.effects.favours):
                yield stat.name

    def _left_over(self, first: str, *, is_high: bool) -> dict[Choice, int]:
        """Return the picks that can't be used by a character who takes `first` wherever it is offered."""
        sheet = Sheet.for_new_character(self.game)
        for stage in self.game.creation:
            sheet = self._filled(self._assigned(self._filled(sheet, first), stage, is_high=is_high), first)
        values = sheet.values(self.game)
        if first and not values.value(self.game.stats[first]):
            return {}
        return {
            choice: left
            for choice in self.needed
            if (left := values.picks_left(choice)) > 0 and not write_in_groups(values, choice)
        }

    def _assigned(self, sheet: Sheet, stage: Stage, *, is_high: bool) -> Sheet:
        if not stage.stats:
            return sheet
        values = sheet.values(self.game)
        for stat in self.game.stage_stats[stage].values() if is_high else ():
            sheet = with_own_value(sheet, values, stat, _highest(values, stage, stat))
        return sheet.replace(used=sheet.used.replace(stages=(*values.assigned_stages, stage.title)))

    def _filled(self, sheet: Sheet, first: str) -> Sheet:
        while after := next(filter(None, (self._picked(sheet, each, first) for each in self.needed)), None):
            sheet = after
        return sheet

    def _picked(self, sheet: Sheet, choice: Choice, first: str) -> Sheet | None:
        if (values := sheet.values(self.game)).picks_left(choice) < 1:
            return None
        picked = values.choice_picks(choice)
        offered = [each for each in offered_stats(values, choice) if picked.count(each.name) < choice.each]
        for stat in sorted(offered, key=lambda each: each.name != first):
            self.tries_left -= 1
            if self.tries_left < 0:
                raise _OutOfTries
            with suppress(Refusal):
                return ChoicePick(choice=choice.name, name=stat.name).apply(sheet, self.game)
        return None


def _highest(values: SheetValues, stage: Stage, stat: Stat) -> int:
    """Return about the highest own value that a stage can give a stat."""
    own = values.own_value(stat)
    highs = [own, *(number for spread in stage.spreads for number in spread)]
    if stage.roll:
        faces = Faces.from_dice(lambda die: die.sides)
        with suppress(Refusal):
            highs.append(values.work_out(stage.roll, roller=faces.roller(stat.name)))
    if stage.budget:
        budget = Budget(values, stage)
        highs.append(own + budget.total if (most := budget.most(stat, own + 1)) is None else most)
    return max(highs)
