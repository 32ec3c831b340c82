"""Portraits. An upload is decoded and re-encoded, so only its pixels are kept."""

import warnings
import zlib
from io import BytesIO
from typing import IO

from django.db import transaction
from PIL import Image, ImageOps

from campaigns.characters.access import lock_to_change
from campaigns.characters.models import Character, Portrait
from campaigns.players.models import User
from rules.engine.refusals import Refusal

MAX_MEGABYTES = 12
MAX_MEGAPIXELS = 50
SIDE_PIXELS = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
TOO_MANY_PIXELS = f"That picture has more than {MAX_MEGAPIXELS} megapixels. Make it smaller first."

# Our own limit is lower than the one that Pillow warns about.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def to_square_webp(file: IO[bytes], size: int) -> bytes:
    """Convert an uploaded image to a square WebP, upright and without metadata."""
    if size > MAX_MEGABYTES * 1_000_000:
        raise Refusal(f"That file has {size / 1_000_000:.1f} MB, and a portrait may have {MAX_MEGABYTES}.")
    try:
        with Image.open(file, formats=FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Refusal(TOO_MANY_PIXELS)
            image.draft(None, (SIDE_PIXELS, SIDE_PIXELS))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("That file isn't a whole JPEG, PNG, WebP or GIF picture.") from None
    side = min(SIDE_PIXELS, *upright.size)
    # Faces are usually above the middle.
    square = ImageOps.fit(upright, (side, side), centering=(0.5, 0.3))
    square.info.clear()
    out = BytesIO()
    square.save(out, "WEBP", quality=82)
    return out.getvalue()


@transaction.atomic
def set_portrait(*, character: Character, actor: User, webp: bytes | None) -> None:
    """Store the output of `to_square_webp` as the portrait, or remove the portrait if `webp` is None."""
    character = lock_to_change(character, actor).character
    Portrait.objects.filter(character=character).delete()
    if webp:
        Portrait.objects.create(character=character, webp=webp)
    character.portrait_version = f"{zlib.crc32(webp):08x}" if webp else ""
    character.save(update_fields=["portrait_version"])
    character.campaign.mark_changed()
