"""The 429 page. It holds the form that was refused, to be sent again after the wait."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from campaigns.common.rate_limits import MINUTE, RateLimited

# These are typed again, because a page should never hold one.
PASSWORDS = {
    "oldpassword": "Current password",
    "password": "Password",
    "password1": "New password",
    "password2": "New password again",
}


class RateLimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _page(request, exception) if isinstance(exception, RateLimited) else None


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """For allauth, which doesn't say how long is left. All the limits that it answers so last a minute."""
    return _page(request, RateLimited("tries", MINUTE))


def _page(request: HttpRequest, refusal: RateLimited) -> HttpResponse:
    left_out = {*PASSWORDS, "csrfmiddlewaretoken"}
    context = {
        "refusal": refusal,
        "typed": [(name, values) for name, values in request.POST.lists() if name not in left_out],
        "passwords": [(name, label) for name, label in PASSWORDS.items() if name in request.POST],
        "files": list(request.FILES.items()),
    }
    response = render(request, "429.html", context, status=429)
    response["Retry-After"] = refusal.seconds
    add_never_cache_headers(response)
    return response
