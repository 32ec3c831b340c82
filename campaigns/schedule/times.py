"""A game session's time in words, on one reader's clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone


def time_in_words(moment: datetime, zone: ZoneInfo) -> str:
    """Return such as "Saturday 9 January, 19:00 CET". The year is given if it isn't this one."""
    local = moment.astimezone(zone)
    year = "" if local.year == timezone.now().astimezone(zone).year else f" {local.year}"
    # Many zones have no short name but their offset, such as "+03".
    name = f"{local:%Z}" if f"{local:%Z}".isalpha() else f"UTC{local:%Z}"
    return f"{local:%A} {local.day} {local:%B}{year}, {local:%H:%M} {name}"
