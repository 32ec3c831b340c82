"""A sheet's rows on the GM's screen."""

from collections.abc import Iterator

from rules.engine.screen_lines import ScreenLine, listed
from rules.games.custom.display import balances, shown_members, shown_rating, totals
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet


def screen_lines(sheet: Sheet, game: Game) -> Iterator[ScreenLine]:
    values = sheet.values(game)
    yield from (ScreenLine("", fact.name, fact.value) for fact in (*balances(values), *totals(sheet, game)))
    for group in game.book.groups.values():
        for stat in shown_members(values, group):
            rating = shown_rating(values, stat)
            if group.is_list:
                yield listed(group.name, stat.name, rating, group.name)
            elif group.is_single:
                yield ScreenLine("", stat.name, rating)
            else:
                yield ScreenLine(group.name, stat.name, rating, values.score(stat))
