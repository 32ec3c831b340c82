"""Changes to a character that leave its sheet alone."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.campaign.access import GM_ONLY
from campaigns.campaign.former_names import with_former_name
from campaigns.characters.access import lock_character, lock_to_change, require_author, require_joined
from campaigns.characters.models import Character, Entry, Portrait
from campaigns.characters.namesakes import label_namesakes
from campaigns.common.editing import Edits, apply_edits
from campaigns.players.models import User

GM_ONLY_DETAILS = ("gm_notes", "earlier_game_session_count")


@transaction.atomic
def edit_details(
    *,
    character: Character,
    actor: User,
    edits: Edits,
    portrait: bytes | None = None,
    remove_portrait: bool = False,
) -> None:
    """Save the name and the notes. A new `portrait`, from `pictures.read_upload`, replaces the old one."""
    access = lock_to_change(character, actor)
    if edits.keys() & GM_ONLY_DETAILS and not access.is_gm:
        raise PermissionDenied(GM_ONLY)
    character, name = access.character, access.character.name
    apply_edits(character, edits)
    if character.name != name:
        character.former_names = with_former_name(character.former_names, name, character.name)
        character.save(update_fields=["former_names"])
    if edits.keys() & {"name", "is_private"}:
        label_namesakes(character.campaign, [character])
    if portrait or remove_portrait:
        Portrait.store(character, portrait)
    character.campaign.count_change()


@transaction.atomic
def set_retired(*, character: Character, actor: User, retired: bool) -> None:
    """Retire a character or bring it back. A retired one keeps its history but accepts no new entries."""
    character = lock_to_change(character, actor).character
    require_joined(character)
    character.status = Character.Status.RETIRED if retired else Character.Status.ACTIVE
    character.save(update_fields=["status"])
    character.campaign.count_change()


@transaction.atomic
def edit_story(*, entry: Entry, author: User, edits: Edits) -> None:
    entry = lock_character(entry.character).entries.get(pk=entry.pk)
    require_author(entry, author)
    if edits:
        apply_edits(entry, edits)
        Entry.objects.filter(pk=entry.pk).update(story_edited=True)
        entry.campaign.count_change()
