"""The health check, and the page for a request that failed."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.defaults import server_error

from campaigns.common.optional_writes import OUTAGE_ERRORS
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
