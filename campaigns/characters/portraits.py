"""Storing a character's portrait."""

import zlib

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from campaigns.characters import pictures
from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character, Portrait
from campaigns.common.child_process import run_in_child_process
from campaigns.players.models import User


def read_upload(upload: UploadedFile) -> bytes:
    """Return the upload as a portrait. A child process decodes it, so a crash there can't stop the site."""
    pictures.check_size(upload.size or 0)
    return run_in_child_process(pictures.to_webp, upload.read())


@transaction.atomic
def set_portrait(*, character: Character, actor: User, webp: bytes | None) -> None:
    """Store a WebP as the portrait, or remove the portrait if `webp` is None."""
    character = lock_to_change(character, actor).character
    Portrait.objects.filter(character=character).delete()
    if webp:
        Portrait.objects.create(character=character, webp=webp)
    character.portrait_version = f"{zlib.crc32(webp):08x}" if webp else ""
    character.save(update_fields=["portrait_version"])
    character.campaign.mark_changed()
