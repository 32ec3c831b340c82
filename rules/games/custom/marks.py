"""A game's tracks, as the marks of one sheet."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.marks import Mark
from rules.games.custom.constructs.track import Track
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.values import SheetValues


def marks(sheet: Sheet, game: Game) -> Iterator[Mark]:
    values = sheet.values(game)
    return (mark_of(values, track) for track in game.tracks.values())


def mark_of(values: SheetValues, track: Track) -> Mark:
    if track.name not in values.marks:
        values.marks[track.name] = _work_out_mark(values, track)
    return values.marks[track.name]


def _work_out_mark(values: SheetValues, track: Track) -> Mark:
    mark = values.book.track_marks[track.name]
    most = max(0, values.work_out(track.max)) if track.max else None
    start = values.work_out(track.start) if track.start else None
    return mark if (most, start) == (mark.maximum, mark.start) else replace(mark, maximum=most, start=start)
