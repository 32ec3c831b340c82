"""Webhook URLs: which hosts are allowed, and where a post goes."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from rules.engine.refusals import Refusal

DISCORD_HOSTS = frozenset(
    f"{release}{domain}"
    for release in ("", "ptb.", "canary.")
    for domain in ("discord.com", "discordapp.com")
)
DISCORD_PATH = re.compile(r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?")
# Narrower than the standard, so that no URL parser can find another host in it than this one does.
PLAIN_URL = re.compile(
    r"(?P<scheme>https?)://(?P<site>(?P<host>[a-z0-9_.-]+|\[[0-9a-f:]+\])(:(?P<port>[0-9]{1,5}))?)"
    r"(?P<path>/[\w./~%:@+=-]*)?(\?[\w.~%&+=-]*)?",
    re.ASCII | re.IGNORECASE,
)

NOT_A_WEBHOOK = "That isn't a webhook's URL. In Discord, press Copy Webhook URL, and paste all of it here."


def check_webhook_url(url: str, other_hosts: Collection[str]) -> None:
    """Refuse the URL unless it is a Discord webhook, or its host or host:port is in `other_hosts`."""
    parts = PLAIN_URL.fullmatch(url)
    if parts is None or int(parts["port"] or 0) > 65535:
        raise Refusal(NOT_A_WEBHOOK)
    host, site = parts["host"].lower(), parts["site"].lower()
    if host in DISCORD_HOSTS:
        if parts["scheme"].lower() != "https" or parts["port"] not in (None, "443"):
            raise Refusal(f"Discord's webhooks begin with https://{host}/.")
        if not DISCORD_PATH.fullmatch(parts["path"] or ""):
            raise Refusal(NOT_A_WEBHOOK)
    elif not {host, site} & {other.strip().lower() for other in other_hosts}:
        raise Refusal(
            f"This site sends to Discord, and not to {site}. Its owner can allow other hosts with "
            "LEVELBOOK_WEBHOOK_HOSTS."
        )


def url_to_post_to(url: str) -> str:
    """Return the URL in Discord's API v10. With no version it is v6, whose waits are in milliseconds."""
    parts = urlsplit(url)
    if parts.hostname in DISCORD_HOSTS:
        parts = parts._replace(path=re.sub("^/api(/v[0-9]+)?/", "/api/v10/", parts.path))
    # Unless asked to wait, Discord reports no error for a message that it fails to save.
    return parts._replace(query=f"{parts.query}&wait=true".removeprefix("&")).geturl()
