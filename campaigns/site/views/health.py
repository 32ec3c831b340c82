"""The health check, and the page for a request that failed."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.defaults import server_error

from campaigns.site import health


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    trouble = health.database_problem()
    return HttpResponse(f"{trouble or 'ok'}\n", "text/plain", status=503 if trouble else 200)


def failure(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception. Neither page reads the database."""
    if not isinstance(sys.exception(), health.OUTAGES):
        return server_error(request)
    page = render_to_string("503.html", {"was_change": request.method == "POST"})
    return HttpResponse(page, status=503, headers={"Retry-After": "30"})
