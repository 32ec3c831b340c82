"""Storing a character's portrait."""

import zlib

from django.db import transaction

from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character, Portrait
from campaigns.players.models import User


@transaction.atomic
def set_portrait(*, character: Character, actor: User, webp: bytes | None) -> None:
    """Store a WebP as the portrait, or remove the portrait if `webp` is None."""
    character = lock_to_change(character, actor).character
    Portrait.objects.filter(character=character).delete()
    if webp:
        Portrait.objects.create(character=character, webp=webp)
    character.portrait_version = f"{zlib.crc32(webp):08x}" if webp else ""
    character.save(update_fields=["portrait_version"])
    character.campaign.count_change()
