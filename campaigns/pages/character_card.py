"""What a character's card on the party page shows of their sheet, marks and texts."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaigns.characters.models import Character
from campaigns.play.mark_values import MarkValue
from campaigns.play.marks import marks_to_note, marks_to_show, with_copies
from rules.engine.facts import Fact
from rules.engine.presentation import Highlight, MarkOnCard, TextOnCard


class CardNumber(NamedTuple):
    name: str
    value: str
    is_alarming: bool = False


@dataclass(frozen=True)
class CharacterCard:
    """Nothing is worked out until a template asks, so a cached card costs nothing."""

    character: Character
    # Only its players and the GMs are told what it has to spend.
    shows_announcement: bool

    @cached_property
    def _highlights(self) -> list[Highlight]:
        character = self.character
        return list(character.system.presentation.highlights(character.sheet, character.ruleset.house))

    @property
    def numbers(self) -> list[CardNumber]:
        """The numbers and tracks that stand side by side."""
        marks = {each.mark.key: each for each in marks_to_show(self.character)}
        numbers = []
        for each in self._highlights:
            if isinstance(each, Fact) and not each.group:
                numbers.append(CardNumber(each.name, each.value))
            elif isinstance(each, MarkOnCard) and each.key in marks:
                values = with_copies([marks[each.key]])
                numbers += [CardNumber(value.mark.label, str(value), value.is_alarming) for value in values]
        return numbers

    @property
    def lines(self) -> list[tuple[str, str]]:
        """The title and words of each list and text that isn't empty."""
        lines: dict[str, list[str]] = {}
        for each in self._highlights:
            if isinstance(each, Fact) and each.group:
                lines.setdefault(each.group, []).append(f"{each.name} {each.value}".strip())
            elif isinstance(each, TextOnCard) and (text := self.character.texts.get(each.title)):
                lines.setdefault(each.title, []).append(text)
        return [(title, ", ".join(words)) for title, words in lines.items()]

    @property
    def marks(self) -> list[MarkValue]:
        """The marks to add as tags. Where the game lists its own, these are the campaign's counters."""
        is_listed = self.character.system.presentation.highlights_marks
        return [each for each in marks_to_note(self.character) if not (is_listed and each.mark.has_own_place)]
