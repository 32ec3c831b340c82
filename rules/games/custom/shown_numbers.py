"""Which derived numbers a player is told of. The others are a game's workings."""

from collections.abc import Iterable

from rules.games.custom.constructs.derived import Derived
from rules.games.custom.play_scope import PlayScope
from rules.games.custom.values import SheetValues


def shown_derived(values: SheetValues, among: Iterable[Derived] | None = None) -> list[Derived]:
    """Return the derived numbers that a sheet shows while its tracks are untouched.

    With sections, those are in one of them, on the card, or the maximum of a track that is drawn.
    Without, they are all but those that only things add to, while none does.
    """
    book = values.book
    numbers = book.derived.values() if among is None else among
    if not book.sections:
        return [each for each in numbers if each.formula.constant != 0 or values.additions(each.name)]
    scope = PlayScope(values)

    def is_shown(derived: Derived) -> bool:
        if placements := book.placements.get((Derived.kind, derived.name)):
            return scope.shows_any(placements)
        return derived not in book.track_maximums or values.derived(derived) > 0

    return [each for each in numbers if each not in book.workings and is_shown(each)]
