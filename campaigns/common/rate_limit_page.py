"""The 429 page. It repeats the refused form, so that the user can resubmit it after the wait."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.common.rate_limits import MINUTE, RateLimited
from campaigns.common.try_again_page import render_try_again


class RateLimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _render_429(request, exception) if isinstance(exception, RateLimited) else None


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """Render the 429 page for allauth. It gives no wait time, but the limits that use this last a minute."""
    return _render_429(request, RateLimited("tries", MINUTE))


def _render_429(request: HttpRequest, refusal: RateLimited) -> HttpResponse:
    cause = f"{refusal} Nothing was changed." if request.method == "POST" else str(refusal)
    return render_try_again(request, HTTPStatus.TOO_MANY_REQUESTS, "Too many tries", cause, refusal.seconds)
