"""One sheet laid out in its game's sections, for its page, for previews and for print."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby, takewhile
from typing import NamedTuple

from rules.engine.formulas.nodes import GROUP, STAT
from rules.engine.marks import Mark
from rules.engine.names import normalize_name
from rules.engine.play_state import PlayState
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.section import SectionItem
from rules.games.custom.constructs.text import Text
from rules.games.custom.constructs.track import Track
from rules.games.custom.display import left_over, recorded_picks
from rules.games.custom.game import Game
from rules.games.custom.layout.blocks import StatPlaces, record_blocks
from rules.games.custom.layout.lines import Line, balance_line, derived_line
from rules.games.custom.layout.order import IN_PLAY, STATS, PlannedSection, identity_of, sheet_order
from rules.games.custom.marks import mark_of
from rules.games.custom.play.rolls import roll_address
from rules.games.custom.play_scope import PlayScope
from rules.games.custom.sheet import Sheet
from rules.games.custom.shown_numbers import shown_derived
from rules.games.custom.temporary_balances import spent_balances

# The forms in which an item is drawn. The first three are tiles, which stand side by side.
NUMBERS, TRACKS, BUTTONS, BLOCKS, TEXTS, LEFT_OVER = (
    "numbers",
    "tracks",
    "buttons",
    "blocks",
    "texts",
    "left over",
)
TILES = (NUMBERS, TRACKS, BUTTONS)
# A sheet with more lines than this runs past a phone's screen, and gets a row of links to its parts.
LINES_ON_A_SCREEN = 8


class TrackTile(NamedTuple):
    mark: Mark
    title: str
    rolls: tuple[str, str, str] | None


class Button(NamedTuple):
    # "roll", "reset" or "award".
    kind: str | None
    name: str
    title: str


class Writing(NamedTuple):
    title: str
    text: str
    anchor: str


class Jump(NamedTuple):
    anchor: str
    title: str


@dataclass(frozen=True)
class ShownItem:
    """An item that this sheet shows. What it draws is worked out only if that isn't cached."""

    form: str
    anchor: str
    title: str
    draw: Callable[[], Iterable[object]]
    line_count: int = 1
    # Whether it is drawn as one block, under its title.
    is_headed: bool = False


@dataclass(frozen=True)
class Run:
    """Neighbouring items of one form."""

    form: str
    items: Sequence[ShownItem]

    @property
    def key(self) -> list[str]:
        """What tells it from the sheet's other runs, whatever the marks hide."""
        return [item.anchor for item in self.items]

    @cached_property
    def parts(self) -> list[object]:
        return [part for item in self.items for part in item.draw()]


@dataclass(frozen=True)
class SheetSection:
    title: str
    anchor: str
    items: Sequence[ShownItem]
    is_worked_out: bool

    @property
    def has_heading(self) -> bool:
        first = self.items[0]
        is_repeated = first.is_headed and normalize_name(first.title) == normalize_name(self.title)
        return not (is_repeated or (self.is_worked_out and self.title in (IN_PLAY, STATS)))

    @property
    def has_only_buttons(self) -> bool:
        return all(item.form == BUTTONS for item in self.items)

    @cached_property
    def _tiles_on_top(self) -> int:
        """How many items are in the row across the top. One alone goes in the columns, with what follows."""
        count = len(list(takewhile(lambda item: item.form in TILES, self.items)))
        return 0 if count == 1 < len(self.items) else count

    @property
    def beside_heading(self) -> Run | None:
        """A number that begins the section by itself, and would otherwise take a whole row."""
        is_alone = self.has_heading and not self._tiles_on_top and self.items[0].form == NUMBERS
        return Run(NUMBERS, self.items[:1]) if is_alone else None

    @property
    def across(self) -> list[Run]:
        return _runs(self.items[: self._tiles_on_top])

    @property
    def in_columns(self) -> list[Run]:
        return _runs(self.items[1 if self.beside_heading else self._tiles_on_top :])

    @property
    def jumps(self) -> list[Jump]:
        """The links to it. One that is worked out has no title worth a link, so its blocks have them."""
        own = [Jump(self.anchor, self.title)]
        if not self.is_worked_out:
            return own
        to_blocks = [Jump(each.anchor, each.title) for each in self.items if each.title]
        return own + to_blocks if self.items[0].form in TILES else to_blocks


@dataclass(frozen=True)
class SheetLayout:
    sections: Sequence[SheetSection]

    @property
    def jumps(self) -> list[Jump]:
        """The links to the parts of a long sheet. A short one has none."""
        line_count = sum(item.line_count for section in self.sections for item in section.items)
        if line_count <= LINES_ON_A_SCREEN:
            return []
        return [each for section in self.sections for each in section.jumps]


