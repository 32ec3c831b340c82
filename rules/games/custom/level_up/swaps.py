"""Swaps: giving a choice's pick back and making another, as when spells are prepared."""

from collections import Counter
from collections.abc import Sequence

from rules.engine.step import AnyStep
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Stat
from rules.games.custom.game import Game
from rules.games.custom.steps.basic_steps import Tick
from rules.games.custom.steps.choice_steps import ChoiceDrop, ChoicePick, ChoiceStep


def is_free_swap(steps: Sequence[AnyStep], game: Game) -> bool:
    """Return whether an entry only changes what is picked, where that is free and changes nothing else.

    A pick that adds to the sheet counts only in place of one given back, and a tick counts too.
    """
    more: Counter[str] = Counter()
    for step in (each for each in steps if not isinstance(each, Tick)):
        choice = game.find_choice(step.choice) if isinstance(step, ChoiceStep) else None
        if not (isinstance(step, ChoiceStep) and choice and choice.has_free_swap):
            return False
        if choice.pick_rule.approval_if:
            return False
        if not choice.record:
            if _changes_numbers(step.name, choice, game):
                return False
            more[choice.name] += 1 if isinstance(step, ChoicePick) else -1
    return not any(more.values())


def _changes_numbers(name: str, choice: Choice, game: Game) -> bool:
    """Return whether a thing has a rating or effects. One that a character added may have a rating."""
    if isinstance(stat := game.find(name), Stat):
        return stat.has_ratings or stat.effects.does_something
    groups = filter(None, map(game.groups.get, choice.pools))
    return any(group.new_stat(name).has_ratings for group in groups if group.is_open)


def drops_first(steps: Sequence[AnyStep]) -> list[AnyStep]:
    """Return the steps with each drop ahead of its choice's picks, for which it makes room."""
    ordered: list[AnyStep] = []
    for step in steps:
        place = len(ordered)
        if isinstance(step, ChoiceDrop):
            picks = [each for each in ordered if isinstance(each, ChoicePick) and each.choice == step.choice]
            if picks and all(each.name != step.name for each in picks):
                place = ordered.index(picks[0])
        ordered.insert(place, step)
    return ordered
