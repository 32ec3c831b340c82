"""The rules page of a game of your own, laid out for a player, and the search among its things."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from rules.engine.catalog import item_key
from rules.engine.presentation import RulesReader
from rules.engine.spelling import plain_words, search_by_words
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.base import Construct
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.game import Game
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.wording.meanings import MAX_NAMED, Meaning
from rules.games.custom.wording.numbers import MODIFIER
from rules.games.custom.wording.price_tables import if_telling
from rules.games.custom.wording.sentences import for_players, lines_from
from rules.games.custom.wording.tables import RulesTable
from rules.games.custom.wording.things import ThingRules

# The most things that the page tells of in full, in one group and in all. The rest are a link away.
THINGS_IN_A_GROUP, THINGS_IN_ALL = 16, 60
# A later section with more sentences than this is folded, as are tables if there are more of them.
SENTENCES_UNFOLDED, TABLES_UNFOLDED = 50, 4
TITLES = {"points": "Points", "groups": "Stats", "derived": "Numbers", "checks": "Limits"}
SHARED_NOTE = (
    "Several players run this sheet together, and any of them can act for it. It earns and spends by "
    "the rules below, where “you” and “a character” mean the sheet."
)
MODIFIER_NOTE = (
    "A modifier is +1 for every two points above 10: 8 or 9 gives -1, 10 or 11 gives 0, and 14 gives +2."
)


@dataclass(frozen=True)
class Thing:
    """A listed stat, as one reader sees it."""

    stat: Stat
    meaning: Meaning
    reader: RulesReader

    @cached_property
    def description(self) -> str:
        return self.reader.description(item_key(self.stat.group.name, self.stat.name))

    @property
    def rules(self) -> ThingRules:
        return self.meaning.rules_of(self.stat)

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing to show of it but its name."""
        return not (self.description or self.rules.statements or self.stat.effects.tags)

    def search_text(self) -> str:
        stat = self.stat
        text = " ".join([stat.group.name, *stat.effects.tags, *stat.effects.grants, self.description])
        return " ".join(plain_words(text))


class Card(NamedTuple):
    """One part of the game. A card with no name has several, which need no heading of their own."""

    name: str
    lines: Sequence[str] = ()
    tables: Sequence[RulesTable] = ()
    # The GM's own words, in Markdown.
    text: str = ""
    # The things that are told of in full, and the names of all, unless those are all.
    things: Sequence[Thing] = ()
    names: Sequence[str] = ()
    # How many things its group has, if some have more to show than this page has room for.
    full_count: int = 0
    has_xp_table: bool = False

    @property
    def has_only_a_name(self) -> bool:
        return not (self.lines or self.tables or self.text or self.things or self.names)

    @property
    def landmark(self) -> str:
        """Its name in the row of contents, if it has a table that players come looking for."""
        if any(thing.rules.has_levels for thing in self.things):
            return self.name
        return f"{self.name} table" if self.has_xp_table else ""


class Section(NamedTuple):
    key: str
    heading: str
    cards: Sequence[Card]
    short_heading: str = ""
    introduction: str = ""

    @property
    def title(self) -> str:
        """Its short name, for the row of contents."""
        return self.short_heading or TITLES.get(self.key, self.key.capitalize())

    @property
    def is_folded(self) -> bool:
        sentences = sum(1 + sum(1 + line.count(". ") for line in card.lines) for card in self.cards)
        return sentences > SENTENCES_UNFOLDED and self.key not in (
            Stage.section,
            Balance.section,
            Group.section,
        )


