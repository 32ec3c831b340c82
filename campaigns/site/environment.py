"""Parsing and validating settings from environment variables."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network


class SettingError(Exception):
    """An invalid setting. The `levelbook` command prints the message without a traceback."""


def read_public_url(value: str) -> str:
    url = value.strip().rstrip("/").lower()
    if url and not re.fullmatch(r"https?://([a-z0-9.-]{1,253}|\[[0-9a-f:]+\])(:[0-9]{1,5})?", url):
        raise SettingError(
            "LEVELBOOK_PUBLIC_URL must be an address with no path, such as https://games.example.org."
        )
    return re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", url)


def read_proxies(value: list[str]) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each.strip(), strict=False) for each in value]
    except ValueError as error:
        raise SettingError(f"LEVELBOOK_PROXIES lists addresses or ranges, and {error}.") from None
