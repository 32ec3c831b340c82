"""The stops on a character's way: where it joined, each rank or level, and each game session."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse

from campaigns.characters.models import Character


class TimelineItem(NamedTuple):
    at: datetime
    label: str
    detail: str
    url: str
    is_growth: bool


def timeline(character: Character) -> list[TimelineItem]:
    joining = character.entries.filter(imported_metadata__isnull=True).order_by("number")
    joined, joined_at = joining.values_list("number", "created_at").first() or (None, None)
    grew = (~Q(milestone="") & Q(is_quiet=False)) | Q(is_reveal=True)
    growth = character.entries.filter(Q(number__in=[0, joined]) | grew, undone_by=None).order_by("number")
    stops = [
        TimelineItem(
            at,
            _label(number, joined),
            milestone or "; ".join(summary["lines"]),
            reverse("sheet_at_entry", args=[character.pk, number]),
            is_growth=True,
        )
        for number, milestone, summary, at in growth.values_list(
            "number", "milestone", "summary", "created_at"
        )
    ]
    if joined_at is None:
        return stops
    since = character.campaign.game_sessions.filter(closed_at__gte=joined_at).order_by("number")
    stops += [
        TimelineItem(
            at,
            f"Game session {number}",
            title,
            reverse("sheet_at_game_session", args=[character.pk, number]),
            False,
        )
        for number, title, at in since.values_list("number", "title", "closed_at")
    ]
    return sorted(stops, key=lambda stop: stop.at)


def _label(number: int, joined: int | None) -> str:
    if number == joined:
        return "Joined"
    return f"Entry {number}, imported" if joined is None or number < joined else f"Entry {number}"
