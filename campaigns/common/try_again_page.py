"""The page for a request that must wait. It repeats the form, so that the user can send it again."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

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
