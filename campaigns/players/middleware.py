"""Middleware that requires sign-in for every view not marked `login_not_required`."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import middleware
from django.http import HttpRequest, HttpResponseBase


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """Checks the view first. Django's own loads the session and user even for the poll and health check."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponseBase], *arguments: Any
    ) -> HttpResponseBase | None:
        # `login_not_required` sets this attribute. Django has no public way to ask whether a view has it.
        if not getattr(view, "login_required", True):
            return None
        return super().process_view(request, view, *arguments)
