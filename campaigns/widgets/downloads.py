"""Answering with a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def file_stem(name: str, otherwise: str) -> str:
    """A name that is safe for a file on any system."""
    return slugify(name, allow_unicode=True)[:50] or otherwise


def download(contents: str | bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(contents, content_type, headers=headers)
