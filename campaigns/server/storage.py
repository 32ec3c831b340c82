import zlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

from campaigns.server.static_bundles import BUNDLES, read_bundle


class VersionedStorage(StaticFilesStorage):
    """Adds a checksum of the file to each URL, so that browsers can cache the file indefinitely."""

    def url(self, name: str | None) -> str:
        return super().url(name) + _version(name or "")


@cache
def _version(name: str) -> str:
    if name in BUNDLES:
        return f"?v={zlib.crc32(read_bundle(name)):x}"
    found = finders.find(name)
    return f"?v={zlib.crc32(Path(found).read_bytes()):x}" if found and Path(found).is_file() else ""
