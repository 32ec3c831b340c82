"""The health check, and the pages for a request that failed."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import DisallowedHost, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.defaults import server_error

from campaigns.common.optional_writes import OUTAGE_ERRORS
from campaigns.common.request_checks import MalformedRequest, max_fields
from campaigns.server import health


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    problem = health.database_problem()
    return HttpResponse(f"{problem or 'ok'}\n", "text/plain", status=503 if problem else 200)


def server_error_page(request: HttpRequest) -> HttpResponse:
    """Render 503 for a database outage, else 500, without queries. Django calls this inside `except`."""
    if not isinstance(sys.exception(), OUTAGE_ERRORS):
        return server_error(request)
    page = render_to_string("503.html", {"was_change": request.method == "POST"})
    return HttpResponse(page, status=503, headers={"Retry-After": "30"})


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
