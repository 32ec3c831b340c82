"""Changes to a character that leave its sheet alone."""

from django.db import transaction

from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character
from campaigns.players.models import User
from rules.engine.refusals import Refusal


@transaction.atomic
def rename(*, character: Character, actor: User, name: str) -> None:
    character = lock_to_change(character, actor).character
    character.name = name
    character.save(update_fields=["name"])


@transaction.atomic
def set_retired(*, character: Character, actor: User, retired: bool) -> None:
    """A retired character keeps its sheet and history, and takes no more entries."""
    character = lock_to_change(character, actor).character
    if character.is_new:
        raise Refusal(f"{character} was never accepted, so there is nothing to retire. Discard it instead.")
    character.status = Character.Status.RETIRED if retired else Character.Status.ACTIVE
    character.save(update_fields=["status"])


@transaction.atomic
def discard(*, character: Character, actor: User) -> None:
    character = lock_to_change(character, actor).character
    if not character.is_new:
        raise Refusal(f"{character} has been accepted and has a history. Retire the character instead.")
    character.delete()
