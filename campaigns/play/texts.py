"""The free texts that a game asks each character for, such as an Ambition."""

from django.db import transaction

from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character
from campaigns.common.editing import Edits, value_after
from campaigns.players.models import User


def texts_of(character: Character) -> dict[str, str]:
    """Return each text by its title: those that the game asks for, then any others that are stored."""
    return {**dict.fromkeys(character.system.extras.texts, ""), **character.texts}


@transaction.atomic
def edit_texts(*, character: Character, actor: User, edits: Edits) -> None:
    """Save the edited texts, unless that would overwrite someone else's. An edit's label is its title."""
    character = lock_to_change(character, actor).character
    for edit in edits.values():
        character.texts[edit.label] = value_after(edit, character.texts.get(edit.label, ""))
    character.texts = {title: text for title, text in character.texts.items() if text}
    character.save(update_fields=["texts"])
    character.campaign.count_change()
