"""The reminder that goes out the day before a game session. The outbox's worker asks for those due."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone

from campaigns.campaign.access import lock_campaign
from campaigns.characters.access import is_large
from campaigns.schedule.models import PlannedGameSession, PlannedQuerySet, Reply
from campaigns.schedule.news import tell, tell_channel
from campaigns.schedule.planning import REMINDER_AHEAD
from campaigns.schedule.repeats import top_up

# The time that follows these is a date and never "tomorrow", so they stay true if they arrive late.
COMING_UP = "A game session is coming up"
PLEASE_ANSWER = "You haven't said whether you can make a game session that is coming up"


def send_due_reminders() -> None:
    """Send each reminder that is due. When none is, this costs one query."""
    for campaign_id in set(_due().values_list("campaign", flat=True)):
        # The campaign may have been deleted just now.
        with suppress(Http404):
            _remind_campaign(campaign_id)


def _due() -> PlannedQuerySet:
    now = timezone.now()
    soon = PlannedGameSession.objects.filter(starts_at__gt=now, starts_at__lte=now + REMINDER_AHEAD)
    waiting = soon.filter(reminded_at=None, is_cancelled=False, campaign__is_archived=False)
    # Given `open()`'s IS NULL, SQLite would use that column's index, and read every plan that isn't played.
    return waiting.exclude(game_session__isnull=False)


@transaction.atomic
def _remind_campaign(campaign_id: int) -> None:
    """Ask again under the lock, since another node may have sent them, or a GM changed the plan."""
    campaign = lock_campaign(campaign_id, even_archived=True)
    for planned in _due().filter(campaign=campaign).soonest_first():
        _remind(planned)
        planned.reminded_at = timezone.now()
        planned.save(update_fields=["reminded_at"])
        # A series goes on even if nobody answers, and no GM closes out.
        top_up(planned)
    campaign.count_change()


def _remind(planned: PlannedGameSession) -> None:
    seats, runs_it = planned.campaign.seats, Q(user=planned.gm_id)
    hopeful = planned.answers.filter(reply__in=(Reply.YES, Reply.MAYBE)).values("seat")
    tell(seats.filter(runs_it | Q(pk__in=hopeful)), planned, COMING_UP, actor=None, quote=planned.place)
    if not is_large(planned.campaign):
        silent = seats.exclude(runs_it).exclude(answers__planned=planned)
        tell(silent, planned, PLEASE_ANSWER, actor=None, quote=planned.place)
    tell_channel(planned, COMING_UP)
