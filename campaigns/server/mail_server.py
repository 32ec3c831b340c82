"""The settings of the mail server, from LEVELBOOK_EMAIL_URL and LEVELBOOK_EMAIL_FROM."""

import re
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from campaigns.server.environment import SettingError, read_text

LOCAL_HOST = re.compile(r"localhost|127(\.\d+){3}|::1")
INVALID_URL = (
    "LEVELBOOK_EMAIL_URL must look like smtp+tls://user:password@host:587. "
    "Percent-encode the user and password: / is %2F, ? is %3F, # is %23, and [ and ] are %5B and %5D."
)
STARTTLS_PORTS = (25, 587, 2525, 2587)


def read_mail_server(url: str) -> dict[str, Any]:
    """Return Django's EMAIL_* settings for the URL. Its scheme alone chooses the kind of TLS."""
    try:
        parts = urlsplit(url)
        server: dict[str, Any] = environ.Env.email_url_config(url)
    except (ValueError, ImproperlyConfigured):
        raise SettingError(INVALID_URL) from None
    if not parts.scheme.startswith("smtp"):
        return server
    if not parts.hostname or parts.path.strip("/") or parts.fragment or "@" in parts.query:
        raise SettingError(INVALID_URL)
    if not f"{server['EMAIL_HOST_USER']}{server['EMAIL_HOST_PASSWORD']}".isascii():
        raise SettingError("LEVELBOOK_EMAIL_URL must have only ASCII characters in its user and password.")
    if parts.scheme == "smtps":
        if parts.port in STARTTLS_PORTS:
            raise SettingError(f"LEVELBOOK_EMAIL_URL must begin with smtp+tls:// for port {parts.port}.")
        # django-environ takes smtps for STARTTLS, but everywhere else it means TLS from the start.
        server |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    if parts.port == 465 and not server.get("EMAIL_USE_SSL"):
        raise SettingError("LEVELBOOK_EMAIL_URL must begin with smtps:// for port 465.")
    return server


def read_sender(host: str | None) -> str:
    """Return the sender. Only a mail server on this machine, or none, can do without a real one."""
    sender = read_text("LEVELBOOK_EMAIL_FROM")
    if not sender and host and not LOCAL_HOST.fullmatch(host):
        raise SettingError(
            "LEVELBOOK_EMAIL_FROM is needed with a mail server on another machine. "
            "Set it to an address that the server lets you send from."
        )
    sender = sender or "levelbook@localhost"
    if not (sender.isprintable() and re.fullmatch(r"\S+@\S+", parseaddr(sender)[1])):
        raise SettingError("LEVELBOOK_EMAIL_FROM must be an address, such as levelbook@example.org.")
    return sender