def sheet_sections(sheet: Sheet, game: Game, state: PlayState) -> SheetLayout:
    return SheetLayout(list(_Arranger(sheet, game, state).sections()))


def _runs(items: Sequence[ShownItem]) -> list[Run]:
    return [Run(form, list(run)) for form, run in groupby(items, lambda item: item.form)]


class _Arranger:
    """Goes through a game's sections for one sheet, and keeps what that sheet shows."""

    def __init__(self, sheet: Sheet, game: Game, state: PlayState) -> None:
        self.game, self.state, self.values = game, state, sheet.values(game)
        self.scope = PlayScope(self.values, shown_marks=state.shown_marks)
        self.places = StatPlaces(self.values, game)
        self.derived_in_use = {each.name for each in shown_derived(self.values)}
        self.spent = spent_balances(sheet, game)
        self.drawn: set[tuple[object, ...]] = set()

    def sections(self) -> Iterator[SheetSection]:
        planned = sheet_order(self.game).sections
        for number, section in enumerate(planned, 1):
            if not self.scope.shows(section.show_if):
                continue
            anchor = f"part-{number}"
            items = list(self._items(section, anchor))
            if section is planned[-1]:
                items += self._last_items()
            if items:
                yield SheetSection(section.title, anchor, items, is_worked_out=section.own is None)

    def _items(self, section: PlannedSection, anchor: str) -> Iterator[ShownItem]:
        """Yield what a section shows. Only a number or a group comes again, if it has its own roll."""
        for number, item in enumerate(section.items, 1):
            has_own_roll = item.roll is not None and item.kind != Track.kind
            identity = identity_of(self.game, item), has_own_roll and (section.title, item.label)
            if identity in self.drawn or not self.scope.shows(item.show_if):
                continue
            if shown := self._show(item, section, f"{anchor}-{number}"):
                self.drawn.add(identity)
                yield shown

    def _show(self, item: SectionItem, section: PlannedSection, anchor: str) -> ShownItem | None:
        """Return how an item is drawn, or None if it has nothing to show."""
        name, title = item.name, item.label or item.name
        rolls = roll_address(name, section.own, item) if item.roll else None
        if item.kind in (GROUP, STAT):
            return self._show_stats(item, section, anchor)
        if item.kind == Balance.kind and name in self.spent:
            return None
        if item.kind in (Balance.kind, Derived.kind):
            is_unused = item.kind == Derived.kind and not (section.own or name in self.derived_in_use)
            return None if is_unused else ShownItem(NUMBERS, anchor, "", lambda: [self._number(item, rolls)])
        if item.kind == Track.kind:
            tile = TrackTile(mark_of(self.values, self.game.tracks[name]), title, rolls)
            return None if tile.mark.maximum == 0 else ShownItem(TRACKS, anchor, "", lambda: [tile])
        if item.kind == Text.kind:
            text = self.state.texts.get(name)
            return (
                ShownItem(TEXTS, anchor, title, lambda: [Writing(title, text, anchor)], is_headed=True)
                if text
                else None
            )
        button = Button(item.kind, name, title)
        return ShownItem(BUTTONS, anchor, "", lambda: [button]) if self.state.can_play else None

    def _show_stats(self, item: SectionItem, section: PlannedSection, anchor: str) -> ShownItem | None:
        places = self.places
        if not (stats := places.stats_of(item)):
            return None
        if places.is_tile(item):
            return ShownItem(NUMBERS, anchor, "", lambda: [places.line(stats[0], item, section.own)])
        draw = partial(places.blocks, item, section.own, anchor)
        return ShownItem(
            BLOCKS,
            anchor,
            item.label or item.name,
            draw,
            places.count_lines(stats),
            places.is_one_block(item),
        )

    def _number(self, item: SectionItem, rolls: tuple[str, str, str] | None) -> Line:
        if item.kind == Balance.kind:
            line = balance_line(self.values, self.game.points[item.name], item.show)
        else:
            line = derived_line(self.values, self.game.derived[item.name], item.show)
        return line._replace(label=item.label or "", rolls=rolls)

    def _last_items(self) -> Iterator[ShownItem]:
        """Yield what no section can name: recorded picks, and what the game no longer has."""
        if picks := recorded_picks(self.values):
            yield ShownItem(
                BLOCKS, "records", "", partial(record_blocks, self.values), sum(map(len, picks.values()))
            )
        if unknown := left_over(self.values):
            yield ShownItem(LEFT_OVER, "left-over", "", lambda: unknown, len(unknown))
