"""Middleware that restores a request's scheme, host and client address behind an HTTPS proxy."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from campaigns.players.addresses import own_hosts, split_host


class ProxyMiddleware(MiddlewareMixin):
    """PUBLIC_URL supplies the scheme and host if the proxy doesn't forward them."""

    inner_hosts = frozenset(own_hosts())

    def process_request(self, request: HttpRequest) -> None:
        meta = request.META
        meta.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        if split_host(meta.get("HTTP_HOST", ""))[0] in self.inner_hosts:
            meta["HTTP_HOST"] = settings.PUBLIC_URL.removeprefix("https://")
        meta["REMOTE_ADDR"] = _client_address(meta["REMOTE_ADDR"], meta.get("HTTP_X_FORWARDED_FOR", ""))


def _client_address(peer: str, forwarded_for: str) -> str:
    """Return the last forwarded address if the peer is a trusted proxy. Earlier ones can be forged."""
    with suppress(ValueError):
        address = ip_address(peer)
        address = getattr(address, "ipv4_mapped", None) or address
        if any(address in network for network in settings.PROXIES):
            return str(ip_address(forwarded_for.rpartition(",")[2].strip()))
    return peer
