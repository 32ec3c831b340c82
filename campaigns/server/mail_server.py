"""The settings of the mail server, from LEVELBOOK_EMAIL_URL and LEVELBOOK_EMAIL_FROM."""

import re
from email.utils import parseaddr
from typing import Any
from urllib.parse import quote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from campaigns.server.environment import SettingError, read_text

# All before the last "@" is the sign-in, whatever characters the password has.
SIGN_IN = re.compile(r"(?<=://).*(?=@)")
LOCAL_HOST = re.compile(r"localhost|127(\.\d+){3}|::1")
TLS_PORT = 465
# A server on these begins in plain text, so `smtps` there can only mean STARTTLS.
STARTTLS_PORTS = (25, 587, 2525, 2587)


def read_mail_server(url: str) -> dict[str, Any]:
    """Return Django's EMAIL_* settings for the URL."""
    invalid_url = SettingError("LEVELBOOK_EMAIL_URL must look like smtp+tls://user:password@host:587.")
    try:
        parts = urlsplit(SIGN_IN.sub(lambda sign_in: quote(sign_in[0], safe="%:"), url, count=1))
        server: dict[str, Any] = environ.Env.email_url_config(parts.geturl())
    except (ValueError, ImproperlyConfigured):
        raise invalid_url from None
    if not parts.scheme.startswith("smtp"):
        return server
    if not parts.hostname or parts.path.strip("/") or parts.fragment:
        raise invalid_url
    if not f"{server['EMAIL_HOST_USER']}{server['EMAIL_HOST_PASSWORD']}".isascii():
        raise SettingError("LEVELBOOK_EMAIL_URL must have only ASCII characters in its user and password.")
    if parts.port == TLS_PORT or (parts.scheme == "smtps" and parts.port not in STARTTLS_PORTS):
        return server | {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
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
