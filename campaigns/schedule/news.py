"""Telling people about a planned game session. Each reads its time in their own zone."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from campaigns.campaign.models import Seat
from campaigns.characters.access import is_large
from campaigns.notices.operations import notify, post_to_channel
from campaigns.players.models import User
from campaigns.schedule.models import Answer, DateTick, PlannedGameSession
from campaigns.schedule.times import time_in_words


def tell(
    seats: QuerySet[Seat],
    planned: PlannedGameSession,
    text: str,
    *,
    actor: User | None,
    quote: str = "",
    was_at: datetime | None = None,
) -> None:
    """Notify these seats. The game session's name and time are added to the text: see `_with_details`."""
    by_zone = defaultdict(list)
    for seat in seats.select_related("user", "campaign"):
        by_zone[seat.zone].append(seat.pk)
    for zone, ids in by_zone.items():
        words = _with_details(text, planned, zone, was_at)
        notify(
            Seat.objects.filter(pk__in=ids),
            actor=actor,
            text=words,
            quote=quote,
            url=planned.get_absolute_url(),
        )


def tell_channel(planned: PlannedGameSession, text: str, *, was_at: datetime | None = None) -> None:
    """Post to the campaign's channel, with the time in the campaign's zone.

    The text must name nobody, since a post that is still waiting would outlast their account.
    """
    words = _with_details(text, planned, ZoneInfo(planned.campaign.time_zone), was_at)
    post_to_channel(
        campaign_id=planned.campaign_id, subject="Game session", text=words, url=planned.get_absolute_url()
    )


def _with_details(text: str, planned: PlannedGameSession, zone: ZoneInfo, was_at: datetime | None) -> str:
    """Return such as "Mina moved a game session: The Crypt, Saturday 9 January, 19:00 CET."."""
    when = time_in_words(planned.starts_at, zone) if planned.starts_at else ""
    details = ", ".join(filter(None, (planned.title, when)))
    before = f" It was on {time_in_words(was_at, zone)}." if was_at else ""
    return f"{text}: {details}.{before}" if details else f"{text}."


def seats_concerned(plans: Sequence[PlannedGameSession]) -> QuerySet[Seat]:
    """Return who should hear that these have changed: everyone or, in a large campaign, those who replied."""
    seats = plans[0].campaign.seats.all()
    if not is_large(plans[0].campaign):
        return seats
    answered = Answer.objects.filter(planned__in=plans).values("seat")
    ticked = DateTick.objects.filter(offered_date__planned__in=plans).values("seat")
    return seats.filter(Q(pk__in=answered) | Q(pk__in=ticked) | Q(user__in=[each.gm_id for each in plans]))
