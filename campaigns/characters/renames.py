"""Finding the renames that an entry makes."""

from collections.abc import Collection, Iterable

from campaigns.characters.models import Character, Entry
from rules.engine.renaming import BaseRename
from rules.engine.step import AnyStep


def renames_among(steps: Iterable[AnyStep]) -> list[BaseRename]:
    return [step for step in steps if isinstance(step, BaseRename)]


def renames_undone(
    character: Character, entries: Iterable[Entry], numbers: Collection[int]
) -> list[BaseRename]:
    """Return the reverse of each rename in the numbered entries, newest first. `entries` are in order."""
    stored = [step for entry in entries if entry.number in numbers for step in entry.steps]
    undone = renames_among(character.campaign.system.read_steps(stored))
    return [rename.reversed() for rename in reversed(undone)]
