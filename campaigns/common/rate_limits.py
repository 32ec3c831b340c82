"""Rate limits beyond allauth's. They are counted in the database, so every process and node shares them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from ipaddress import IPv6Address, IPv6Network
from math import ceil
from typing import Any
from urllib.parse import quote

from django.core.cache import caches
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.common.models import RateLimitCount
from campaigns.common.optional_writes import OUTAGE_ERRORS, without_waiting
from rules.engine.words import pluralize

MINUTE = timedelta(minutes=1)


class RateLimited(Exception):
    """RateLimitMiddleware or the API turns this into a 429 response."""

    def __init__(self, action: str, wait: timedelta) -> None:
        self.seconds = max(1, ceil(wait.total_seconds()))
        minutes = pluralize(ceil(self.seconds / 60), "minute")
        super().__init__(f"There have been too many {action}. Wait {minutes}, then try again.")


@dataclass(frozen=True)
class RateLimit:
    """Allows `max_count` uses in a `period` that starts at the first. `action` is a plural for messages."""

    action: str
    max_count: int
    period: timedelta
    by_address: bool = False

    def consume(self, request: HttpRequest) -> None:
        """Count one use, or raise RateLimited. Call it outside a transaction, which could roll back.

        While the database is busy or full, uses are counted in this process, so that a read still works.
        """
        try:
            with without_waiting():
                self._count_in_database(request)
        except OUTAGE_ERRORS:
            self.check(request)
            self._count_in_memory(request)

    def check(self, request: HttpRequest) -> None:
        """Raise RateLimited if the limit is used up, without counting a use."""
        now = timezone.now()
        used_up = RateLimitCount.objects.filter(
            key=self._key(request), ends_at__gt=now, count__gte=self.max_count
        )
        if counter := used_up.first():
            raise RateLimited(self.action, counter.ends_at - now)

    def _count_in_database(self, request: HttpRequest) -> None:
        key, now = self._key(request), timezone.now()
        under_limit = RateLimitCount.objects.filter(key=key, ends_at__gt=now, count__lt=self.max_count)
        while not under_limit.update(count=F("count") + 1):
            RateLimitCount.objects.filter(ends_at__lte=now).delete()
            counter, created = RateLimitCount.objects.get_or_create(
                key=key, defaults={"ends_at": now + self.period}
            )
            if created:
                return
            if counter.count >= self.max_count:
                raise RateLimited(self.action, counter.ends_at - now)

    def _count_in_memory(self, request: HttpRequest) -> None:
        cache, key, now = caches["unsaved_counts"], quote(self._key(request)), timezone.now()
        count, ends_at = cache.get(key, (0, now + self.period))
        if count >= self.max_count:
            raise RateLimited(self.action, ends_at - now)
        cache.set(key, (count + 1, ends_at), timeout=(ends_at - now).total_seconds())

    def _key(self, request: HttpRequest) -> str:
        return f"{self.action}: {_client_address(request) if self.by_address else request.user.pk}"


def _client_address(request: HttpRequest) -> str:
    """Return the client's IP address, or for IPv6 its subscriber's /64. Never trust a header for this."""
    address: str = request.META["REMOTE_ADDR"]
    if ":" not in address:
        return address
    ipv6 = IPv6Address(address)
    return str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), 64), strict=False))


INVITATIONS = RateLimit("new invitations", 30, 10 * MINUTE)
IMPORTS = RateLimit("imports", 60, 10 * MINUTE)
LIBRARY_IMPORTS = RateLimit("imports into a library", 200, MINUTE)
LOG_IMPORTS = RateLimit("imports of a log", 200, MINUTE)
ZIPS = RateLimit("downloads of a zip", 30, 10 * MINUTE)
PLANS = RateLimit("plans", 60, MINUTE)
API_REQUESTS = RateLimit("API requests", 3000, MINUTE)
SIGN_UPS = RateLimit("new accounts", 30, MINUTE, by_address=True)
WRONG_TOKENS = RateLimit("wrong tokens", 60, MINUTE, by_address=True)
WRONG_LINKS = RateLimit("links that don't work", 60, MINUTE, by_address=True)


def limit_wrong_links(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Rate-limit the 404s of a view with a token in its path. Past the limit, valid tokens fail too."""

    @wraps(view)
    def limited_view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        WRONG_LINKS.check(request)
        try:
            response = view(request, **arguments)
        except Http404:
            WRONG_LINKS.consume(request)
            raise
        if response.status_code == 404:
            WRONG_LINKS.consume(request)
        return response

    return limited_view
