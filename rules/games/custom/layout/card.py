"""What the party page shows of a character: the game's `card`, or else a guess."""

from collections.abc import Iterator

from rules.engine.facts import Fact
from rules.engine.formulas.nodes import GROUP, STAT
from rules.engine.model import Json
from rules.engine.presentation import Highlight, MarkOnCard, TextOnCard
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Stat
from rules.games.custom.constructs.item import Item
from rules.games.custom.constructs.text import Text
from rules.games.custom.constructs.track import Track
from rules.games.custom.display import is_rated, shown_members
from rules.games.custom.game import Game
from rules.games.custom.layout.lines import balance_line
from rules.games.custom.marks import mark_of
from rules.games.custom.notation import write_number
from rules.games.custom.sheet import Sheet
from rules.games.custom.shown_numbers import shown_derived
from rules.games.custom.temporary_balances import spent_balances
from rules.games.custom.values import SheetValues

MAX_GUESSED = 4
# How many letters fit side by side on a phone.
GUESSED_LETTERS = 30
USUAL_TRACKS = 2


def highlights(sheet: Sheet, game: Game) -> list[Highlight]:
    values = sheet.values(game)
    if game.card:
        spent = {(Balance.kind, name) for name in spent_balances(sheet, game)}
        items = (item for item in game.card if isinstance(item, Item) and (item.kind, item.name) not in spent)
        return [each for item in items for each in _of_item(values, game, item)]
    found = [
        each
        for item in _guess(game, shown_derived(values))
        for each in _of_item(values, game, item)
        if isinstance(each, Fact)
    ]
    while sum(max(*map(len, fact.name.split()), len(fact.value)) for fact in found) > GUESSED_LETTERS:
        found.pop()
    return [*found]


def usual_card(game: Game) -> list[Json]:
    """Return the guess, as it would be written under `card`."""
    tracks = [Item(name=name, kind=Track.kind) for name in game.tracks][:USUAL_TRACKS]
    return [dict(each) for each in (*_guess(game, list(game.derived.values())), *tracks)]


def _guess(game: Game, derived: list[Derived]) -> list[Item]:
    """Return the first few stats and derived numbers. The level is left to the line under the name."""
    level = game.find("Level")
    stats = [stat for group in game.groups.values() if not group.is_list for stat in group.stats]
    items = [Item(name=stat.name, kind=STAT) for stat in stats[: MAX_GUESSED + 1] if stat is not level]
    return [*items, *(Item(name=each.name, kind=each.kind) for each in derived[:MAX_GUESSED])][:MAX_GUESSED]


def _of_item(values: SheetValues, game: Game, item: Item) -> Iterator[Highlight]:
    name, kind = item.name, item.kind
    if kind == Track.kind:
        yield MarkOnCard(mark_of(values, game.tracks[name]).key)
    elif kind == Text.kind:
        yield TextOnCard(name)
    elif kind == Balance.kind:
        yield Fact("", name, balance_line(values, game.points[name]).number_of_next)
    elif kind == Derived.kind:
        yield Fact("", name, values.written(game.derived[name]))
    else:
        stats = shown_members(values, game.groups[name]) if kind == GROUP else [game.stats[name]]
        yield from (
            _of_stat(values, each) for each in stats if not each.group.is_list or values.value(each) > 0
        )


def _of_stat(values: SheetValues, stat: Stat) -> Fact:
    rating = write_number(stat.group.show, values.score(stat)) if is_rated(values, stat) else ""
    return Fact(stat.group.name if stat.group.is_list else "", stat.name, rating)
