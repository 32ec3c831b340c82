"""The 429 page. It repeats the refused form, so that the user can resubmit it after the wait."""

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


class RateLimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _render_429(request, exception) if isinstance(exception, RateLimited) else None


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """Render the 429 page for allauth, which gives no wait time. Its limits that end here last a minute."""
    return _render_429(request, RateLimited("tries", MINUTE))


def _render_429(request: HttpRequest, refusal: RateLimited) -> HttpResponse:
    excluded = {*PASSWORD_FIELDS, "csrfmiddlewaretoken"}
    context = {
        "refusal": refusal,
        "typed": [(name, values) for name, values in request.POST.lists() if name not in excluded],
        "passwords": [(name, label) for name, label in PASSWORD_FIELDS.items() if name in request.POST],
        "files": list(request.FILES.items()),
    }
    response = render(request, "429.html", context, status=429)
    response["Retry-After"] = refusal.seconds
    add_never_cache_headers(response)
    return response
