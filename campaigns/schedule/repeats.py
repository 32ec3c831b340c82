"""Game sessions that repeat. A series keeps a few planned ahead, and gains one as each is played."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.schedule.models import PlannedGameSession, Series

PLANNED_AHEAD = 6
# What a new game session of a series takes from the one before. The notes and answers are each one's own.
REPEATED_FIELDS = ("gm", "title", "hours", "place", "pitch", "places")


def start_series(first: PlannedGameSession, weeks_apart: int, zone: ZoneInfo) -> None:
    """Repeat a game session at the same time on this zone's clocks. The campaign must be locked."""
    assert first.starts_at
    local = first.starts_at.astimezone(zone)
    first.series = Series.objects.create(
        campaign_id=first.campaign_id,
        weeks_apart=weeks_apart,
        next_day=local.date() + timedelta(weeks=weeks_apart),
        time=local.time(),
        time_zone=zone.key,
    )
    first.save(update_fields=["series"])
    top_up(first)


def top_up(planned: PlannedGameSession) -> None:
    """Plan more of this one's series, until `PLANNED_AHEAD` are to come. The campaign must be locked."""
    series = Series.objects.filter(planned=planned).first()
    if series is None:
        return
    last, now = series.planned.latest("pk"), timezone.now()
    missing = PLANNED_AHEAD - series.planned.open().filter(starts_at__gt=now).count()
    while missing > 0:
        starts_at = _start_on(series, series.next_day)
        series.next_day += timedelta(weeks=series.weeks_apart)
        if starts_at > now:
            repeated = {name: getattr(last, name) for name in REPEATED_FIELDS}
            series.planned.create(campaign_id=series.campaign_id, starts_at=starts_at, **repeated)
            missing -= 1
    series.save(update_fields=["next_day"])


def later_in_series(planned: PlannedGameSession) -> QuerySet[PlannedGameSession]:
    """Return the game sessions that follow this one in its series, and that aren't closed out."""
    later = PlannedGameSession.objects.filter(series=planned.series_id, pk__gt=planned.pk, game_session=None)
    return later if planned.series_id else later.none()


def move_series(
    series: Series, was_at: datetime, is_at: datetime, later: Iterable[PlannedGameSession]
) -> list[tuple[PlannedGameSession, datetime]]:
    """Move a series as one of its game sessions has moved. Return the new time of each of the `later`."""
    zone = ZoneInfo(series.time_zone)
    days = is_at.astimezone(zone).date() - was_at.astimezone(zone).date()
    series.next_day, series.time = series.next_day + days, is_at.astimezone(zone).time()
    series.save(update_fields=["next_day", "time"])
    return [
        (each, _start_on(series, each.starts_at.astimezone(zone).date() + days))
        for each in later
        if each.starts_at
    ]


def _start_on(series: Series, day: date) -> datetime:
    return datetime.combine(day, series.time, ZoneInfo(series.time_zone)).astimezone(UTC)
