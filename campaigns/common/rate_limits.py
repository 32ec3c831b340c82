"""Rate limits beyond allauth's. They are counted in the database, so every process and node shares them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from ipaddress import IPv6Address, IPv6Network
from math import ceil
from typing import Concatenate, ParamSpec

from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.common.models import RateLimitCount
from rules.engine.words import pluralize

P = ParamSpec("P")

MINUTE = timedelta(minutes=1)


class RateLimited(Exception):
    """Answered with 429, by `retrying.Middleware` or the API."""

    def __init__(self, things: str, wait: timedelta) -> None:
        self.seconds = max(1, ceil(wait.total_seconds()))
        minutes = pluralize(ceil(self.seconds / 60), "minute")
        super().__init__(f"There have been too many {things}. Wait {minutes}, then try again.")


@dataclass(frozen=True)
class RateLimit:
    """At most so many things in a period, which begins with the first of them."""

    things: str
    most: int
    period: timedelta
    by_address: bool = False

    def consume(self, request: HttpRequest) -> None:
        """Count one, or raise TooOften. Call it outside a transaction, whose rollback would uncount it."""
        key, now = self._key(request), timezone.now()
        with_room = RateLimitCount.objects.filter(key=key, ends_at__gt=now, count__lt=self.most)
        while not with_room.update(count=F("count") + 1):
            RateLimitCount.objects.filter(ends_at__lte=now).delete()
            counted, is_new = RateLimitCount.objects.get_or_create(
                key=key, defaults={"ends_at": now + self.period}
            )
            if is_new:
                return
            if counted.count >= self.most:
                raise RateLimited(self.things, counted.ends_at - now)

    def check(self, request: HttpRequest) -> None:
        """Raise TooOften if none is left, and count nothing."""
        now = timezone.now()
        used_up = RateLimitCount.objects.filter(key=self._key(request), ends_at__gt=now, count__gte=self.most)
        if counted := used_up.first():
            raise RateLimited(self.things, counted.ends_at - now)

    def _key(self, request: HttpRequest) -> str:
        return f"{self.things}: {_address(request) if self.by_address else request.user.pk}"


def _address(request: HttpRequest) -> str:
    """Never from a header, which anyone can write. One IPv6 subscriber has a whole /64."""
    address: str = request.META["REMOTE_ADDR"]
    if ":" not in address:
        return address
    ipv6 = IPv6Address(address)
    return str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), 64), strict=False))


INVITATIONS = RateLimit("new invitations", 30, 10 * MINUTE)
IMPORTS = RateLimit("imports", 60, 10 * MINUTE)
ZIPS = RateLimit("downloads of a zip", 30, 10 * MINUTE)
PLANS = RateLimit("plans", 60, MINUTE)
API_REQUESTS = RateLimit("API requests", 3000, MINUTE)
WRONG_TOKENS = RateLimit("wrong tokens", 60, MINUTE, by_address=True)
WRONG_LINKS = RateLimit("links that don't work", 60, MINUTE, by_address=True)


def limit_wrong_links(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """For a view whose path holds a token. After too many misses an address can't try any, right or wrong."""

    @wraps(view)
    def limited_view(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        WRONG_LINKS.check(request)
        try:
            response = view(request, *args, **kwargs)
        except Http404:
            WRONG_LINKS.consume(request)
            raise
        if response.status_code == 404:
            WRONG_LINKS.consume(request)
        return response

    return limited_view
