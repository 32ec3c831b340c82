"""Compute a character's sheet by applying their entries in order, undos included."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Generic, Self

from rules.engine.refusals import Refusal
from rules.engine.rename_step import BaseRename, renames_among
from rules.engine.renames import Renames, steps_after, taken_back
from rules.engine.sheet import H, S
from rules.engine.step import AnySheet, AnyStep, Correct, apply_entry
from rules.engine.step_lines import describe_entry
from rules.engine.words import humanize_key, join_words


class UndoBlocked(Refusal):
    """An undo is refused because of a later entry, which could be undone with it."""

    def __init__(self, entry: int, reason: str) -> None:
        super().__init__(f"Entry {entry} {reason}")
        self.entry, self.reason = entry, reason


@dataclass(frozen=True)
class _ActiveEntry(Generic[S, H]):
    """An entry that hasn't been undone, with the sheets before and after it once undos are applied."""

    index: int
    steps: Sequence[AnyStep]
    house: H
    before: S
    after: S

    @classmethod
    def applied(
        cls, index: int, steps: Sequence[AnyStep], house: H, sheet: S, *, is_new: bool = False
    ) -> Self:
        return cls(index, steps, house, sheet, apply_entry(sheet, steps, house, is_new=is_new))

    def would_pass_as_new(self) -> bool:
        try:
            apply_entry(self.before, self.steps, self.house, is_new=True)
        except Refusal:
            return False
        return True

    def lines(self) -> list[str]:
        return describe_entry(self.before, self.steps, self.after, self.house)

    def is_rolled(self) -> bool:
        return any(step.is_rolled for step in self.steps)


