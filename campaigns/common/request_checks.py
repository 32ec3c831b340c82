"""Request checks that Django lacks: a size limit for each view, and input that would crash it."""

import re
from collections.abc import Callable, Collection

from django.conf import settings
from django.core.exceptions import BadRequest, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from campaigns.common.thread_pools import Pool, View, use_pool
from rules.engine.limits import MEGABYTE

MAX_FORM_BYTES = 2 * MEGABYTE
# A long sheet from paper has several fields for each skill.
MAX_FORM_FIELDS = 5000
# A close-out can have 120 fields with long names for each of 200 characters.
MAX_LONG_FORM_BYTES = 4 * MEGABYTE

# Django's admin puts these fields into a query unchecked.
ADMIN_ID_LISTS = ("_selected_action", "groups", "permissions", "user_permissions")
ROW_ID = re.compile("[0-9]{1,18}")


class MalformedRequest(BadRequest):
    """A bad request whose message is shown on the 400 page."""


def allow_upload(max_bytes: int, *, text_fields: Collection[str] = ()) -> Callable[[View], View]:
    """Let a view accept one file of `max_bytes`, whether uploaded or pasted into one of `text_fields`."""

    def decorator(view: View) -> View:
        vars(view).update(max_file_bytes=max_bytes, pasted_file_fields=text_fields)
        return use_pool(Pool.UPLOADS, method="POST")(view)

    return decorator


def allow_long_form(view: View) -> View:
    """Let a view's form have as many fields as DATA_UPLOAD_MAX_NUMBER_FIELDS allows, and more bytes."""
    vars(view).update(max_form_bytes=MAX_LONG_FORM_BYTES, max_fields=settings.DATA_UPLOAD_MAX_NUMBER_FIELDS)
    return view


def max_fields(view: object) -> int:
    return getattr(view, "max_fields", MAX_FORM_FIELDS)


def _max_form_bytes(view: object) -> int:
    return getattr(view, "max_form_bytes", MAX_FORM_BYTES)


def max_file_bytes(view: object) -> int:
    return getattr(view, "max_file_bytes", 0)


def max_body_bytes(view: object) -> int:
    return _max_form_bytes(view) + max_file_bytes(view)


def content_length(request: HttpRequest) -> int:
    """Return the Content-Length, or 0 if it is invalid. Django reads no more of the body than this."""
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:
        return 0


class RequestChecksMiddleware(MiddlewareMixin):
    """Rejects oversized and malformed requests. It must precede the CSRF check, which reads the body."""

    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        file_bytes = max_file_bytes(view)
        if content_length(request) > max_body_bytes(view):
            return _too_large(request, view, file_bytes)
        if "\0" in request.path_info:
            raise Http404
        if request.encoding:
            # Some character sets, such as UTF-7, can encode half of a surrogate pair.
            request.encoding = "utf-8"
        # Only the API is CSRF-exempt, and it has its own checks and error codes. `csrf_exempt` sets this
        # attribute, and Django has no public way to ask whether a view has it.
        if getattr(view, "csrf_exempt", False):
            return None
        if file_bytes and _typed_bytes(request, getattr(view, "pasted_file_fields", ())) > MAX_FORM_BYTES:
            return _too_large(request, view, file_bytes=0)
        if max(map(_field_count, (request.GET, request.POST))) > max_fields(view):
            raise TooManyFieldsSent
        # In a form, a NUL is left to each field, which can refuse it and keep what was typed.
        if any("\0" in name + "".join(values) for name, values in request.GET.lists()):
            raise MalformedRequest("The address has a NUL character in it.")
        if not all(ROW_ID.fullmatch(each) for name in ADMIN_ID_LISTS for each in request.POST.getlist(name)):
            raise MalformedRequest(
                "One of the selected rows has an id that isn't a number of up to 18 digits."
            )
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Give Django's empty 405 a page, so that there is a way back from it."""
        if isinstance(response, HttpResponseNotAllowed) and not response.content:
            response.content = render_to_string("405.html", request=request)
            response["Content-Length"] = len(response.content)
        return response


def _typed_bytes(request: HttpRequest, pasted_file_fields: Collection[str]) -> int:
    """Return the size of a form without its file, whether that was uploaded or pasted."""
    typed = (
        name + "".join(values) for name, values in request.POST.lists() if name not in pasted_file_fields
    )
    return sum(len(text.encode()) for text in typed)


def _field_count(data: QueryDict) -> int:
    return sum(len(values) for _, values in data.lists())


def _too_large(request: HttpRequest, view: object, file_bytes: int) -> HttpResponse:
    context = {"is_file": bool(file_bytes), "megabytes": (file_bytes or _max_form_bytes(view)) // MEGABYTE}
    return render(request, "413.html", context, status=413)
