"""The page for a request that must wait. It repeats the form, so that the user can send it again."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from campaigns.common.rate_limits import MINUTE, RateLimited

# The user retypes these, because a password must never be written into a page.
PASSWORD_FIELDS = {
    "oldpassword": "Current password",
    "password": "Password",
    "password1": "New password",
    "password2": "New password again",
}


def render_try_again(
    request: HttpRequest, status: HTTPStatus, headline: str, cause: str, seconds: int
) -> HttpResponse:
    """Render the page. Its form keeps the CSRF token that was sent, so that it counts as the same POST."""
    context = {
        "headline": headline,
        "cause": cause,
        "typed": [(name, values) for name, values in request.POST.lists() if name not in PASSWORD_FIELDS],
        "passwords": [(name, label) for name, label in PASSWORD_FIELDS.items() if name in request.POST],
        "files": list(request.FILES.items()),
    }
    response = render(request, "common/try_again.html", context, status=status)
    response["Retry-After"] = seconds
    add_never_cache_headers(response)
    return response


class RateLimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _render_429(request, exception) if isinstance(exception, RateLimited) else None


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """Render the 429 page for allauth. It gives no wait time, but the limits that use this last a minute."""
    return _render_429(request, RateLimited("tries", MINUTE))


def _render_429(request: HttpRequest, refusal: RateLimited) -> HttpResponse:
    cause = f"{refusal} Nothing was changed." if request.method == "POST" else str(refusal)
    return render_try_again(request, HTTPStatus.TOO_MANY_REQUESTS, "Too many tries", cause, refusal.seconds)
