"""The rows of the GM's screen: one for each thing on any of the sheets, with a cell for each character."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

from campaigns.characters.brief_descriptions import in_brief
from campaigns.characters.item_notes import ItemNote, notes_to_read
from campaigns.characters.models import Character
from campaigns.play.cards import held_cards
from campaigns.play.mark_values import MarkValue
from campaigns.play.marks import marks_of
from rules.engine.catalog import ItemKey, item_key
from rules.engine.facts import Fact
from rules.engine.screen_lines import ScreenLine, listed
from rules.engine.spelling import dictionary_order, match_key

# The sections that every game has.
MARKS, NUMBERS, LISTS = "In play", "Numbers", "What they have"
# The first section, in a game that says what is on a character's card.
AT_A_GLANCE = "At a glance"
MAX_NAMED = 3

RowKey = tuple[str, str]


@dataclass
class Cell:
    character: Character
    text: str = ""
    score: int | None = None
    is_untrained: bool = False
    is_best: bool = False
    mark_value: MarkValue | None = None
    listed: list[ScreenLine] = field(default_factory=list)
    # Returns the character's notes, which only an opened row needs.
    notes: Callable[[], dict[ItemKey, ItemNote]] = dict

    def __str__(self) -> str:
        return f"({self.text})" if self.is_untrained else self.text

    @property
    def look(self) -> str:
        """The CSS class that says how its mark stands."""
        if not (self.mark_value and self.mark_value.share_used):
            return ""
        return "marked" if self.mark_value.is_alarming else "in-use"

    @property
    def listed_in_words(self) -> str:
        return ", ".join(f"{line.name} ({line.text})" if line.text else line.name for line in self.listed)

    @property
    def listed_with_notes(self) -> list[tuple[ScreenLine, ItemNote | None]]:
        return [(line, self.notes().get(item_key(line.kind, line.name))) for line in self.listed]


@dataclass
class StatRow:
    section: str
    name: str
    cells: list[Cell]
    # The row to fall back on for a character who lacks this one, as a skill falls back on its attribute.
    untrained: RowKey | None = None
    # For a skill that nobody has: the name of the stat whose scores are shown in its place.
    stand_in: str = ""

    @cached_property
    def leaders_in_words(self) -> str:
        """The characters with the best score or, for a mark, those who have used the most of it."""
        used = [(cell.mark_value.share_used, cell) for cell in self.cells if cell.mark_value]
        worst_first = [cell for share, cell in sorted(used, key=lambda pair: -pair[0]) if share]
        leaders = worst_first or [cell for cell in self.cells if cell.is_best]
        named = ", ".join(f"{cell.character} {cell.text}" for cell in leaders[:MAX_NAMED])
        return f"{named} and {len(leaders) - MAX_NAMED} more" if leaders[MAX_NAMED:] else named

    @property
    def is_list(self) -> bool:
        return self.section == LISTS

    @property
    def is_empty(self) -> bool:
        """Whether it has nothing but zeros, and nothing to change."""
        return not (self.is_list or self.marks) and all(cell.text in ("", "0") for cell in self.cells)

    @cached_property
    def link_id(self) -> str:
        """The id of the link that fetches its marks' buttons or its descriptions."""
        names = self.cells[0].character.shared_as, self.marks[0].mark.key if self.marks else self.name
        return f"{'list' if self.is_list else 'marks'}-{zlib.crc32(repr(names).encode())}"

    @cached_property
    def marks(self) -> list[MarkValue]:
        return [cell.mark_value for cell in self.cells if cell.mark_value]

    @cached_property
    def name_keys(self) -> set[str]:
        """The `match_key` of its name, and of each thing that it lists."""
        return {match_key(self.name), *(match_key(item.name) for cell in self.cells for item in cell.listed)}

    def matches(self, term: str) -> bool:
        return any(term in key for key in (match_key(self.section), *self.name_keys))


