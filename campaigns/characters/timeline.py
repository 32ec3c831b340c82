"""The stops on a character's way: where it joined, each rank or level, and each game session."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse

from campaigns.characters.models import Character


class Stop(NamedTuple):
    at: datetime
    label: str
    detail: str
    url: str
    is_growth: bool


def timeline(character: Character) -> list[Stop]:
    growth = (
        character.entries.filter(Q(number=0) | (~Q(milestone="") & Q(is_quiet=False)) | Q(is_reveal=True))
        .filter(undone_by=None)
        .order_by("number")
    )
    stops = [
        Stop(
            at,
            "Joined" if number == 0 else f"Entry {number}",
            milestone or "; ".join(telling["lines"]),
            reverse("sheet_at_entry", args=[character.pk, number]),
            is_growth=True,
        )
        for number, milestone, telling, at in growth.values_list(
            "number", "milestone", "telling", "created_at"
        )
    ]
    since = character.campaign.game_sessions.filter(
        closed_at__gte=stops[0].at if stops else character.created_at
    )
    stops += [
        Stop(
            at,
            f"Game session {number}",
            title,
            reverse("sheet_at_game_session", args=[character.pk, number]),
            False,
        )
        for number, title, at in since.values_list("number", "title", "closed_at")
    ]
    return sorted(stops)
