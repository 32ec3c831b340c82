"""File download responses and zip files."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

# A path in a zip, and its contents.
ZipMember = tuple[str, str | bytes]


def file_stem(name: str, default: str) -> str:
    """Return a file name, without extension, that is safe on any system."""
    return slugify(name, allow_unicode=True)[:50] or default


def zip_files(files: Iterable[ZipMember]) -> bytes:
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as zip_file:
        for path, contents in files:
            zip_file.writestr(path, contents)
    return out.getvalue()


def download_response(contents: str | bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(contents, content_type, headers=headers)
