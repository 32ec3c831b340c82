"""The names of time zones, and a menu of them."""

import zoneinfo
from functools import cache

from django import forms


@cache
def known_time_zones() -> frozenset[str]:
    """Return every zone's name, with the old ones that browsers still report, such as Asia/Calcutta."""
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


@cache
def time_zones() -> list[tuple[str, str]]:
    """Return the choices for a menu: UTC, and the zones that are named for a place."""
    names = (name for name in known_time_zones() if "/" in name and not name.startswith("Etc/"))
    return [(name, zone_label(name)) for name in ("UTC", *sorted(names))]


def zone_label(name: str) -> str:
    return name.replace("_", " ")


class TimeZoneSelect(forms.Select):
    """A time zone menu whose options are cached. Django's own renders a template for each of hundreds."""

    template_name = "common/time_zone_select.html"
