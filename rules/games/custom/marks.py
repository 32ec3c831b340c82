"""A game's tracks, as the marks of one sheet."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.marks import Counter, Mark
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
    """Return a track's mark, in the first style that an item gives it.

    It is called what the first item that no `show_if` can hide calls it.
    """
    placements = values.book.placements.get((Track.kind, track.name), ())
    show = next((item.show for _, item in placements if item.show), track.show)
    label = next((each.item.label for each in placements if each.is_always_shown), None)
    most = max(0, values.work_out(track.max)) if track.max else None
    return replace(
        Counter(track.name, show, most, track.harm).mark(prefix=""),
        label=label or track.name,
        aliases=(track.name, *(item.label for _, item in placements if item.label)),
        start=values.work_out(track.start) if track.start else None,
        used_up=track.used_up or "",
        has_copies=track.many,
        has_own_place=True,
    )
