"""A sheet laid out for printing: marks to fill in by pencil, and type small enough for one page."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from campaigns.characters.item_notes import ItemNote, notes_to_read
from campaigns.characters.models import Character
from campaigns.play.marks import marks_of
from campaigns.play.texts import texts_of

# The most lines that a page holds in each size of type, from the largest. print.css has the sizes.
LINES_PER_PAGE = (30, 58, 86, 130)
LETTERS_PER_LINE = 26
# Descriptions are in smaller type.
NOTE_LETTERS_PER_LINE = 70
# Past this many, a mark gets a blank to write in.
MAX_BOXES = 45


@dataclass(frozen=True)
class PencilMark:
    """A printed mark. Its boxes are left empty, because printed ticks can't be erased."""

    label: str
    maximum: int | None
    boxes: range
    # Its value on the site, or None if that is its starting value.
    now: int | None


@dataclass(frozen=True)
class PrintedSheet:
    character: Character

    @property
    def marks(self) -> list[PencilMark]:
        return [
            PencilMark(
                each.mark.label,
                maximum := each.mark.maximum,
                range(maximum if maximum and maximum <= MAX_BOXES else 0),
                None if each.value == each.mark.shown(0) else each.value,
            )
            for each in marks_of(self.character)
        ]

    @property
    def texts(self) -> list[tuple[str, str]]:
        return list(texts_of(self.character).items())

    @property
    def text_titles(self) -> list[str]:
        return list(texts_of(self.character))

    @cached_property
    def notes(self) -> list[ItemNote]:
        return notes_to_read(self.character)

    @property
    def has_items(self) -> bool:
        return bool(self.character.campaign.system.rules.catalog.library_items_on(self.character.sheet_json))

    @property
    def density(self) -> int:
        """How many sizes smaller the type must be. A stylesheet can't measure a page, so this estimates."""
        campaign = self.character.campaign
        facts = campaign.system.rules.facts(self.character.sheet, campaign.ruleset.house)
        lines = sum(1 + len(fact.name + fact.value) // LETTERS_PER_LINE for fact in facts)
        lines += (
            sum(len(note.name + note.line + note.description) for note in self.notes) // NOTE_LETTERS_PER_LINE
        )
        lines += sum(2 + len(text) // LETTERS_PER_LINE for text in self.character.texts.values())
        return bisect_left(LINES_PER_PAGE, lines)
