"""Middleware that restores a request's scheme, host and client address behind an HTTPS proxy."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from campaigns.players.addresses import own_hosts, split_host


def behind_proxy(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Return the middleware. PUBLIC_URL supplies the scheme and host if the proxy doesn't forward them."""
    if not settings.IS_BEHIND_PROXY:
        raise MiddlewareNotUsed
    inner_hosts = set(own_hosts())

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        meta.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        if split_host(meta.get("HTTP_HOST", ""))[0] in inner_hosts:
            meta["HTTP_HOST"] = settings.PUBLIC_URL.removeprefix("https://")
        meta["REMOTE_ADDR"] = _client_address(meta["REMOTE_ADDR"], meta.get("HTTP_X_FORWARDED_FOR", ""))
        return get_response(request)

    return middleware


def _client_address(peer: str, forwarded_for: str) -> str:
    """Return the last forwarded address if the peer is a trusted proxy. Earlier ones can be forged."""
    with suppress(ValueError):
        address = ip_address(peer)
        address = getattr(address, "ipv4_mapped", None) or address
        if any(address in network for network in settings.PROXIES):
            return str(ip_address(forwarded_for.rpartition(",")[2].strip()))
    return peer