def rows_of(party: Sequence[Character]) -> list[StatRow]:
    rows: dict[RowKey, StatRow] = {}

    def row_for(section: str, name: str, mark_key: str = "") -> StatRow:
        # Two tracks can have one label, so a mark's row goes by its key.
        if (key := (section, mark_key) if mark_key else _key(section, name)) not in rows:
            rows[key] = StatRow(section, name, [Cell(character) for character in party])
        return rows[key]

    # The sheets have the same tracks, so this keeps the game's order, with each track before its copies.
    for same_track in zip(*map(marks_of, party), strict=True):
        for column, track in enumerate(same_track):
            for each in () if track.is_hidden else (track, *track.copies):
                cell = row_for(MARKS, each.mark.label, each.mark.key).cells[column]
                cell.mark_value, cell.text = each, str(each)
    for column, character in enumerate(party):
        notes = cache(partial(_notes_of, character))
        for line in _lines_of(character):
            if line.is_listed:
                cell = row_for(LISTS, line.section).cells[column]
                cell.listed.append(line)
                cell.notes = notes
            else:
                row = row_for(line.section or NUMBERS, line.name)
                row.cells[column].text, row.cells[column].score = line.text, line.score
                row.untrained = row.untrained or (line.untrained and _key(*line.untrained))
    # A row comes after the one that it falls back on, since that was on the same sheet first.
    for row in rows.values():
        _fill_untrained(row, rows.get(row.untrained) if row.untrained else None)
        flag_best(row)
    on_card = [rows.pop(key) for key in _card_keys(party) if key in rows]
    return [*(replace(row, section=AT_A_GLANCE) for row in on_card), *_in_order(list(rows.values()))]


def _notes_of(character: Character) -> dict[ItemKey, ItemNote]:
    return {note.key: note for note in in_brief(notes_to_read(character))}


def _card_keys(party: Sequence[Character]) -> Iterator[RowKey]:
    """Yield the row of each lone number on the cards, if the game lists all that a card has."""
    if party and (presentation := party[0].system.presentation).highlights_marks:
        highlights = presentation.highlights(party[0].sheet, party[0].ruleset.house)
        yield from (_key(NUMBERS, each.name) for each in highlights if isinstance(each, Fact))


def _key(section: str, name: str) -> RowKey:
    return section, match_key(name)


def _lines_of(character: Character) -> Iterator[ScreenLine]:
    system, house = character.system, character.ruleset.house
    if system.presentation.screen_lines:
        yield from system.presentation.screen_lines(character.sheet, house)
    else:
        yield from (ScreenLine(*fact) for fact in system.rules.facts(character.sheet, house))
    yield from (listed("Held cards", card.name) for card in held_cards(character))
    yield from (listed(title, text) for title, text in character.texts.items())
    yield from (listed("Gear", item.in_words, item.note) for item in character.gear.all())


def _fill_untrained(row: StatRow, fallback: StatRow | None) -> None:
    for cell, other in zip(row.cells, fallback.cells, strict=True) if fallback else ():
        if cell.score is None and other.score is not None:
            cell.text, cell.score, cell.is_untrained = other.text, other.score, True


def flag_best(row: StatRow) -> None:
    """Set `is_best` on the cells with the highest score, unless the whole party has that score."""
    scores = [cell.score for cell in row.cells if cell.score is not None]
    if scores and scores.count(best := max(scores)) < len(row.cells):
        for cell in row.cells:
            cell.is_best = cell.score == best


def _in_order(rows: list[StatRow]) -> list[StatRow]:
    """Group the rows by section, with lists last. Stats that differ between sheets are sorted by name."""
    sections: dict[str, list[StatRow]] = {}
    for row in sorted(rows, key=lambda row: row.is_list):
        sections.setdefault(row.section, []).append(row)
    for name, section in sections.items():
        differs = any(cell.is_untrained or not cell.text for row in section for cell in row.cells)
        if differs and name not in (MARKS, LISTS):
            section.sort(key=lambda row: dictionary_order(row.name))
    return [row for section in sections.values() for row in section]
