"""Changes to a character that leave its sheet alone."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.campaign.access import GM_ONLY
from campaigns.characters.access import lock, lock_to_change, require_author
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from campaigns.widgets.editing import Edits, apply_edits
from rules.engine.refusals import Refusal


@transaction.atomic
def edit_details(*, character: Character, actor: User, edits: Edits) -> None:
    access = lock_to_change(character, actor)
    if "gm_notes" in edits and not access.is_gm:
        raise PermissionDenied(GM_ONLY)
    apply_edits(access.character, edits)
    character.campaign.touch()


@transaction.atomic
def set_retired(*, character: Character, actor: User, retired: bool) -> None:
    """A retired character keeps its sheet and history, and takes no more entries."""
    character = lock_to_change(character, actor).character
    if character.is_new:
        raise Refusal(f"{character} was never accepted, so there is nothing to retire. Delete it instead.")
    character.status = Character.Status.RETIRED if retired else Character.Status.ACTIVE
    character.save(update_fields=["status"])
    character.campaign.touch()


@transaction.atomic
def mend_story(*, entry: Entry, author: User, story: str) -> None:
    lock(entry.character_id)
    require_author(entry, author)
    if story != entry.story:
        Entry.objects.filter(pk=entry.pk).update(story=story, story_edited=True)
        entry.campaign.touch()
