"""Compute a character's sheet by applying their entries in order, undos included."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Generic

from rules.engine.refusals import Refusal
from rules.engine.renaming import BaseRename
from rules.engine.ruleset import describe_steps
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep, Correct, apply_entry
from rules.engine.words import humanize_key, join_words


class UndoBlocked(Refusal):
    """An undo is refused because of a later entry, which could be undone with it."""

    def __init__(self, entry: int, reason: str) -> None:
        super().__init__(f"Entry {entry} {reason}")
        self.entry = entry


@dataclass(frozen=True)
class _ActiveEntry(Generic[S, H]):
    """An entry that hasn't been undone, with the sheets before and after it once undos are applied."""

    steps: Sequence[AnyStep]
    house: H
    before: S
    after: S

    def changed_keys(self) -> set[str]:
        before, after = self.before.under(self.house).to_json(), self.after.to_json()
        return {key for key in after if before[key] != after[key]}

    def is_rolled(self) -> bool:
        return any(step.is_rolled for step in self.steps)

    def corrected_keys(self) -> set[str]:
        return {key for step in self.steps if isinstance(step, Correct) for key in step.sheet}


class History(Generic[S, H]):
    """A list of entries, numbered from 0. Adding one that is refused changes nothing."""

    def __init__(self, start: S, length: int = 0) -> None:
        """Begin at `start`, the sheet after `length` earlier entries, none of which will be undone."""
        self.sheet = start
        self.length = length
        self._active: dict[int, _ActiveEntry[S, H]] = {}
        self._undos: set[int] = set()

    def append(self, steps: Sequence[AnyStep], house: H) -> None:
        entry = _ActiveEntry(steps, house, self.sheet, apply_entry(self.sheet, steps, house))
        self._active[self.length] = entry
        self.sheet = entry.after
        self.length += 1

    def undo(self, indexes: Collection[int], house: H) -> None:
        """Add an entry that undoes earlier ones. Reapply later ones, each under its own house rules.

        `house` is the house rules in force, which no undo changes.
        """
        undone = set(indexes)
        self._check_undoable(undone)
        self._check_later_rolls(undone)
        self._check_later_names(undone)
        first = min(undone)
        sheet = self._active[first].before
        reapplied: dict[int, _ActiveEntry[S, H]] = {}
        changed: set[str] = set()
        for index in self._active_from(first):
            entry = self._active[index]
            if index in undone:
                changed |= entry.changed_keys()
            else:
                reapplied[index] = self._reapply(index, entry, sheet, changed)
                sheet = reapplied[index].after
        for index in undone:
            del self._active[index]
        self._active.update(reapplied)
        self._undos.add(self.length)
        self.sheet = sheet.under(house)
        self.length += 1

    def _active_from(self, first: int) -> list[int]:
        """Return the active indexes from `first` on. Scan from the end, so older entries cost no time."""
        return list(takewhile(lambda index: index >= first, reversed(self._active)))[::-1]

    def _check_undoable(self, indexes: set[int]) -> None:
        if not indexes:
            raise Refusal("An undo must name at least one entry.")
        for index in sorted(indexes):
            if not 0 <= index < self.length:
                raise Refusal(f"There is no earlier entry {index} to undo.")
            if index in self._undos:
                raise Refusal(f"Entry {index} is an undo, and an undo can't be undone.")
            if index not in self._active:
                raise Refusal(f"Entry {index} has been undone already.")

    def _check_later_rolls(self, undone: set[int]) -> None:
        rolled = [index for index in undone if self._active[index].is_rolled()]
        for index in self._active_from(min(rolled, default=self.length)):
            if index not in undone and self._active[index].is_rolled():
                raise UndoBlocked(index, f"rolled its dice on top of entry {min(rolled)}'s. Undo it too.")

    def _check_later_names(self, undone: set[int]) -> None:
        """Refuse to undo a rename whose new name is in use, since the thing would be split in two."""
        renames: list[BaseRename] = []
        for index in self._active_from(min(undone)):
            steps = self._active[index].steps
            if index in undone:
                renames += [step for step in steps if isinstance(step, BaseRename)]
            elif used := next((each for each in renames if any(map(each.new_name_is_in, steps))), None):
                raise UndoBlocked(index, f"uses the new name {used.to}. Undo it too, or rename it back.")

    def _reapply(
        self, index: int, entry: _ActiveEntry[S, H], sheet: S, changed: set[str]
    ) -> _ActiveEntry[S, H]:
        if corrected := changed & entry.corrected_keys():
            keys = join_words(map(humanize_key, sorted(corrected)))
            raise UndoBlocked(
                index,
                f"has since corrected the {keys}, so the change would stay while its price "
                "came back. Undo that correction too.",
            )
        try:
            return _ActiveEntry(entry.steps, entry.house, sheet, apply_entry(sheet, entry.steps, entry.house))
        except Refusal as refusal:
            lines = "; ".join(describe_steps(entry.steps, entry.house))
            raise UndoBlocked(index, f"({lines}) would no longer apply: {refusal}") from None
