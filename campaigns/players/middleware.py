"""Middleware that requires sign-in for every view not marked `login_not_required`."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth import middleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django_htmx.middleware import HtmxDetails


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """Checks the view first. Django's own loads the session and user even for the health check."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponseBase], *arguments: Any
    ) -> HttpResponseBase | None:
        # `login_not_required` sets this attribute. Django has no public way to ask whether a view has it.
        if not getattr(view, "login_required", True):
            return None
        return super().process_view(request, view, *arguments)

    def handle_no_permission(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseRedirect:
        """Redirect to sign-in. After a POST, `next` is the form's page, since its URL may not take a GET."""
        if request.method != "POST":
            return super().handle_no_permission(request, view_func)
        if HtmxDetails(request):
            messages.info(request, "You were signed out. Sign in, and what you tapped will be sent.")
        else:
            messages.error(request, "You were signed out, so that wasn't saved. Sign in, and send it again.")
        return redirect_to_login(_form_page(request), self.get_login_url(view_func))


def _form_page(request: HttpRequest) -> str:
    """Return the path and query of the page that a form was sent from, or of the home page."""
    try:
        page = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return "/"
    return f"{page.path or '/'}?{page.query}".removesuffix("?")
