"""A character's timeline: when it joined, each new rank or level, each game session, and undos of those."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse

from campaigns.characters.mended_sheets import mended_sheets_with
from campaigns.characters.models import Character

PAGE_SIZE = 25


class TimelineItem(NamedTuple):
    at: datetime
    label: str
    detail: str
    url: str
    is_growth: bool
    # The number of a later undo that took back something that this item's sheet has.
    later_undo: int | None = None
    # For a game session whose sheet was mended: the number of the entry that did so.
    mended_by: int = 0


class Undo(NamedTuple):
    """An undo. `at` is when it was made, and `undone_at` is when the entry that it undid was made."""

    number: int
    at: datetime
    undone_at: datetime
    in_words: str


def undos_of(character: Character) -> list[Undo]:
    undone = character.entries.filter(undone_by__isnull=False, is_quiet=False).order_by("number")
    rows = undone.values_list(
        "undone_by__number", "undone_by__created_at", "created_at", "summary", "undone_by__steps"
    )
    return [
        Undo(
            number, at, undone_at, f"“{'; '.join(summary['lines'])}” was {'mended' if instead else 'undone'}"
        )
        for number, at, undone_at, summary, instead in rows
    ]


def undo_since(undos: Sequence[Undo], at: datetime, mended_by: int = 0) -> int | None:
    """Return the number of an undo made after `at` that undid an entry made before it, or None.

    Undos up to the entry `mended_by` are ignored, since the mended sheet already reflects them.
    """
    later = (undo for undo in undos if undo.undone_at <= at < undo.at and undo.number > mended_by)
    return next((undo.number for undo in later), None)


def timeline_page(
    character: Character, undos: Sequence[Undo], number: str | None, *, around: datetime | None
) -> Page[TimelineItem]:
    """Return the page with this number, or else the page that contains the time `around`."""
    items = [
        item._replace(later_undo=undo_since(undos, item.at, item.mended_by)) for item in _timeline(character)
    ]
    referred_to = {item.later_undo for item in items}
    for undo in {undo.number: undo for undo in undos if undo.number in referred_to}.values():
        url = reverse("sheet_at_entry", args=[character.pk, undo.number])
        insort(
            items,
            TimelineItem(undo.at, f"Entry {undo.number}", undo.in_words, url, False),
            key=attrgetter("at"),
        )
    position = bisect_left(items, around, key=attrgetter("at")) if around else 0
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
    game_sessions = character.campaign.closed_out_game_sessions.filter(closed_at__gte=joined_at).order_by(
        "number"
    )
    mended = mended_sheets_with(character, OuterRef("number")).values("entry__number")[:1]
    rows = game_sessions.values_list("number", "title", "closed_at", Subquery(mended))
    for number, title, at, mended_by in rows:
        url = reverse("sheet_at_game_session", args=[character.pk, number])
        label = f"Game session {number}"
        items.append(TimelineItem(at, label, title, url, is_growth=False, mended_by=mended_by or 0))
    return sorted(items, key=lambda item: item.at)


def _label(number: int, joined: int | None) -> str:
    if number == joined:
        return "Joined"
    label = f"Entry {number}" if number else "Starting sheet"
    return f"{label}, imported" if joined is None or number < joined else label
