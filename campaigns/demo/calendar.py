"""Backdates the demo. A campaign is scripted in a moment, and its rows are then spread over past weeks."""

from bisect import bisect_right
from datetime import UTC, date, datetime, time, timedelta
from itertools import cycle
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.approvals.models import Comment, Proposal
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Entry
from campaigns.notices.models import Notice
from campaigns.play.models import Roll
from campaigns.wiki.models import PageVersion

EVENING_BEGINS, EVENING_ENDS = time(19), time(22, 10)
# The players make their characters this long before the first evening.
PREPARATION = timedelta(days=3)
MINUTES_BETWEEN_ACTIONS = (7, 16, 11, 4, 19, 13)


class Moment(NamedTuple):
    """Rows created from the time `real` onwards are backdated to `story_time`."""

    real: datetime
    story_time: datetime


class Calendar:
    """The time in one campaign's story, which only moves forward. Its game sessions are a week apart."""

    def __init__(self, began: timedelta) -> None:
        now = timezone.now()
        self.next_evening = now.date() - began
        self.moments = [Moment(now, datetime.combine(self.next_evening - PREPARATION, EVENING_BEGINS, UTC))]
        self.minutes = cycle(MINUTES_BETWEEN_ACTIONS)

    @property
    def last_evening(self) -> date:
        return self.next_evening - timedelta(weeks=1)

    def wait(self) -> None:
        self._move_to(self.moments[-1].story_time)

    def begin_evening(self) -> None:
        self._move_to(datetime.combine(self.next_evening, EVENING_BEGINS, UTC))

    def end_evening(self) -> date:
        """Move to the end of the next game session, and return its date."""
        self._move_to(datetime.combine(self.next_evening, EVENING_ENDS, UTC))
        self.next_evening += timedelta(weeks=1)
        return self.last_evening

    def skip_to(self, *, days_after: int, hour: int) -> None:
        """Move to some days after the last game session."""
        self._move_to(datetime.combine(self.last_evening + timedelta(days=days_after), time(hour), UTC))

    def _move_to(self, story_time: datetime) -> None:
        story_time = max(story_time, self.moments[-1].story_time) + timedelta(minutes=next(self.minutes))
        self.moments.append(Moment(timezone.now(), story_time))

    def backdate(self, campaign: Campaign) -> None:
        """Move each row to its time in the story, and set notices from before the last evening as read."""
        notices = Notice.objects.filter(seat__campaign=campaign)
        for rows in (
            Campaign.objects.filter(pk=campaign.pk),
            campaign.seats.all(),
            campaign.invitations.all(),
            campaign.house_rules_versions.all(),
            campaign.characters.all(),
            Entry.objects.filter(campaign=campaign),
            Roll.objects.filter(campaign=campaign),
            campaign.stash_changes.all(),
            campaign.planned_game_sessions.all(),
            PageVersion.objects.filter(page__campaign=campaign),
            Comment.objects.filter(proposal__character__campaign=campaign),
            notices,
        ):
            self._backdate(rows, "created_at")
        self._backdate(campaign.game_sessions.all(), "closed_at")
        self._backdate(Proposal.objects.filter(character__campaign=campaign), "sent_at")
        notices.filter(created_at__date__lt=self.last_evening).update(is_read=True)

    def _backdate(self, rows: QuerySet[Any], field: str) -> None:
        moved = [
            rows.model(pk=pk, **{field: self._story_time(real)}) for pk, real in rows.values_list("pk", field)
        ]
        rows.model.objects.bulk_update(moved, [field])

    def _story_time(self, real: datetime) -> datetime:
        moment = self.moments[bisect_right(self.moments, real, lo=1, key=lambda each: each.real) - 1]
        return moment.story_time + (real - moment.real)


def sort_notices(notices: QuerySet[Notice]) -> None:
    """Reinsert the notices in order of time, since the notices page sorts by id."""
    in_order = list(notices.order_by("created_at", "pk"))
    notices.delete()
    for notice in in_order:
        notice.pk = None
    Notice.objects.bulk_create(in_order)
