"""Keeping a picture in the database, for a campaign or a character."""

import zlib
from typing import ClassVar

from django.db import models
from django.http import Http404, HttpResponse


class StoredPicture(models.Model):
    """A WebP in a table of its own, so that loading its owner doesn't load it. The owner is its key."""

    # The owner's field that changes with the picture, so that browsers can cache it. Blank if there is none.
    version_field: ClassVar[str]
    webp = models.BinaryField()

    objects: ClassVar[models.Manager["StoredPicture"]]

    class Meta:
        abstract = True

    @classmethod
    def store(cls, owner: models.Model, webp: bytes | None) -> None:
        """Replace the owner's picture, or remove it if `webp` is None. Call it under the campaign's lock."""
        if webp:
            cls.objects.update_or_create(pk=owner.pk, defaults={"webp": webp})
        else:
            cls.objects.filter(pk=owner.pk).delete()
        setattr(owner, cls.version_field, f"{zlib.crc32(webp):08x}" if webp else "")
        owner.save(update_fields=[cls.version_field])

    @classmethod
    def read(cls, owner: models.Model) -> bytes:
        """Return the owner's picture, or no bytes if it has none."""
        picture = getattr(owner, cls.version_field) and cls.objects.filter(pk=owner.pk).first()
        return bytes(picture.webp) if picture else b""

    @classmethod
    def response(cls, owner: models.Model) -> HttpResponse:
        if webp := cls.read(owner):
            return HttpResponse(webp, "image/webp")
        raise Http404
