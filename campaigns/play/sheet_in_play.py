"""What a sheet's own page adds to the sheet: marks that can be changed, held cards, and stats to tap."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from campaigns.characters.access import CharacterAccess
from campaigns.play.cards import held_cards
from campaigns.play.mark_values import MarkValue
from campaigns.play.marks import marks_to_show
from rules.engine.play_dice import Rollable
from rules.engine.roll_results import PlayingCard


@dataclass(frozen=True)
class SheetInPlay(CharacterAccess):
    """The `play` variable in a game's sheet.html. A preview, a past sheet and a share link have none."""

    @cached_property
    def marks(self) -> dict[str, MarkValue]:
        return {each.mark.key: each for each in marks_to_show(self.character)}

    @cached_property
    def mark_url(self) -> str:
        return reverse("mark", args=[self.character.pk])

    @cached_property
    def unplaced_marks(self) -> list[MarkValue]:
        return [each for each in self.marks.values() if not each.mark.has_own_place]

    @property
    def held_cards(self) -> list[PlayingCard]:
        return held_cards(self.character)

    @cached_property
    def rollables(self) -> dict[str, Rollable]:
        """The stats that this person can roll, by key."""
        stats = self.character.system.extras.rolling.rollables(
            self.character.sheet, self.character.ruleset.house
        )
        return {each.key: each for each in stats} if self.can_play else {}
