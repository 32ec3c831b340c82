"""Turning an uploaded picture into a WebP. It is encoded anew, so only its pixels are kept."""

import struct
import warnings
from contextlib import suppress
from functools import partial
from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from PIL import ExifTags, Image, ImageCms, ImageOps
from pillow_heif import register_heif_opener

from campaigns.common.child_process import run_in_child_process
from rules.engine.limits import MEGABYTE
from rules.engine.refusals import Refusal

MAX_BYTES = 12 * MEGABYTE
# 65 admits the photos that phones call 50 and 64 MP. A WebP needs four times the memory for each pixel.
MAX_MEGAPIXELS = {"JPEG": 65, "MPO": 65, "HEIF": 65, "PNG": 65, "GIF": 65, "WEBP": 16}
# Pillow opens an MPO, which is a phone's JPEG with a second picture in it, as a JPEG.
FORMATS = ("JPEG", "HEIF", "PNG", "GIF", "WEBP")
FORMAT_NAMES = "JPEG, HEIC, PNG, WebP or GIF"
LIMITS_IN_WORDS = f"{FORMAT_NAMES}, up to {MAX_BYTES // MEGABYTE} MB"
PORTRAIT_SIDE = 512
# A picture is first sampled down to this, because converting or filtering it whole would copy it.
WORKING_SIDE = 2048

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Our own limits are lower than the one that Pillow warns about.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"That file is over {MAX_BYTES // MEGABYTE} MB, which is the most for a picture.")


def read_upload(upload: UploadedFile, max_side: int = PORTRAIT_SIDE) -> bytes:
    """Return the upload as a WebP. A child process decodes it, so a crash there can't stop the site."""
    check_size(upload.size or 0)
    return run_in_child_process(partial(to_webp, upload.read(), max_side))


def to_webp(data: bytes, max_side: int = PORTRAIT_SIDE) -> bytes:
    """Return the whole picture as a small WebP: upright, in sRGB and without metadata."""
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            limit = MAX_MEGAPIXELS[image.format or ""]
            if image.width * image.height > limit * 1_000_000:
                raise _too_many_pixels(limit)
            image.draft(None, (max_side, max_side))
            orientation = _orientation(image)
            image.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.NEAREST, reducing_gap=None)
            picture = _to_srgb(image)
    except Image.DecompressionBombError:
        raise _too_many_pixels(max(MAX_MEGAPIXELS.values())) from None
    # libheif's errors are the last two.
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise Refusal(f"That file isn't a whole {FORMAT_NAMES} picture.") from None
    picture.thumbnail((max_side, max_side))
    # Pillow would write the other EXIF tags again, and fails on one of the wrong type.
    picture.info.clear()
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    out = BytesIO()
    ImageOps.exif_transpose(picture).save(out, "WEBP", quality=82)
    return out.getvalue()


def _too_many_pixels(limit: int) -> Refusal:
    return Refusal(
        f"That picture has more than {limit} megapixels, the most for its format. Make it smaller."
    )


def _orientation(image: Image.Image) -> int:
    """Return the EXIF orientation, or 1 for upright if it can't be read."""
    with suppress(SyntaxError, ValueError, TypeError, struct.error):
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def _to_srgb(image: Image.Image) -> Image.Image:
    """Return a copy in RGBA, with the colours that a browser would show for the original."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        # Converting would clip 16-bit grey to white, and not scale it.
        return image.point(lambda value: value / 257).convert("RGBA")
    if profile:
        source = image if image.mode == "CMYK" else image.convert("RGBA")
        with suppress(ImageCms.PyCMSError):
            mode = "RGB" if source.mode == "CMYK" else "RGBA"
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(source, BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert("RGBA")
