"""Levelbook's customizations of django-allauth."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from campaigns.common import rate_limits
from campaigns.common.rate_limits import MINUTE, RateLimited
from rules.engine.names import normalize_name


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP

    def save_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        rate_limits.SIGN_UPS.consume(request)
        return super().save_user(request, *args, **kwargs)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Turn allauth's lockout into a 429. The wait is the longer period of the `login_failed` limit."""
        try:
            super().pre_authenticate(request, **credentials)
        except ValidationError:
            raise RateLimited("wrong passwords", 5 * MINUTE) from None

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Count wrong passwords by username alone.

        allauth's own key includes the Host header, so each made-up port would give fresh tries. It has no
        public hook for the key, so this overrides a private method, and a test checks that it still works.
        """
        return normalize_name(credentials.get("username", "").upper())
