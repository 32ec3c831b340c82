"""The tray's row of buttons that each roll a stat with another, as in Brawl with Strength."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.characters.access import CharacterAccess
from campaigns.play.forms.rolls import roll_with_value
from campaigns.play.log import visible_rolls
from campaigns.play.models import Roll
from campaigns.play.rolls import shown_stat
from rules.engine.asks import Ask, GivenAnswers, Option
from rules.engine.play_dice import Rollable

# How many of a stat's latest rolls are searched for the stat that it last went with.
ROLLS_RECALLED = 10


@dataclass(frozen=True)
class SecondStats:
    stat: Rollable
    ask: Ask
    options: list[Option]
    # The name of the option that stands out.
    suggested: str | int
    # The answers that each button gives besides its own.
    answers: GivenAnswers

    @classmethod
    def asking(cls, access: CharacterAccess, stat: Rollable, given: GivenAnswers) -> "SecondStats | None":
        """Return the row that ends a stat's asks, if one of them is for a stat."""
        if not (ask := stat.second_stat):
            return None
        suggested = given.get(ask.name) or _last_used(access, stat, ask)
        return cls(stat, ask, list(ask.options), suggested, {})

    @classmethod
    def after(cls, access: CharacterAccess, roll: Roll) -> "SecondStats | None":
        """Return the row that makes a roll again, if it could have had a second stat and had none."""
        answers = roll.result.answers
        if not answers or any(each.stat for each in answers):
            return None
        stat = shown_stat(access.character, roll.stat_key)
        if not (stat and (ask := stat.second_stat)):
            return None
        still_asked = {each.name for each in stat.asks}
        given = {each.name: each.given for each in answers if each.name in still_asked}
        options = [each for each in ask.options if each.is_stat]
        return cls(stat, ask, options, _last_used(access, stat, ask), given)

    def buttons(self) -> Iterator[tuple[Option, str]]:
        """Yield each option with its button's value."""
        for option in self.options:
            yield option, roll_with_value(self.stat.key, {**self.answers, self.ask.name: option.name})


def _last_used(access: CharacterAccess, stat: Rollable, ask: Ask) -> str | int:
    """Return the stat that last answered this ask and still can, or else the usual answer."""
    rolls = visible_rolls(access.seat).filter(character=access.character, stat_key=stat.key)[:ROLLS_RECALLED]
    names = {each.name for each in ask.options if each.is_stat}
    used = (each.given for roll in rolls for each in roll.result.answers if each.name == ask.name)
    return next((name for name in used if name in names), ask.usual)