@dataclass
class RulesPage:
    game: Game
    reader: RulesReader
    _room: int = THINGS_IN_ALL

    @cached_property
    def sections(self) -> list[Section]:
        shown = (each for each in self.game.meanings.values() if each.part.heading)
        own = [
            Section(construct.section, construct.heading, self._cards_of(construct, meanings))
            for construct, meanings in groupby(shown, lambda each: type(each.part))
        ]
        return [
            *own,
            *(self._shared_section(*each) for each in enumerate(self.game.shared_games.values(), 1)),
        ]

    def _shared_section(self, number: int, game: Rulebook) -> Section:
        """Return all the rules of a shared sheet. The search leaves its things out."""
        assert isinstance(game, Game)
        page = RulesPage(game, replace(self.reader, shared_as=game.title), self._room)
        cards = [
            card._replace(name=card.name or section.heading)
            for section in page.sections
            for card in section.cards
        ]
        return Section(f"shared-{number}", f"Shared sheet: {game.title}", cards, game.title, SHARED_NOTE)

    @property
    def has_search(self) -> bool:
        return len(self.game.stats) > MAX_NAMED or self.reader.is_searching

    @property
    def _cards(self) -> Iterator[Card]:
        return (card for section in self.sections for card in section.cards)

    @cached_property
    def unfolds_tables(self) -> bool:
        return (
            sum(bool(thing.rules.tables) for card in self._cards for thing in card.things) <= TABLES_UNFOLDED
        )

    @property
    def modifier_note(self) -> str:
        """What a modifier is, if the page speaks of one."""
        lines = (card.lines for card in self._cards)
        things = (thing.rules.lines for card in self._cards for thing in card.things)
        return (
            MODIFIER_NOTE
            if any(f" {MODIFIER}" in line for each in (*lines, *things) for line in each)
            else ""
        )

    def _cards_of(self, construct: type[Construct], meanings: Iterable[Meaning]) -> list[Card]:
        """Return a section's cards. Numbered parts share one, as do those that have only a name."""
        cards = list(map(self._card, meanings))
        if construct.known_by:
            return [Card("", [line for card in cards for line in card.lines])]
        names = [card.name for card in cards if card.has_only_a_name]
        if construct is Stage or not names:
            return cards
        return [*(card for card in cards if not card.has_only_a_name), Card("", names=names)]

    def _card(self, meaning: Meaning) -> Card:
        part = meaning.part
        tables = [each.table for each in self.game.xp_tables if each.balance is part]
        # A balance's table says what each advance takes.
        said = (each for each in for_players(meaning.statements) if not (tables and each.topic == "next"))
        lines = lines_from(each for each in said if not meaning.is_tabled(each))
        lines += filter(None, [self.game.cross_references.get(part)])
        if isinstance(part, Group):
            return self._group_card(part, meaning, lines)
        text = part.text if isinstance(part, Stage) else ""
        return Card(part.name, lines, tables, text, has_xp_table=bool(tables))

    def _group_card(self, group: Group, meaning: Meaning, lines: list[str]) -> Card:
        prices = if_telling(meaning.prices, group.new_stat(""), meaning.words)
        card = Card(group.name, lines, [prices] if prices else [])
        things = [Thing(stat, meaning, self.reader) for stat in group.stats]
        if group.is_single:
            own = things[0].rules
            tables = [*card.tables, *own.tables]
            return card._replace(lines=[*lines, *own.lines], tables=tables, text=things[0].description)
        # A shared sheet's things have no pages of their own, so its cards tell of them all.
        if self.reader.shared_as:
            return card._replace(things=things)
        room = min(THINGS_IN_A_GROUP, self._room)
        told = list(islice((each for each in things if not each.is_plain), room + 1))
        if len(told) > room:
            return card._replace(names=meaning.names, full_count=len(things))
        self._room -= len(told)
        if len(told) == len(things):
            return card._replace(things=told)
        has_more = len(things) > MAX_NAMED
        return card._replace(things=told, names=meaning.names, full_count=len(things) if has_more else 0)


def find_things(game: Game, reader: RulesReader) -> list[Thing]:
    """Return the things that a reader asks for, by group or by words. Matches by name come first."""
    groups = [each for each in game.groups.values() if reader.kind in ("", each.name)]
    things = [
        Thing(stat, game.meanings[Group.section, group.name], reader)
        for group in groups
        for stat in group.stats
    ]
    return search_by_words(things, reader.search, lambda each: each.stat.name, Thing.search_text)
