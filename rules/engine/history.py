"""The one fold over a character's entries, undos included."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Generic

from rules.engine.dice import RolledStep
from rules.engine.refusals import Refusal
from rules.engine.ruleset import describe_steps
from rules.engine.sheet import H, S
from rules.engine.step import AnyStep, Correct, apply_entry
from rules.engine.words import humanize_key, join_words


class UndoBlocked(Refusal):
    """An undo is refused because of a later entry, which could be undone with it."""

    def __init__(self, entry: int, why: str) -> None:
        super().__init__(f"Entry {entry} {why}")
        self.entry = entry


@dataclass(frozen=True)
class _ActiveEntry(Generic[S, H]):
    """An entry that hasn't been undone, with the sheets that the standing entries give around it."""

    steps: Sequence[AnyStep]
    house: H
    before: S
    after: S

    def changed_keys(self) -> set[str]:
        before, after = self.before.to_json(), self.after.to_json()
        return {key for key in after if before[key] != after[key]}

    def is_rolled(self) -> bool:
        return any(isinstance(step, RolledStep) for step in self.steps)

    def corrected_keys(self) -> set[str]:
        return {key for step in self.steps if isinstance(step, Correct) for key in step.sheet}


class History(Generic[S, H]):
    """Entries are added one by one and counted from 0. One that is refused changes nothing."""

    def __init__(self, start: S) -> None:
        self.sheet = start
        self.length = 0
        self._standing: dict[int, _ActiveEntry[S, H]] = {}
        self._undos: set[int] = set()

    def append(self, steps: Sequence[AnyStep], house: H) -> None:
        entry = _ActiveEntry(steps, house, self.sheet, apply_entry(self.sheet, steps, house))
        self._standing[self.length] = entry
        self.sheet = entry.after
        self.length += 1

    def undo(self, indexes: Collection[int]) -> None:
        """Add an entry that takes earlier ones back. Later ones are applied again, under their own rules."""
        undone = set(indexes)
        self._check_standing(undone)
        self._check_dice(undone)
        first = min(undone)
        sheet = self._standing[first].before
        redone: dict[int, _ActiveEntry[S, H]] = {}
        changed: set[str] = set()
        for index in self._standing_from(first):
            entry = self._standing[index]
            if index in undone:
                changed |= entry.changed_keys()
            else:
                redone[index] = self._redo(index, entry, sheet, changed)
                sheet = redone[index].after
        for index in undone:
            del self._standing[index]
        self._standing.update(redone)
        self._undos.add(self.length)
        self.sheet = sheet
        self.length += 1

    def _standing_from(self, first: int) -> list[int]:
        """Found from the end, so that an undo's time doesn't grow with what came before or was undone."""
        return list(takewhile(lambda index: index >= first, reversed(self._standing)))[::-1]

    def _check_standing(self, indexes: set[int]) -> None:
        if not indexes:
            raise Refusal("An undo must name at least one entry.")
        for index in sorted(indexes):
            if not 0 <= index < self.length:
                raise Refusal(f"There is no earlier entry {index} to undo.")
            if index in self._undos:
                raise Refusal(f"Entry {index} is an undo, and an undo can't be undone.")
            if index not in self._standing:
                raise Refusal(f"Entry {index} has been undone already.")

    def _check_dice(self, undone: set[int]) -> None:
        rolled = [index for index in undone if self._standing[index].is_rolled()]
        for index in self._standing_from(min(rolled, default=self.length)):
            if index not in undone and self._standing[index].is_rolled():
                raise UndoBlocked(index, f"rolled its dice on top of entry {min(rolled)}'s. Undo it too.")

    def _redo(self, index: int, entry: _ActiveEntry[S, H], sheet: S, changed: set[str]) -> _ActiveEntry[S, H]:
        if kept := changed & entry.corrected_keys():
            keys = join_words(map(humanize_key, sorted(kept)))
            raise UndoBlocked(
                index,
                f"has since corrected the {keys}, so the change would stay while its price "
                "came back. Undo that correction too.",
            )
        try:
            return _ActiveEntry(entry.steps, entry.house, sheet, apply_entry(sheet, entry.steps, entry.house))
        except Refusal as refusal:
            lines = "; ".join(describe_steps(entry.steps))
            raise UndoBlocked(index, f"({lines}) would no longer apply: {refusal}") from None
