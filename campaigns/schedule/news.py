"""Telling people about a planned game session. Each reads its time in their own zone."""

from collections import defaultdict
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from campaigns.campaign.models import Seat
from campaigns.notices.operations import notify, post_to_channel
from campaigns.players.models import User
from campaigns.schedule.models import DateTick, PlannedGameSession, Reply
from campaigns.schedule.times import time_in_words


def tell(
    seats: QuerySet[Seat], planned: PlannedGameSession, text: str, *, actor: User | None, quote: str = ""
) -> None:
    """Notify these seats. The game session's name and time are added to the text: see `_with_details`."""
    by_zone = defaultdict(list)
    for seat in seats.select_related("user", "campaign"):
        by_zone[seat.zone].append(seat.pk)
    for zone, ids in by_zone.items():
        words = _with_details(text, planned, zone)
        notify(
            Seat.objects.filter(pk__in=ids),
            actor=actor,
            text=words,
            quote=quote,
            url=planned.get_absolute_url(),
        )


def tell_channel(planned: PlannedGameSession, text: str) -> None:
    """Post to the campaign's channel, with the time in the campaign's zone.

    The text must name nobody, since a post that is still waiting would outlast their account.
    """
    words = _with_details(text, planned, ZoneInfo(planned.campaign.time_zone))
    post_to_channel(
        campaign_id=planned.campaign_id, subject="Game session", text=words, url=planned.get_absolute_url()
    )


def _with_details(text: str, planned: PlannedGameSession, zone: ZoneInfo) -> str:
    """Return such as "Mina moved a game session: The Crypt, Saturday 9 January, 19:00 CET."."""
    when = time_in_words(planned.starts_at, zone) if planned.starts_at else ""
    details = ", ".join(filter(None, (planned.title, when)))
    return f"{text}: {details}." if details else f"{text}."


def seats_concerned(planned: PlannedGameSession) -> QuerySet[Seat]:
    """Return who should hear of a change: everyone or, at a table with places, those who hope to come."""
    seats = planned.campaign.seats.all()
    if planned.places is None:
        return seats
    answered = planned.answers.exclude(reply=Reply.NO).values("seat")
    ticked = DateTick.objects.filter(offered_date__planned=planned).values("seat")
    return seats.filter(Q(pk__in=answered) | Q(pk__in=ticked) | Q(user=planned.gm_id))
