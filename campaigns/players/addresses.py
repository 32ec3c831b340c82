"""The addresses at which other people can reach this site."""

import re
import socket
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
ALL_INTERFACES = ("0.0.0.0", "::")
# Bridges and tunnels, which a phone on the Wi-Fi can't reach.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "tun", "utun")


def split_host(host: str) -> tuple[str, str]:
    """Split "example.org:8000" into "example.org" and ":8000". The port may be blank."""
    name = re.sub(r":[0-9]+$", "", host)
    return name.lower().removesuffix("."), host.removeprefix(name)


def network_addresses() -> list[str]:
    """Return this machine's IPv4 network addresses, with those of virtual adapters last."""
    # On Windows an address has the connection's name, such as "vEthernet (WSL)", and an adapter its device's.
    ips = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    ips.sort(key=lambda ip: ip.nice_name.lower().startswith(VIRTUAL_ADAPTERS))
    found = [ip_address(ip.ip) for ip in ips if isinstance(ip.ip, str)]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def own_hosts() -> list[str]:
    name = socket.gethostname()
    return [*LOOPBACK_HOSTS, name, f"{name.removesuffix('.local')}.local", *network_addresses()]


def link_to_share(request: HttpRequest, path: str) -> str:
    """Return an absolute URL for someone else to open, with localhost replaced by a network address."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    host, port = split_host(request.get_host())
    is_on_network = request.META.get("SERVER_NAME") in ALL_INTERFACES
    if host in LOOPBACK_HOSTS and is_on_network and (addresses := network_addresses()):
        return f"{request.scheme}://{addresses[0]}{port}{path}"
    return request.build_absolute_uri(path)


def is_local_only(url: str) -> bool:
    return split_host(url.split("/")[2])[0] in LOOPBACK_HOSTS
