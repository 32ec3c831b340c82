"""File download responses and zip files."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from io import RawIOBase
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

# A path in a zip, and its contents.
ZipMember = tuple[str, str | bytes]


def file_stem(name: str, default: str) -> str:
    """Return a file name, without extension, that is safe on any system."""
    # Django's `slugify` drops combining marks, which are the vowels of Hindi and Thai.
    kept = "".join(filter(_is_kept_in_a_file_name, unicodedata.normalize("NFKC", name).lower()))
    return re.sub(r"[-\s]+", "-", kept).strip("-_")[:50] or default


def _is_kept_in_a_file_name(char: str) -> bool:
    is_mark = unicodedata.category(char) in ("Mn", "Mc") and "VARIATION" not in unicodedata.name(char, "")
    return char.isalnum() or char.isspace() or char in "-_" or is_mark


def download_response(contents: str | bytes, content_type: str, name: str) -> HttpResponse:
    return HttpResponse(contents, content_type, headers=_download_headers(name))


def zip_response(files: Iterable[ZipMember], name: str) -> StreamingHttpResponse:
    """Send each file as soon as it is made, so that the zip needs neither memory nor room on a disk."""
    return StreamingHttpResponse(_zip_chunks(files), "application/zip", headers=_download_headers(name))


def _download_headers(name: str) -> dict[str, str | None]:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return {"Content-Disposition": disposition, "Cache-Control": "no-store"}


def _zip_chunks(files: Iterable[ZipMember]) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED) as zip_file:
        for path, contents in files:
            zip_file.writestr(path, contents)
            yield pipe.take()
    yield pipe.take()


class _Pipe(RawIOBase):
    """A file that can't seek, which makes ZipFile write everything in order."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self._chunks.append(data)
        return len(data)

    def take(self) -> bytes:
        """Return and forget what has been written."""
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)
