"""Static files' URLs."""

import zlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    """A URL changes with its file's content, so a browser can keep the file for good."""

    def url(self, name: str | None) -> str:
        return super().url(name) + _version(name or "")


@cache
def _version(name: str) -> str:
    found = finders.find(name)
    return f"?v={zlib.crc32(Path(found).read_bytes()):x}" if found and Path(found).is_file() else ""
