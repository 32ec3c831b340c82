"""Finding the renames that an entry makes."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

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


def renames_since(character: Character, moment: datetime) -> list[BaseRename]:
    entries = character.entries.filter(
        created_at__gt=moment, undone_by=None, step_counts__has_key=BaseRename.type_name()
    )
    stored = [step for steps in entries.order_by("number").values_list("steps", flat=True) for step in steps]
    return renames_among(character.campaign.system.read_steps(stored))


def with_new_names(steps: Sequence[AnyStep], renames: Sequence[BaseRename]) -> list[AnyStep]:
    for rename in renames:
        steps = [rename.rename_in_step(step) for step in steps]
    return list(steps)
