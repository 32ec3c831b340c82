"""A character's timeline: when it joined, each new rank or level, and each game session."""

from bisect import bisect_left
from datetime import datetime
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Q
from django.urls import reverse

from campaigns.characters.models import Character

PAGE_SIZE = 25


class TimelineItem(NamedTuple):
    at: datetime
    label: str
    detail: str
    url: str
    is_growth: bool


def timeline_page(character: Character, number: str | None, *, around: datetime | None) -> Page[TimelineItem]:
    """Return the page with this number, or else the one with the time that is being looked at."""
    items = _timeline(character)
    position = bisect_left(items, around, key=lambda item: item.at) if around else 0
    return Paginator(items, PAGE_SIZE).get_page(number or position // PAGE_SIZE + 1)


def _timeline(character: Character) -> list[TimelineItem]:
    not_imported = character.entries.filter(imported_metadata__isnull=True).order_by("number")
    joined, joined_at = not_imported.values_list("number", "created_at").first() or (None, None)
    grew = (~Q(milestone="") & Q(is_quiet=False)) | Q(is_reveal=True)
    entries = character.entries.filter(Q(number__in=[0, joined]) | grew, undone_by=None).order_by("number")
    items = []
    for number, milestone, summary, at in entries.values_list("number", "milestone", "summary", "created_at"):
        detail = milestone or "; ".join(summary["lines"])
        url = reverse("sheet_at_entry", args=[character.pk, number])
        items.append(TimelineItem(at, _label(number, joined), detail, url, is_growth=True))
    if joined_at is None:
        return items
    game_sessions = character.campaign.game_sessions.filter(closed_at__gte=joined_at).order_by("number")
    for number, title, at in game_sessions.values_list("number", "title", "closed_at"):
        url = reverse("sheet_at_game_session", args=[character.pk, number])
        items.append(TimelineItem(at, f"Game session {number}", title, url, is_growth=False))
    return sorted(items, key=lambda item: item.at)


def _label(number: int, joined: int | None) -> str:
    if number == joined:
        return "Joined"
    return f"Entry {number}, imported" if joined is None or number < joined else f"Entry {number}"