class History(Generic[S, H]):
    """A list of entries, numbered from 0. Adding one that is refused changes nothing.

    Each entry with steps has a place in the order in which they apply. That is its own index or, if it
    replaced another entry, that one's place.
    """

    def __init__(self, start: S, length: int = 0) -> None:
        """Begin at `start`, the sheet after `length` earlier entries, none of which will be undone."""
        self.sheet = self._start = start
        self.length = self.first_index = length
        self._by_place: dict[int, _ActiveEntry[S, H]] = {}
        # Maps the index of each entry that isn't undone to its place.
        self._places: dict[int, int] = {}
        self._undos: set[int] = set()
        self.renames_of_last_undo: Renames = ()

    def append(self, steps: Sequence[AnyStep], house: H) -> None:
        entry = _ActiveEntry.applied(self.length, steps, house, self.sheet)
        self._by_place[self.length] = entry
        self._places[self.length] = self.length
        self.sheet = entry.after
        self.length += 1

    def undo(
        self, indexes: Collection[int], house: H, instead: Sequence[AnyStep] = (), *, is_new: bool = False
    ) -> None:
        """Add an entry that undoes earlier ones. Reapply later ones, each under its own house rules.

        `house` is the house rules in force, which no undo changes. The steps `instead` take the place of
        the earliest of the undone entries, under its house rules, so that what was built on it can stand.
        An undo that `is_new` can't turn a later entry into one that would be refused as new.
        """
        self._check_undoable(set(indexes))
        undone = {self._places[index] for index in indexes}
        self._check_later_rolls(undone)
        renames = self._renames_taken_back(undone)
        first = min(undone)
        sheet = self._by_place[first].before
        reapplied: dict[int, _ActiveEntry[S, H]] = {}
        changed: set[str] = set()
        for place in self._places_from(first):
            entry = self._by_place[place]
            if place == first and instead:
                reapplied[place] = self._replace(entry, instead, house)
                sheet = reapplied[place].after
                changed |= _differing_keys(sheet, entry.after)
            elif place in undone:
                changed |= _differing_keys(entry.before.fitted_to(entry.house), entry.after)
            else:
                reapplied[place] = self._reapply(entry, sheet, changed, is_new=is_new)
                sheet = reapplied[place].after
        for place in undone:
            del self._places[self._by_place[place].index]
            if place not in reapplied:
                del self._by_place[place]
        self._by_place.update(reapplied)
        if instead:
            self._places[self.length] = first
        else:
            self._undos.add(self.length)
        self.sheet, self.renames_of_last_undo = sheet.fitted_to(house), renames
        self.length += 1

    def latest_lines(self) -> list[str]:
        """Describe what the latest entry's steps did at their place. An undo with no steps has no lines."""
        place = self._places.get(self.length - 1)
        return [] if place is None else self._by_place[place].lines()

    def sheet_after(self, last: int, also: Collection[int] = ()) -> S:
        """Return the sheet after entry `last`, leaving out every entry that has been undone since.

        The entries in `also` are applied to it too, if they come later.
        """
        earlier = (self._by_place.get(place) for place in range(last, self.first_index - 1, -1))
        sheet = next((entry.after for entry in earlier if entry), self._start)
        for place in sorted(self._places[index] for index in also if self._places.get(index, last) > last):
            sheet = apply_entry(sheet, self._by_place[place].steps, self._by_place[place].house)
        return sheet

    def _places_from(self, first: int) -> list[int]:
        """Return the places in use from `first` on. Scan from the end, so older entries cost no time."""
        return list(takewhile(lambda place: place >= first, reversed(self._by_place)))[::-1]

    def _check_undoable(self, indexes: set[int]) -> None:
        if not indexes:
            raise Refusal("An undo must name at least one entry.")
        for index in sorted(indexes):
            if not 0 <= index < self.length:
                raise Refusal(f"There is no earlier entry {index} to undo.")
            if index in self._undos:
                raise Refusal(f"Entry {index} is an undo, and an undo can't be undone.")
            if index not in self._places:
                raise Refusal(f"Entry {index} has been undone already.")

    def _check_later_rolls(self, undone: set[int]) -> None:
        rolled = [place for place in undone if self._by_place[place].is_rolled()]
        for place in self._places_from(min(rolled, default=self.length)):
            if place not in undone and (entry := self._by_place[place]).is_rolled():
                beneath = self._by_place[min(rolled)].index
                raise UndoBlocked(entry.index, f"rolled its dice on top of entry {beneath}'s. Undo it too.")

    def _renames_taken_back(self, undone: set[int]) -> Renames:
        """Return the renames that the undo makes. Refuse if a later entry uses a name that it takes away."""
        renames: list[BaseRename] = []
        for place in self._places_from(min(undone)):
            entry = self._by_place[place]
            if place in undone:
                renames += [step for step in entry.steps if isinstance(step, BaseRename)]
            elif used := next((each for each in renames if any(map(each.new_name_is_in, entry.steps))), None):
                raise UndoBlocked(
                    entry.index, f"uses the new name {used.to}. Undo it too, or rename it back."
                )
        return taken_back(renames_among(renames))

    def _replace(self, entry: _ActiveEntry[S, H], instead: Sequence[AnyStep], house: H) -> _ActiveEntry[S, H]:
        # The steps get the names of the entry's house rules, whether those are older or newer.
        renames = [*taken_back(house.renames_since(entry.house)), *entry.house.renames_since(house)]
        steps = steps_after(renames, instead)
        try:
            return _ActiveEntry.applied(self.length, steps, entry.house, entry.before)
        except Refusal as refusal:
            raise Refusal(
                f"This can't take the place of entry {entry.index}, under the sheet and the rules of that "
                f"time. {refusal} Give it as a new award."
            ) from None

    def _reapply(
        self, entry: _ActiveEntry[S, H], sheet: S, changed: set[str], *, is_new: bool
    ) -> _ActiveEntry[S, H]:
        corrections = (step for step in entry.steps if isinstance(step, Correct))
        if corrected := {key for step in corrections for key in step.sheet if key in changed}:
            keys = join_words(map(humanize_key, sorted(corrected)))
            raise UndoBlocked(
                entry.index,
                f"has since corrected the {keys}, so the change would stay while its price "
                "came back. Undo that correction too.",
            )
        try:
            return _ActiveEntry.applied(entry.index, entry.steps, entry.house, sheet, is_new=is_new)
        except Refusal as refusal:
            if is_new and not entry.would_pass_as_new():
                return self._reapply(entry, sheet, changed, is_new=False)
            lines = "; ".join(entry.lines())
            raise UndoBlocked(entry.index, f"({lines}) would no longer apply: {refusal}") from None


def _differing_keys(one: AnySheet, other: AnySheet) -> set[str]:
    before, after = one.to_json(), other.to_json()
    return {key for key in after if before[key] != after[key]}
