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
    series = Series.objects.filter(planned=planned, is_ended=False).first()
    if series is None:
        return
    last, now = series.planned.latest("pk"), timezone.now()
    missing = PLANNED_AHEAD - series.planned.open().filter(starts_at__gt=now).count()
    # The same GM may have planned one of its evenings by hand, or in an earlier series.
    others = planned.campaign.planned_game_sessions.upcoming().filter(gm=last.gm_id)
    taken = set(others.values_list("starts_at", flat=True)) if missing > 0 else set()
    while missing > 0:
        starts_at = _start_on(series, series.next_day)
        series.next_day += timedelta(weeks=series.weeks_apart)
        if starts_at > now and starts_at not in taken:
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
    """Move a series to where one of its game sessions has moved. Return the new times of the `later` ones.

    Any of those that was moved by itself keeps its time.
    """
    zone = ZoneInfo(series.time_zone)
    usual = [
        each for each in later if each.starts_at == _start_on(series, _usual_day(series, each.starts_at))
    ]
    usual_days = [_usual_day(series, each.starts_at) for each in usual]
    shift = is_at.astimezone(zone).date() - _usual_day(series, was_at)
    series.next_day, series.time = series.next_day + shift, is_at.astimezone(zone).time()
    series.save(update_fields=["next_day", "time"])
    return [(each, _start_on(series, day + shift)) for each, day in zip(usual, usual_days, strict=True)]


def _usual_day(series: Series, moment: datetime | None) -> date:
    """Return the series' own day that is nearest to a moment."""
    assert moment
    period = timedelta(weeks=series.weeks_apart)
    distance = moment.astimezone(ZoneInfo(series.time_zone)).date() - series.next_day
    return series.next_day + period * round(distance / period)


def _start_on(series: Series, day: date) -> datetime:
    return datetime.combine(day, series.time, ZoneInfo(series.time_zone)).astimezone(UTC)
