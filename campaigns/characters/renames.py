"""Finding the renames that a character's entries make."""

from collections.abc import Collection, Iterable
from datetime import datetime

from campaigns.characters.models import Character, Entry
from rules.engine.rename_step import BaseRename
from rules.engine.renames import Renames, steps_after, taken_back
from rules.engine.step import AnyStep


def renames_among(steps: Iterable[AnyStep]) -> Renames:
    return [step.renaming for step in steps if isinstance(step, BaseRename)]


def renames_undone(character: Character, entries: Iterable[Entry], numbers: Collection[int]) -> Renames:
    """Return the renames that undoing the numbered entries makes. `entries` are in order."""
    stored = [step for entry in entries if entry.number in numbers for step in entry.steps]
    return taken_back(renames_among(character.campaign.system.read_steps(stored)))


def steps_with_present_names(character: Character, steps: Iterable[AnyStep], made: datetime) -> list[AnyStep]:
    """Return steps that were made earlier, with all that the game and the character have renamed since."""
    entries = character.entries.filter(
        created_at__gt=made, undone_by=None, step_counts__has_key=BaseRename.type_name()
    )
    stored = [step for each in entries.order_by("number").values_list("steps", flat=True) for step in each]
    own = renames_among(character.campaign.system.read_steps(stored))
    return steps_after([*character.campaign.ruleset.house.renames_since(None), *own], steps)
