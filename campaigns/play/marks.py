"""Reading and changing a character's marks."""

from dataclasses import dataclass

from django.db import transaction

from campaigns.characters.access import lock_to_change
from campaigns.characters.ledger import require_active
from campaigns.characters.models import Character
from campaigns.players.models import User
from rules.engine.marks import Mark
from rules.engine.refusals import Refusal

# Past this many, a row of boxes is shown as a number.
MAX_BOXES = 30


@dataclass(frozen=True)
class MarkValue:
    mark: Mark
    value: int

    @property
    def boxes(self) -> list[tuple[int, bool, int]]:
        """Each box's number, whether it is ticked, and how many are ticked after a tap on it."""
        maximum = self.mark.maximum or 0
        numbers = range(1, maximum + 1) if self.mark.boxes and maximum <= MAX_BOXES else ()
        return [(box, box <= self.value, box - 1 if box <= self.value else box) for box in numbers]


def marks_of(character: Character) -> list[MarkValue]:
    marks = character.campaign.system.extras.marks(character.sheet, character.campaign.ruleset.house)
    return [MarkValue(mark, mark.shown(character.marks.get(mark.key, 0))) for mark in marks]


@transaction.atomic
def change_mark(
    *, character: Character, actor: User, key: str, by: int | None = None, to: int | None = None
) -> None:
    """Change a mark `by` an amount, which adds to concurrent changes, or set it `to` a number."""
    character = lock_to_change(character, actor).character
    require_active(character)
    current = next((each for each in marks_of(character) if each.mark.key == key), None)
    if current is None:
        raise Refusal("This sheet has no such mark. Reload the page.")
    change = (by or 0) if to is None else to - current.value
    character.marks[key] = current.mark.stored_after(character.marks.get(key, 0), change)
    character.save(update_fields=["marks"])
    character.campaign.mark_changed()
