"""A character's gear: a plain list, which costs nothing and stays out of the history."""

from django.db import transaction

from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character
from campaigns.common.editing import Edits, apply_edits
from campaigns.play.models import GearItem
from campaigns.players.models import User
from rules.engine.numbers import LARGEST
from rules.engine.refusals import Refusal

MAX_GEAR = 200


@transaction.atomic
def add_gear(*, character: Character, actor: User, name: str, count: int = 1, note: str = "") -> GearItem:
    character = lock_to_change(character, actor).character
    if character.gear.count() >= MAX_GEAR:
        raise Refusal(f"{character} has {MAX_GEAR} lines of gear, which is the most. Remove one first.")
    character.count_play_change()
    return character.gear.create(name=name, count=count, note=note)


@transaction.atomic
def edit_gear(*, item: GearItem, actor: User, edits: Edits) -> None:
    apply_edits(_lock_for_change(item, actor), edits)


@transaction.atomic
def count_gear(*, item: GearItem, actor: User, by: int) -> None:
    """Add `by` to the item's count, so that two people's taps both count."""
    locked = _lock_for_change(item, actor)
    locked.count = min(max(locked.count + by, 0), LARGEST)
    locked.save(update_fields=["count"])


@transaction.atomic
def remove_gear(*, item: GearItem, actor: User) -> None:
    _lock_for_change(item, actor).delete()


def _lock_for_change(item: GearItem, actor: User) -> GearItem:
    """Lock the campaign, tell open pages of a change, and return the item freshly loaded."""
    character = lock_to_change(item.character, actor).character
    character.count_play_change()
    locked = character.gear.filter(pk=item.pk).first()
    if locked is None:
        raise Refusal(f"Someone else has removed {item}.")
    return locked
