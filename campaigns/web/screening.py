"""Refuses a request that is too large or garbled, before any view or form meets it."""

import re
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import unquote_to_bytes

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.core.handlers.wsgi import get_bytes_from_wsgi
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from rules.engine.limits import MEGABYTE

View = TypeVar("View", bound=Callable[..., HttpResponse])

MAX_FORM_BYTES = 2 * MEGABYTE
MULTIPART, URLENCODED = "multipart/form-data", "application/x-www-form-urlencoded"
REPLACEMENT = "\N{REPLACEMENT CHARACTER}"
# Django's admin puts these fields into a query unchecked.
ADMIN_ID_LISTS = (ACTION_CHECKBOX_NAME, "groups", "permissions", "user_permissions")
ROW_ID = re.compile("[0-9]{1,18}")


class Garbled(BadRequest):
    """Its message is for the 400 page."""


def takes_file(most_bytes: int) -> Callable[[View], View]:
    """Let a view's request be larger than a form's by one file."""

    def mark(view: View) -> View:
        vars(view)["most_file_bytes"] = most_bytes
        return view

    return mark


def length_of(request: HttpRequest) -> int:
    """Django reads no more of a body than this."""
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:
        return 0


class Middleware(MiddlewareMixin):
    """It comes before the CSRF check, which reads the body."""

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        file_bytes = getattr(view, "most_file_bytes", 0)
        if length_of(request) > file_bytes + MAX_FORM_BYTES:
            context = {"is_file": bool(file_bytes), "megabytes": (file_bytes or MAX_FORM_BYTES) // MEGABYTE}
            return render(request, "413.html", context, status=413)
        if "\0" in request.path_info:
            raise Http404
        if request.encoding:
            # Some character sets, such as UTF-7, can spell half of a surrogate pair.
            request.encoding = "utf-8"
        # The API, which alone is exempt, has checks and error codes of its own.
        if not getattr(view, "csrf_exempt", False):
            _check_query(request)
            _check_form(request)
        return None


def _check_query(request: HttpRequest) -> None:
    query = get_bytes_from_wsgi(request.META, "QUERY_STRING", "")
    if not _is_utf_8(query):
        raise Garbled("The address has text in it that isn't valid UTF-8.")
    if any("\0" in name + "".join(values) for name, values in request.GET.lists()):
        raise Garbled("The address has a NUL character in it.")


def _check_form(request: HttpRequest) -> None:
    """A NUL is left to each field, which can refuse it and keep what was typed."""
    if request.method != "POST":
        return
    if (request.content_type == URLENCODED and not _is_utf_8(request.body)) or (
        request.content_type == MULTIPART and _was_mended(request.body, request.POST)
    ):
        raise Garbled("The form has text in it that isn't valid UTF-8.")
    if not all(ROW_ID.fullmatch(each) for name in ADMIN_ID_LISTS for each in request.POST.getlist(name)):
        raise Garbled("One of the selected rows has an id that isn't a number of up to 18 digits.")


def _is_utf_8(quoted: bytes) -> bool:
    try:
        unquote_to_bytes(quoted).decode()
    except UnicodeDecodeError:
        return False
    return True


def _was_mended(body: bytes, fields: QueryDict) -> bool:
    """Django silently replaces bytes that aren't UTF-8, and so has more replacements than were sent."""
    found = sum(text.count(REPLACEMENT) for _, values in fields.lists() for text in values)
    return found > body.count(REPLACEMENT.encode())
