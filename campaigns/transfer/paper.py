"""A sheet laid out for printing: marks to fill in by pencil, and type small enough for one page."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from campaigns.characters.brief_descriptions import in_brief
from campaigns.characters.item_notes import ItemNote, notes_to_read
from campaigns.characters.models import Character
from campaigns.play.mark_values import MarkValue
from campaigns.play.marks import marks_to_show, with_copies
from campaigns.play.models import GearItem
from campaigns.play.texts import texts_of
from rules.engine.marks import Mark

# The most lines that a page holds in each size of type, from the largest. print.css has the sizes.
LINES_PER_PAGE = (30, 58, 86, 130)
LETTERS_PER_LINE = 26
# Descriptions are in smaller type.
NOTE_LETTERS_PER_LINE = 70
# A box across the page takes the room of this many lines in the columns.
LINES_PER_BOX = 6
# The same for a track that is printed in a section.
LINES_PER_TRACK = 2
# Past this many, a mark gets a blank to write in.
MAX_BOXES = 45


@dataclass(frozen=True)
class PencilMark:
    """A printed mark. Its boxes are left empty, because printed ticks can't be erased."""

    present: MarkValue

    @property
    def mark(self) -> Mark:
        return self.present.mark

    @property
    def maximum(self) -> int | None:
        return None if self.mark.names else self.mark.maximum

    @property
    def empty(self) -> MarkValue:
        return MarkValue(self.mark, 0)

    @property
    def is_clock(self) -> bool:
        """Whether it is a clock with segments that can be told apart."""
        return self.mark.is_clock and bool(self.empty.clock_lines)

    @property
    def boxes(self) -> range:
        return range(self.maximum if self.maximum and self.maximum <= MAX_BOXES else 0)

    @property
    def now(self) -> str | None:
        """Its value on the site, or None if that is nothing marked."""
        present = self.present
        if present.is_untouched and not self.mark.marked(None):
            return None
        return self.mark.name_of(present.stored) or str(present.value)


@dataclass(frozen=True)
class PrintedSheet:
    character: Character
    # Whether it is printed for someone who may read the character's notes.
    with_notes: bool = False
    # The sheet's own page has the descriptions once already, under the things' names.
    with_descriptions: bool = True

    @cached_property
    def gear(self) -> list[GearItem]:
        return list(self.character.gear.all())

    @property
    def own_notes(self) -> str:
        return self.character.notes if self.with_notes else ""

    @property
    def small_print(self) -> list[str]:
        """The lines of gear and notes, which are printed in smaller type."""
        return [*(f"{item.in_words} {item.small_print}" for item in self.gear), *self.own_notes.splitlines()]

    @cached_property
    def _marks(self) -> list[MarkValue]:
        return marks_to_show(self.character)

    @property
    def shown_marks(self) -> dict[str, int]:
        return {each.mark.key: each.value for each in self._marks}

    @cached_property
    def marks_by_track(self) -> dict[str, list[PencilMark]]:
        """Each mark and then its copies, by its key."""
        return {each.mark.key: list(map(PencilMark, with_copies([each]))) for each in self._marks}

    @property
    def _has_sections(self) -> bool:
        """Whether the game's sheet.html prints the game's marks and texts, each in its place."""
        return self.character.system.presentation.sheet_sections is not None

    @cached_property
    def unplaced_marks(self) -> list[PencilMark]:
        marks = (each for each in self._marks if not (self._has_sections and each.mark.has_own_place))
        return list(map(PencilMark, with_copies(marks)))

    @property
    def unplaced_texts(self) -> list[tuple[str, str]]:
        placed = self.character.system.extras.texts if self._has_sections else ()
        return [
            (title, text) for title, text in texts_of(self.character).items() if text and title not in placed
        ]

    @property
    def text_titles(self) -> list[str]:
        return list(texts_of(self.character))

    @cached_property
    def _whole_notes(self) -> list[ItemNote]:
        return notes_to_read(self.character)

    @cached_property
    def notes(self) -> list[ItemNote]:
        return in_brief(self._whole_notes)

    @property
    def glossary(self) -> list[ItemNote]:
        return self.notes if self.with_descriptions else []

    @property
    def has_cut_descriptions(self) -> bool:
        return self.notes != self._whole_notes

    @property
    def has_described_items(self) -> bool:
        """Whether anything that the character has opens a description, to which a line could be added."""
        catalog = self.character.system.rules.catalog
        return bool(
            self.notes and {note.key for note in self.notes} & catalog.library_keys_on(self.character.sheet)
        )

    @property
    def cache_key(self) -> tuple[object, ...]:
        """All that `density` depends on."""
        character = self.character
        written = self.glossary, character.texts, self.small_print
        return character.cache_key, written, character.campaign.counters, len(with_copies(self._marks))

    @property
    def density(self) -> int:
        """The number of sizes by which to shrink the type to fit one page, estimated by counting lines."""
        facts = self.character.system.rules.facts(self.character.sheet, self.character.ruleset.house)
        lines = sum(1 + len(fact.name + fact.value) // LETTERS_PER_LINE for fact in facts)
        lines += (
            sum(len(note.name + note.line + note.description) for note in self.glossary)
            // NOTE_LETTERS_PER_LINE
        )
        lines += sum(2 + len(text) // LETTERS_PER_LINE for text in self.character.texts.values())
        lines += sum(1 + len(line) // NOTE_LETTERS_PER_LINE for line in self.small_print)
        counters = [] if self.character.is_shared else self.character.campaign.counters
        lines += LINES_PER_BOX * (bool(self.gear) + bool(self.own_notes) + len(counters) // 2)
        if self._has_sections:
            lines += LINES_PER_TRACK * len(with_copies(self._marks))
        return bisect_left(LINES_PER_PAGE, lines)
