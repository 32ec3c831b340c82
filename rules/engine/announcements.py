"""What a character is told that they can do now: take a level, spend a balance, or use a choice's picks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.words import join_words, pluralize


class InReach(NamedTuple):
    """A level, or the like, that awards have made possible."""

    # Such as "Level 2".
    what: str
    # The choice whose pick takes it, if one does.
    choice: str = ""


def choice_picks_in_words(count: int, choice: str) -> str:
    return f"{pluralize(count, 'pick')} of {choice}"


@dataclass(frozen=True)
class Announcement:
    in_reach: Sequence[str] = ()
    # Such as "4 XP" and "1 pick of Feats".
    to_spend: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.in_reach or self.to_spend)

    @property
    def phrases(self) -> list[str]:
        """Such as "Level 2 is in reach" and "4 XP to spend"."""
        amounts = join_words(self.to_spend)
        spend = amounts and f"{amounts[0].upper()}{amounts[1:]} to spend"
        return [phrase for phrase in (self._reach, spend) if phrase]

    def about(self, name: str) -> str:
        """Return it as a sentence about the character with this name."""
        has = f"has {join_words(self.to_spend)} to spend"
        if not self.in_reach:
            return f"{name} {has}."
        return f"{self._reach} for {name}{f', who {has}' if self.to_spend else ''}."

    @property
    def _reach(self) -> str:
        verb = "are" if self.in_reach[1:] else "is"
        return f"{join_words(self.in_reach)} {verb} in reach" if self.in_reach else ""
