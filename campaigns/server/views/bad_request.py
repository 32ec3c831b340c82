"""The 400 page, which names its cause."""

from django.core.exceptions import DisallowedHost, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.common.request_checks import MalformedRequest, max_fields


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = {"is_unknown_host": isinstance(exception, DisallowedHost), "cause": _cause(request, exception)}
    return render(request, "400.html", context, status=400)


def _cause(request: HttpRequest, exception: Exception) -> str:
    """Return an explanation for the user. Django's own messages are meant for programmers."""
    match exception:
        case MalformedRequest():
            return str(exception)
        case TooManyFieldsSent():
            view = request.resolver_match and request.resolver_match.func
            return f"This form may have at most {max_fields(view):,} fields."
        case TooManyFilesSent():
            return "A form may have only one file."
        case _:
            return "The address or the form arrived damaged."
