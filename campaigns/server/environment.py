"""Reading settings from environment variables. A message names the variable, and repeats no secret."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network

HOST = r"(?:[a-z0-9_.-]{1,253}|\[[0-9a-f:.]+\])"
PORT = r"(?::[0-9]{1,5})?"
YES = ("true", "yes", "y", "on", "ok", "1")
NO = ("false", "no", "n", "off", "0", "")


class SettingError(Exception):
    """An invalid setting. The `levelbook` command prints the message without a traceback."""


def read_text(name: str, default: str = "") -> str:
    return os.environ.get(name, default).strip()


def read_list(name: str, default: str = "") -> list[str]:
    return read_text(name, default).replace(",", " ").split()


def read_yes_or_no(name: str) -> bool:
    value = read_text(name).lower()
    if value not in (*YES, *NO):
        raise SettingError(f"{name} must be true or false.")
    return value in YES


def read_public_url() -> str:
    url = read_text("LEVELBOOK_PUBLIC_URL").rstrip("/").lower()
    if url and not re.fullmatch(f"https?://{HOST}{PORT}", url):
        raise SettingError(
            "LEVELBOOK_PUBLIC_URL must be an address with no path, such as https://games.example.org."
        )
    return re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", url)


def read_allowed_hosts() -> list[str]:
    return _read_hosts("LEVELBOOK_ALLOWED_HOSTS", rf"\*|{HOST}", "with no scheme, port or path")


def read_webhook_hosts() -> list[str]:
    return _read_hosts("LEVELBOOK_WEBHOOK_HOSTS", HOST + PORT, "with no scheme or path")


def _read_hosts(name: str, pattern: str, rule: str) -> list[str]:
    hosts = [each.lower() for each in read_list(name)]
    if not all(re.fullmatch(pattern, each) for each in hosts):
        raise SettingError(f"{name} must list host names {rule}, such as a.example.org, b.example.org.")
    return hosts


def read_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in read_list("LEVELBOOK_PROXIES", "127.0.0.0/8,::1")]
    except ValueError:
        raise SettingError(
            "LEVELBOOK_PROXIES must list IP addresses or ranges, such as 10.0.0.2, 192.168.0.0/24."
        ) from None
